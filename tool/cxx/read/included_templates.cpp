#include "cxx/read/included_templates.h"

#include "cxx/ast/syntax.h"
#include "cxx/ast/traversal.h"
#include "cxx/read/generator_calls.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

bool isContext(QualType type) {
    const CXXRecordDecl *record = type->getAsCXXRecordDecl();
    return record != nullptr && record->getName() == "context" && isInNamespace(record, "impl");
}

void checkInstance(File &file, const FunctionDecl *function, const Routine *routine) {
    const bool isInCoroutine = routine != nullptr;
    // A step makes its calls of stackful coroutines from further lambdas.
    const bool isStep = isInCoroutine && routine->stackless() && function->getNumParams() > 0 &&
                        isContext(function->getParamDecl(0)->getType());
    forEachEvaluated(function->getBody(), [&](const Stmt *statement) {
        const auto *call = dyn_cast<CallExpr>(statement);
        const Routine *callee =
            call != nullptr ? file.catalog.coroutine(call->getDirectCallee()) : nullptr;
        if (callee != nullptr && callee->kind == Routine::Kind::Annotated &&
            (callee->stackless() || isStep))
            file.errorInOriginal(
                call->getExprLoc(),
                inQuotes(callee->name()) +
                    " is a coroutine, but this call of it was not lowered; declare it before "
                    "this header's templates, and lower the header");
        if (const auto *slot = dyn_cast<CXXNewExpr>(statement))
            checkKeptGenerator(file, slot->getInitializer());
        if (const auto *loop = dyn_cast<CXXForRangeStmt>(statement))
            checkKeptGenerator(file, loop->getRangeInit());
        const auto *block = isInCoroutine ? dyn_cast<CompoundStmt>(statement) : nullptr;
        llvm::SmallVector<const Stmt *, 4> statements =
            block != nullptr ? evaluatedChildren(block) : llvm::SmallVector<const Stmt *, 4>();
        if (const auto *branch = dyn_cast<IfStmt>(statement);
            isInCoroutine && branch != nullptr && branch->getElse() != nullptr)
            statements.push_back(branch->getThen());
        if (isInCoroutine)
            statements.push_back(lastSubstatement(statement));
        for (const Stmt *each : statements) {
            const auto *dropped = dyn_cast_or_null<Expr>(each);
            if (dropped != nullptr && dropped->isPRValue() &&
                isa<CallExpr>(initializerOf(dropped)) && isGeneratorType(dropped->getType()))
                file.errorInOriginal(dropped->getExprLoc(),
                                     "this gives a generator, which was not known "
                                     "when its header was lowered; use yc_yield_from");
        }
    });
}

// Whether a call with arguments of its own types would find it in their namespace.
bool isFoundByArguments(const FunctionDecl *function) {
    return !isa<CXXMethodDecl>(function) &&
           llvm::any_of(function->parameters(), [&](const ParmVarDecl *parameter) {
               const QualType type = parameter->getType().getNonReferenceType();
               const Decl *named = type->getPointeeOrArrayElementType()->getAsTagDecl();
               if (const auto *dependent = type->getAs<TemplateSpecializationType>();
                   named == nullptr && dependent != nullptr)
                   named = dependent->getTemplateName().getAsTemplateDecl();
               return named != nullptr &&
                      named->getDeclContext()->getEnclosingNamespaceContext()->Equals(
                          function->getEnclosingNamespaceContext());
           });
}

} // namespace

void checkIncludedTemplates(File &file) {
    const SourceManager &sources = file.ast.getSourceManager();
    const auto fileOf = [&](const Decl *declaration) {
        return sources.getFileID(sources.getExpansionLoc(declaration->getLocation()));
    };
    llvm::DenseMap<DeclarationName, const FunctionDecl *> open;
    const Routine *outermost = nullptr;
    Traversal traversal;
    traversal.withInstantiations = true;
    traversal.onFunction = [&](const FunctionDecl *function, const LambdaExpr *lambda, auto visit) {
        const Routine *routine = lambda == nullptr ? file.catalog.coroutine(function) : outermost;
        const FunctionDecl *other = open.lookup(function->getDeclName());
        if (routine != nullptr && routine->isOpen &&
            routine->origin == Routine::Origin::LoweredHeader)
            open[function->getDeclName()] = routine->function;
        else if (other != nullptr && fileOf(other) != fileOf(function) &&
                 function == patternOf(function) && isFoundByArguments(function))
            file.error(function->getLocation(), "a template in a lowered header calls " +
                                                    inQuotes(function->getNameAsString()) +
                                                    ", and would miss this overload; move it to "
                                                    "that header, or give it another name");
        if (fileOf(function) == sources.getMainFileID())
            return;
        if (function->doesThisDeclarationHaveABody() && function->getBody() != nullptr &&
            !function->isDependentContext())
            checkInstance(file, function, routine);
        const Routine *outer = std::exchange(outermost, routine);
        visit();
        outermost = outer;
    };
    for (const auto *declarations : {&file.catalog.included(), &file.catalog.declarations()})
        for (const Decl *declaration : *declarations)
            traversal.run(declaration);
}

void checkLibraryTemplates(File &file, ArrayRef<const FunctionDecl *> instantiations) {
    const SourceManager &sources = file.ast.getSourceManager();
    for (const FunctionDecl *function : instantiations) {
        if (!sources.isInSystemHeader(function->getLocation()) ||
            file.catalog.routineOf(function) != nullptr)
            continue;
        forEachEvaluated(function->getBody(), [&](const Stmt *statement) {
            const auto *call = dyn_cast<CallExpr>(statement);
            const Routine *callee =
                call != nullptr ? file.catalog.coroutine(call->getDirectCallee()) : nullptr;
            if (callee != nullptr && callee->kind == Routine::Kind::Annotated &&
                callee->stackless())
                file.error(callee->function->getLocation(),
                           inQuotes(callee->name()) + " is a coroutine, and the library's " +
                               inQuotes(function->getQualifiedNameAsString()) +
                               " calls it; call it yourself, or give it another name");
        });
    }
}

} // namespace yieldc::cxx
