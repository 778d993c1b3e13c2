#include "cxx/read/catalog.h"

#include "cxx/ast/cxx23_repairs.h"
#include "cxx/ast/syntax.h"
#include "cxx/ast/traversal.h"
#include "cxx/read/task_bodies.h"
#include "parse/annotations.h"

#include <clang/AST/Attr.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

bool isInMainFile(const Decl *declaration) {
    const SourceManager &sources = declaration->getASTContext().getSourceManager();
    return sources.isWrittenInMainFile(sources.getExpansionLoc(declaration->getLocation()));
}

std::vector<const Decl *> mainFileDeclarations(const ASTContext &ast) {
    std::vector<const Decl *> declarations;
    for (const Decl *declaration : ast.getTranslationUnitDecl()->decls())
        if (!declaration->isImplicit() && isInMainFile(declaration))
            declarations.push_back(declaration);
    llvm::for_each(declarations, repairCxx23);
    return declarations;
}

// The words of the YC_LOWERED_AS that a generated body starts with.
std::optional<llvm::StringSet<>> traitsOf(const FunctionDecl *function) {
    const auto *block = dyn_cast_or_null<CompoundStmt>(function->getBody());
    const auto *first = block != nullptr ? dyn_cast_or_null<Expr>(block->body_front()) : nullptr;
    const auto *call = first != nullptr ? dyn_cast<CallExpr>(first->IgnoreParenCasts()) : nullptr;
    const FunctionDecl *callee = call != nullptr ? call->getDirectCallee() : nullptr;
    if (callee == nullptr || !isInNamespace(callee, "impl"))
        return std::nullopt;
    llvm::StringSet<> words;
    for (const StringRef word :
         llvm::split(cast<StringLiteral>(call->getArg(0)->IgnoreImpCasts())->getString(), ' '))
        words.insert(word);
    return words;
}

// The files in which YC_LOWERED_AS is expanded.
llvm::DenseSet<FileID> findLoweredFiles(Preprocessor &preprocessor) {
    const MacroInfo *macro =
        preprocessor.getMacroInfo(preprocessor.getIdentifierInfo("YC_LOWERED_AS"));
    const SourceManager &sources = preprocessor.getSourceManager();
    llvm::DenseSet<FileID> files;
    for (unsigned i = 0;
         macro != nullptr && !macro->tokens_empty() && i < sources.local_sloc_entry_size(); ++i)
        if (const SrcMgr::SLocEntry &entry = sources.getLocalSLocEntry(i);
            entry.isExpansion() &&
            entry.getExpansion().getSpellingLoc() == macro->tokens().front().getLocation())
            files.insert(sources.getFileID(
                sources.getExpansionLoc(entry.getExpansion().getExpansionLocStart())));
    return files;
}

std::vector<const FunctionDecl *> templatesNamedBy(const FunctionDecl *declaration) {
    std::vector<const FunctionDecl *> found;
    if (const auto *befriended = declaration->getDependentSpecializationInfo())
        for (const FunctionTemplateDecl *each : befriended->getCandidates())
            found.push_back(each->getTemplatedDecl());
    if (declaration->getTemplateSpecializationKind() != TSK_ExplicitSpecialization &&
        declaration->getFriendObjectKind() == Decl::FOK_None)
        return found;
    if (const FunctionDecl *member = declaration->getInstantiatedFromMemberFunction())
        found.push_back(member);
    if (const FunctionTemplateDecl *primary = declaration->getPrimaryTemplate())
        found.push_back(primary->getTemplatedDecl());
    return found;
}

// To instantiate a default argument or check a constraint, Clang gives the parameters of an
// explicit specialisation the names of the template's.
void restoreParameterNames(const EditedText &text, const FunctionDecl *specialization) {
    for (ParmVarDecl *parameter : specialization->parameters())
        if (const Index token = text.token(parameter->getLocation()); token != none) {
            const std::string word = text.joined({token, token + 1});
            const bool isName = !StringRef(",)=[(").contains(word.front());
            parameter->setDeclName(isName ? &parameter->getASTContext().Idents.get(word) : nullptr);
        }
}

} // namespace

bool Routine::isVirtual() const {
    const auto *method = dyn_cast<CXXMethodDecl>(function);
    return method != nullptr && (method->isVirtual() || overridesInAnInstance ||
                                 method->getCanonicalDecl()->hasAttr<OverrideAttr>() ||
                                 method->getCanonicalDecl()->hasAttr<FinalAttr>());
}

