#include "cxx/link/keys.h"

#include "cxx/ast/spelling.h"
#include "cxx/ast/syntax.h"
#include "cxx/ast/type_spelling.h"
#include "cxx/link/linkage.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

std::string spellOrVoid(const ASTContext &ast, QualType type) {
    return type.isNull() ? "void" : spell(ast, type).value_or(spellAsWritten(ast, type));
}

// Then only its own class can write the type of its address.
bool hasPrivateSignature(const FunctionDecl *function) {
    const ASTContext &ast = function->getASTContext();
    const CXXMethodDecl *method = asInstanceMethod(function);
    return namesPrivateType(ast, function->getType()) ||
           (method != nullptr && namesPrivateType(ast, method->getThisType()));
}

SourceLocation nameLocation(const Expr *callee) {
    if (const auto *name = dyn_cast<DeclRefExpr>(callee))
        return name->getLocation();
    if (const auto *overloads = dyn_cast<OverloadExpr>(callee))
        return overloads->getNameLoc();
    if (const auto *name = dyn_cast<DependentScopeDeclRefExpr>(callee))
        return name->getLocation();
    if (const auto *member = dyn_cast<CXXDependentScopeMemberExpr>(callee))
        return member->getMemberLoc();
    return callee->getExprLoc();
}

std::optional<Code> resolvedKey(File &file, const KeyedCall &keyed) {
    const Expr *callee = keyed.call->getCallee()->IgnoreParenImpCasts();
    const Range whole = file.text.range(callee);
    const Index name = file.text.token(nameLocation(callee));
    const FunctionDecl *function = keyed.callees.coroutines.front()->function;
    if (anyWritten(callee, [](const Stmt *part) { return isa<LambdaExpr, StmtExpr>(part); }))
        return std::nullopt;
    for (Routine *each : keyed.callees.coroutines)
        each->needsResolver = true;
    std::vector<Code> arguments = keyed.arguments;
    Code before = file.text.code(Range{whole.begin, name});
    if (!isa<CXXMethodDecl>(function)) {
        const std::string scope = scopeOf(function);
        arguments.insert(arguments.begin(),
                         "static_cast<" + scope + resolverTag(function) + " *>(nullptr)");
        const bool isNeighbour =
            keyed.caller->function->getDeclContext()->getRedeclContext()->Equals(
                function->getDeclContext()->getRedeclContext());
        // An overload further down is found by its arguments, so its resolver must be too.
        const bool isFurtherDown = llvm::any_of(keyed.callees.coroutines, [&](const Routine *each) {
            const Index first = file.text.token(each->function->getFirstDecl()->getLocation());
            return first != none && first > name;
        });
        if (isFurtherDown)
            declareBefore(file, name,
                          inNamespacesOf(function, "struct " + resolverTag(function) + ";") +
                              " template <class> void " + resolverName(function) + "();");
        before = isNeighbour || isFurtherDown ? "" : scope;
    }
    return "decltype(" +
           repeated(before + resolverName(function) + file.text.code(Range{name + 1, whole.end}) +
                    "(" + withCommas(arguments) + ")") +
           ")";
}

// How the callee's name is written after `&`.
Code nameOf(const File &file, const KeyedCall &keyed) {
    const FunctionDecl *function = keyed.callees.coroutines.front()->function;
    const FunctionDecl *direct = keyed.call->getDirectCallee();
    if (!isa<CXXMethodDecl>(function))
        return qualifiedName(function);
    const CallObject object = objectOf(keyed.call);
    Range written = file.text.range(keyed.call->getCallee()->IgnoreParenImpCasts());
    const auto *parent = cast<CXXRecordDecl>((direct != nullptr ? direct : function)->getParent());
    const bool isPlain = direct != nullptr && !parent->isDependentContext() &&
                         !isa<ClassTemplateSpecializationDecl>(parent) && !parent->isLocalClass();
    const bool isOwn = keyed.caller->function->getParent() == parent;
    if (isOwn && direct != nullptr && parent->getIdentifier() != nullptr)
        return parent->getNameAsString() + "::" + function->getNameAsString();
    if (isPlain && direct->getAccess() != AS_protected && parent->getAccess() != AS_private &&
        parent->getIdentifier() != nullptr)
        return qualifiedName(direct);
    if (object.base != nullptr)
        written.begin = file.text.range(object.base).end + 1;
    if (!object.isMember || object.isQualified)
        return repeated(file.text.code(written));
    return "yc::impl::plain<decltype(*" + repeated(keyed.self) +
           ")>::" + function->getNameAsString();
}

} // namespace

bool isOverloaded(const FunctionDecl *function) {
    const auto others =
        function->getDeclContext()->getRedeclContext()->lookup(function->getDeclName());
    return std::distance(others.begin(), others.end()) > 1;
}

std::string resolverName(const FunctionDecl *function) {
    return "yc_key_of_" + function->getNameAsString();
}

std::string resolverTag(const FunctionDecl *function) {
    return "yc_near_" + function->getNameAsString();
}

std::string yieldedAsWritten(const Routine &routine) {
    return spellOrVoid(routine.function->getASTContext(), routine.yielded);
}

