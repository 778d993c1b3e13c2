#include "cxx/read/lazy_bodies.h"

#include "cxx/ast/syntax.h"
#include "parse/annotations.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

// `return {};`, or the same with the type's name.
bool givesEmptyGenerator(const ReturnStmt *statement) {
    const Expr *value = statement->getRetValue();
    const Expr *made = value != nullptr ? asWritten(value) : nullptr;
    return isa_and_nonnull<InitListExpr, CXXConstructExpr, CXXUnresolvedConstructExpr>(made) &&
           made->children().empty();
}

// As opposed to a function that picks among other generators.
bool looksLikeGenerator(const FunctionDecl *function) {
    if (!isGeneratorType(function->getReturnType()) || isa<CoroutineBodyStmt>(function->getBody()))
        return false;
    bool givesAnother = false;
    forEachEvaluated(function->getBody(), [&](const Stmt *statement) {
        const auto *result = dyn_cast<ReturnStmt>(statement);
        givesAnother = givesAnother || (result != nullptr && !givesEmptyGenerator(result));
    });
    return !givesAnother;
}

// What calls it may not see the body, and then takes YC_COROUTINE in its usual sense.
bool isAnnotatedForOthers(const Routine &routine) {
    const SourceManager &sources = routine.function->getASTContext().getSourceManager();
    return routine.isVirtual() ||
           llvm::any_of(routine.function->redecls(), [&](const FunctionDecl *each) {
               return hasAnnotation(each) &&
                      !sources.isWrittenInMainFile(sources.getExpansionLoc(each->getLocation()));
           });
}

bool hasEffects(const ASTContext &ast, const Stmt *statement) {
    if (const auto *expression = dyn_cast<Expr>(statement))
        return isDependent(expression) ? anyWritten(expression, llvm::IsaPred<CallExpr>)
                                       : expression->HasSideEffects(ast);
    return !isa<ReturnStmt>(statement) &&
           llvm::any_of(statement->children(), [&](const Stmt *child) {
               return child != nullptr && hasEffects(ast, child);
           });
}

} // namespace

bool isAnnotatedAsLazy(const Catalog &catalog, const Routine &routine) {
    if (!looksLikeGenerator(routine.function))
        return false;
    if (routine.kind == Routine::Kind::Ordinary)
        return routine.request != EngineRequest::Any;
    if (isAnnotatedForOthers(routine) || !routine.received.isNull())
        return false;
    if (!routine.yielded.isNull())
        return routine.suspensions.empty() &&
               routine.function->getASTContext().hasSameType(
                   routine.yielded, elementOf(routine.function->getReturnType()));
    const auto givesElements = [&](const Expr *each) {
        return catalog.isDelegation(each) || markerOf(each) == Marker::YieldFrom ||
               (markerOf(each) == Marker::Yield && cast<CallExpr>(each)->getNumArgs() > 0);
    };
    return routine.suspensions.empty() || llvm::any_of(routine.suspensions, givesElements);
}

void checkEagerBodies(File &file) {
    for (const Routine *routine : file.catalog.defined())
        if (!routine->isCoroutine() && looksLikeGenerator(routine->function) &&
            hasEffects(file.ast, routine->function->getBody()))
            file.diagnostics.warning(
                toModel(routine->function->getLocation()),
                inQuotes(routine->name()) +
                    " has no yield, so its body runs when it is called, and not when it is "
                    "iterated; to make it lazy, mark its definition " +
                    (routine->isVirtual() ? "YC_STACKLESS" : "YC_COROUTINE"));
}

} // namespace yieldc::cxx