std::string Routine::name() const {
    if (lambda != nullptr)
        return outer != nullptr ? outer->name() + "::lambda" : "lambda";
    std::string name;
    llvm::raw_string_ostream out(name);
    PrintingPolicy policy = function->getASTContext().getPrintingPolicy();
    policy.SuppressUnwrittenScope = true;
    function->printQualifiedName(out, policy);
    return name;
}

bool Callees::any(Routine::Kind kind) const {
    return llvm::any_of(coroutines, [kind](const Routine *each) { return each->kind == kind; });
}

const CallExpr *callIn(const Expr *suspension) {
    const auto *call = cast<CallExpr>(suspension);
    if (markerOf(call) == Marker::Await)
        return awaitedCall(call);
    return markerOf(call) == Marker::YieldFrom ? dyn_cast<CallExpr>(asWritten(call->getArg(0)))
                                               : call;
}

bool isDeferral(const Stmt *statement) {
    const auto *loop = dyn_cast<DoStmt>(statement);
    return loop != nullptr && markerOf(loop->getCond()->IgnoreImplicit()) == Marker::Defer;
}

bool isGeneratorType(QualType type) {
    return isRuntimeClass(type, "generator");
}

bool isLazyType(QualType type) {
    return isGeneratorType(type) || isTaskType(type);
}

std::string lazyNoun(QualType type) {
    return isTaskType(type) ? "task" : "generator";
}

std::pair<QualType, QualType> valuesOf(const FunctionDecl *instance, const Routine &routine) {
    QualType yielded = routine.kind == Routine::Kind::Generator
                           ? firstTemplateArgument(instance->getReturnType())
                           : routine.yielded;
    QualType received = routine.received;
    readInstantiatedTypes(instance, yielded, received);
    return {yielded, received};
}

QualType elementOf(QualType generator) {
    return firstTemplateArgument(generator);
}

Routine *Catalog::routineOf(const FunctionDecl *function) const {
    return byLocation_.lookup(patternOf(function)->getLocation());
}

Catalog::Catalog(Sema &sema, const EditedText &text, bool isHeader, Diagnostics &diagnostics)
    : text_(text), diagnostics_(diagnostics), topLevel_(mainFileDeclarations(sema.getASTContext())),
      instances_(sema, topLevel_, isHeader) {
    const ASTContext &ast = sema.getASTContext();
    // An annotation before `auto name = [] {...}` belongs to the lambda.
    llvm::DenseMap<const Expr *, const Decl *> variables;
    Traversal traversal;
    traversal.onVariable = [&](const VarDecl *variable) {
        if (variable->hasInit() && hasAnnotation(variable))
            variables[asWritten(variable->getInit())] = variable;
    };
    traversal.onFunction = [&](const FunctionDecl *function, const LambdaExpr *lambda, auto visit) {
        add(function, lambda, variables.lookup(lambda), visit);
    };
    const SourceManager &sources = ast.getSourceManager();
    // An installed library's lowered header may be a system header.
    const llvm::DenseSet<FileID> lowered = findLoweredFiles(sema.getPreprocessor());
    const auto isUsers = [&](SourceLocation location) {
        return !sources.isInSystemHeader(location) ||
               lowered.contains(sources.getFileID(sources.getExpansionLoc(location)));
    };
    for (const Decl *declaration : ast.getTranslationUnitDecl()->decls()) {
        const auto *named = dyn_cast<NamespaceDecl>(declaration);
        if (!declaration->isImplicit() && isUsers(declaration->getLocation()) &&
            (named == nullptr || named->getName() != "yc" || isInMainFile(named))) {
            traversal.run(declaration);
            if (!isInMainFile(declaration))
                included_.push_back(declaration);
        }
    }
    // Whether a call suspends can depend on a lambda that stands earlier, or on any lazy function.
    for (Routine *routine : defined_)
        if (isLazyType(routine->function->getReturnType()))
            classify(*routine);
    for (Routine *routine : defined_)
        classify(*routine);
}