std::string valueTypes(const Routine &routine) {
    const ASTContext &ast = routine.function->getASTContext();
    return spellOrVoid(ast, routine.yielded) + ", " + spellOrVoid(ast, routine.received);
}

std::string valueTypes(const ASTContext &ast, const FunctionDecl *instance,
                       const Routine &routine) {
    const auto [yielded, received] = valuesOf(instance, routine);
    return spellOrVoid(ast, yielded) + ", " + spellOrVoid(ast, received);
}

std::optional<Code> addressKey(const Routine &routine, const Code &name) {
    if (!isOverloaded(routine.function))
        return "YC_KEY(" + name + ")";
    const std::optional<std::string> pointer = pointerTypeOf(routine.function);
    if (!pointer || routine.function->isTemplated())
        return std::nullopt;
    return "yc::impl::function<" + *pointer + ", &" + name + ">";
}

bool hasOwnKey(const Routine &routine) {
    return !routine.function->isTemplated() && !isOverloaded(routine.function);
}

bool hasKey(const Routine &routine) {
    return isImported(routine) || (routine.isNamed && routine.stackless());
}

bool usesResolver(const CallExpr *call, const Callees &callees) {
    const auto isAmbiguous = [&](const Routine *each) {
        const FunctionDecl *function = each->function;
        return function->getDescribedFunctionTemplate() != nullptr ||
               (function->isTemplated() && function->getAccess() == AS_protected) ||
               (isOverloaded(function) &&
                (function->isTemplated() || call->getDirectCallee() == nullptr ||
                 (each->hasResolver && hasPrivateSignature(function))));
    };
    return llvm::any_of(callees.coroutines, isAmbiguous);
}

std::optional<std::vector<Code>> spellDefaults(const CallExpr *call, const Callees &callees,
                                               const Routine &caller) {
    const FunctionDecl *function = call->getDirectCallee();
    const std::size_t given = argumentsOf(call).size();
    const auto isComplete = [given](const Routine *each) {
        return each->function->getNumParams() <= given ||
               each->function->getParamDecl(given)->isParameterPack();
    };
    std::vector<Code> defaults;
    if (function == nullptr && callees.coroutines.size() > 1)
        return llvm::any_of(callees.coroutines, isComplete) ? std::optional(defaults)
                                                            : std::nullopt;
    if (function == nullptr)
        function = callees.coroutines.front()->function;
    for (const ParmVarDecl *parameter : function->parameters().drop_front(
             std::min<std::size_t>(given, function->getNumParams()))) {
        if (parameter->isParameterPack())
            continue;
        const std::optional<std::string> value = spellDefault(parameter, caller.function);
        if (!value)
            return std::nullopt;
        defaults.emplace_back(*value);
    }
    return defaults;
}

bool isOpen(const File &file, const CallExpr *call) {
    const Expr *callee = call->getCallee()->IgnoreParenImpCasts();
    const auto *lookup = dyn_cast<UnresolvedLookupExpr>(callee);
    return file.isHeader && ((lookup != nullptr && lookup->requiresADL()) ||
                             isa<CXXDependentScopeMemberExpr, DependentScopeDeclRefExpr>(callee));
}

bool isConsumedInPlace(File &file, const Routine &consumer, const CallExpr *call) {
    const Callees callees = file.catalog.callees(call);
    const Index here = file.text.range(call).begin;
    const auto isComplete = [&](const Routine *each) {
        return each->kind == Routine::Kind::Generator && each->isNamed && each != &consumer &&
               (each->origin == Routine::Origin::LoweredHeader || each->body.end <= here);
    };
    return !callees.coroutines.empty() && !callees.hasOthers && !isOpen(file, call) &&
           llvm::all_of(callees.coroutines, isComplete);
}

std::optional<Code> keyOf(File &file, const KeyedCall &keyed) {
    const std::vector<Routine *> &all = keyed.callees.coroutines;
    const Routine &first = *all.front();
    if (keyed.callees.hasOthers)
        return std::nullopt;
    if (llvm::any_of(all, [](const Routine *each) { return isImported(*each); })) {
        const auto key = importedKey(file, first, file.text.range(keyed.call).begin);
        return key && all.size() == 1 ? std::optional<Code>(*key) : std::nullopt;
    }
    if (usesResolver(keyed.call, keyed.callees))
        return llvm::all_of(all, std::mem_fn(&Routine::hasResolver)) ? resolvedKey(file, keyed)
                                                                     : std::nullopt;
    if (all.size() > 1 && !isa<CXXMethodDecl>(first.function))
        return std::nullopt;
    if (all.size() == 1 && isKnownByAlias(first))
        return "yc::impl::by_alias<" + *pointerTypeOf(first.function) + ", " + aliasOf(first) + ">";
    const bool isSettled = keyed.call->getDirectCallee() != nullptr && hasOwnKey(first);
    return isSettled ? "YC_OWN_KEY(" + nameOf(file, keyed) + ")"
                     : addressKey(first, nameOf(file, keyed));
}

} // namespace yieldc::cxx