void Catalog::add(const FunctionDecl *function, const LambdaExpr *lambda, const Decl *annotated,
                  llvm::function_ref<void()> visitBody) {
    for (const FunctionDecl *pattern : templatesNamedBy(function))
        specialised_.insert(patternOf(pattern));
    const bool isDefinedHere = function->doesThisDeclarationHaveABody() && isInMainFile(function) &&
                               function->getBody() != nullptr && !function->isDefaulted();
    if (!isDefinedHere) {
        if (coroutine(function) != nullptr && isa<CXXMethodDecl>(function))
            membersByName_[function->getDeclName()].push_back(function);
        return;
    }
    if (function->getTemplateSpecializationKind() == TSK_ExplicitSpecialization)
        restoreParameterNames(text_, function);
    Routine &routine = routineFor(function, annotated);
    if (!routine.body.empty())
        return; // Clang visits an initialiser list in two forms
    routine.lambda = lambda;
    routine.outer = current_;
    routine.overridesInAnInstance =
        llvm::any_of(instances_.of(function), [](const FunctionDecl *each) {
            const auto *method = dyn_cast<CXXMethodDecl>(each);
            return method != nullptr && method->isVirtual();
        });
    routine.body = text_.range(function->getBody()->getSourceRange());
    if (routine.isCoroutine() && isa<CXXMethodDecl>(function) && lambda == nullptr)
        membersByName_[function->getDeclName()].push_back(function);
    current_ = &routine;
    visitBody();
    current_ = routine.outer;
    defined_.push_back(&routine);
}

Routine &Catalog::routineFor(const FunctionDecl *function, const Decl *annotated) {
    function = patternOf(function);
    Routine *&known = byLocation_[function->getLocation()];
    if (known != nullptr)
        return *known;
    Routine &routine = *(known = &routines_.emplace_back());
    const FunctionDecl *definition = function->getDefinition();
    routine.function = definition != nullptr ? definition : function->getMostRecentDecl();
    const Annotations annotations =
        readAnnotations(routine.function, annotated, routine.name(), diagnostics_);
    const bool givesTask = isTaskType(routine.function->getReturnType());
    if (annotations.saysCoroutine && !givesTask)
        routine.kind = Routine::Kind::Annotated;
    if (givesTask && (!annotations.yielded.isNull() || !annotations.received.isNull()))
        diagnostics_.error(toModel(routine.function->getLocation()),
                           "a task yields and receives no values; remove the annotation");
    routine.yielded = annotations.yielded;
    routine.received = annotations.received;
    routine.request = annotations.request;
    if (definition == nullptr || !isInMainFile(definition))
        readForeign(routine);
    if (routine.request != EngineRequest::Any && !routine.isCoroutine() &&
        !isLazyType(function->getReturnType()))
        diagnostics_.error(toModel(routine.function->getLocation()),
                           engineWithoutCoroutine(routine.name()));
    return routine;
}

void Catalog::readForeign(Routine &routine) {
    const FunctionDecl *function = routine.function;
    const QualType result = function->getReturnType();
    routine.origin = function->isExternC() ? Routine::Origin::C : Routine::Origin::OtherFile;
    if (routine.isVirtual() || function->isVariadic())
        routine.engine = Engine::PrivateStack;
    if (const std::optional<llvm::StringSet<>> traits = traitsOf(function)) {
        routine.origin = Routine::Origin::LoweredHeader;
        routine.engine = traits->contains("stackless") ? Engine::Stackless
                         : traits->contains("shared")  ? Engine::SharedStack
                                                       : Engine::PrivateStack;
        routine.isNamed = traits->contains("named");
        routine.isOpen = traits->contains("open");
        routine.hasResolver = traits->contains("resolver");
        routine.isCopyable = traits->contains("copyable");
        routine.allocates = traits->contains("allocates");
        routine.waitsOutOfSight = traits->contains("waits");
        if (traits->contains("generator"))
            routine.kind = Routine::Kind::Generator;
        if (traits->contains("task"))
            routine.kind = Routine::Kind::Task;
        return;
    }
    const auto isMarker = [](const Stmt *part) { return markerOf(part) != Marker::None; };
    if (function->hasBody() && (routine.isCoroutine() ||
                                (isLazyType(result) && anyWritten(function->getBody(), isMarker)) ||
                                (isTaskType(result) && surelyEndsLikeTask(function))))
        diagnostics_.error(toModel(function->getLocation()),
                           "the coroutine " + inQuotes(routine.name()) +
                               " is defined in an included file; run yieldc on that file too, "
                               "and include the result");
}

Routine *Catalog::coroutine(const FunctionDecl *function) {
    if (function == nullptr || (function->isImplicit() && isa<CXXConversionDecl>(function)))
        return nullptr; // a lambda's conversion has the place of its body
    const FunctionDecl *pattern = patternOf(function);
    Routine *routine = byLocation_.lookup(pattern->getLocation());
    if (routine == nullptr &&
        (isCoroutine(pattern) || isLazyType(pattern->getReturnType()) ||
         (pattern->getReturnType()->getContainedAutoType() != nullptr && traitsOf(pattern))))
        routine = &routineFor(pattern, nullptr);
    return routine != nullptr && routine->isCoroutine() ? routine : nullptr;
}

} // namespace yieldc::cxx
