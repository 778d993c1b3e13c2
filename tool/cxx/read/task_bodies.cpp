#include "cxx/read/task_bodies.h"

#include "cxx/ast/syntax.h"
#include "cxx/ast/tasks.h"
#include "cxx/ast/traversal.h"
#include "parse/waiting_calls.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

using Returned = TaskReturn::Kind;

const ReturnStmt *findTaskReturn(const FunctionDecl *function,
                                 llvm::function_ref<bool(const TaskReturn &)> test) {
    const ReturnStmt *found = nullptr;
    forEachEvaluated(function->getBody(), [&](const Stmt *statement) {
        const auto *result = dyn_cast<ReturnStmt>(statement);
        if (found == nullptr && result != nullptr && test(readTaskReturn(function, result)))
            found = result;
    });
    return found;
}

// As far as a template shows.
bool seemsToBeTask(Catalog &catalog, const Expr *value) {
    const auto *call = dyn_cast<CallExpr>(value->IgnoreParens());
    const auto *name =
        call != nullptr ? dyn_cast<UnresolvedLookupExpr>(call->getCallee()) : nullptr;
    if (name != nullptr && name->getName().getAsString() == "move" && call->getNumArgs() == 1)
        return isTaskType(call->getArg(0)->getType());
    return call != nullptr && catalog.mayGiveTask(call);
}

// A `return` that gives a task in place of a task's value, or null.
const ReturnStmt *returnOfTask(Catalog &catalog, const Routine &routine) {
    llvm::ArrayRef<const FunctionDecl *> bodies = catalog.instances().of(routine.function);
    if (bodies.empty())
        bodies = routine.function;
    for (const FunctionDecl *body : bodies) {
        const QualType value = valueOfTask(body->getReturnType());
        const auto givesTask = [&](const TaskReturn &result) {
            return result.kind == Returned::Task ||
                   (result.kind == Returned::Value && isDependent(result.value) &&
                    !isTaskType(value) &&
                    (value->isVoidType() || seemsToBeTask(catalog, result.value)));
        };
        if (const ReturnStmt *found = findTaskReturn(body, givesTask))
            return found;
    }
    return nullptr;
}

bool mayBeTaskBody(const FunctionDecl *function) {
    return function->getDeclaredReturnType()->getContainedAutoType() == nullptr &&
           isa_and_nonnull<CompoundStmt, CXXTryStmt>(function->getBody());
}

void checkReturns(File &file, const Routine &routine) {
    if (const ReturnStmt *result = returnOfTask(file.catalog, routine))
        file.error(result->getReturnLoc(),
                   "a task that suspends ends with its value, or with 'return {};'; to go on with "
                   "another task, yc_await it");
    const auto suspendsInBraces = [&](const TaskReturn &result) {
        return result.kind == Returned::Braces &&
               llvm::any_of(routine.suspensions, [&](const Expr *each) {
                   return file.text.range(result.value).contains(file.text.range(each).begin);
               });
    };
    if (const ReturnStmt *result = findTaskReturn(routine.function, suspendsInBraces))
        file.error(result->getRetValue()->getBeginLoc(),
                   "braces that hold a suspension need the name of the task's value type");
}

// Those statements directly below this one whose values are dropped.
llvm::SmallVector<const Stmt *, 4> substatements(const Stmt *statement) {
    if (isa<CompoundStmt>(statement))
        return evaluatedChildren(statement);
    const auto *branch = dyn_cast<IfStmt>(statement);
    if (branch != nullptr && branch->getElse() != nullptr)
        return {branch->getThen(), branch->getElse()};
    const auto *loop = dyn_cast<DoStmt>(statement);
    return {loop != nullptr ? loop->getBody() : lastSubstatement(statement)};
}

void warnOfDroppedCalls(File &file, const Routine &routine) {
    llvm::DenseSet<const Stmt *> values; // of statement expressions
    forEachEvaluated(routine.function->getBody(), [&](const Stmt *statement) {
        if (const auto *expression = dyn_cast<StmtExpr>(statement))
            values.insert(expression->getSubStmt()->body_back());
        for (const Stmt *each : substatements(statement)) {
            const auto *dropped = dyn_cast_or_null<Expr>(each);
            const auto *call =
                dropped != nullptr ? dyn_cast<CallExpr>(initializerOf(dropped)) : nullptr;
            if (call == nullptr || values.contains(each))
                continue;
            if (routine.isCoroutine())
                checkDroppedWait(call, file.diagnostics);
            if (call->isTypeDependent() ? file.catalog.mayGiveTask(call)
                                        : call->isPRValue() && isTaskType(call->getType()))
                file.diagnostics.warning(toModel(call->getExprLoc()),
                                         "this task is destroyed before it starts; yc_await it, "
                                         "or keep it and resume it");
        }
    });
}

void checkConversions(File &file) {
    const FunctionDecl *task = nullptr; // whose own statements are being visited
    llvm::DenseSet<const Stmt *> returned;
    llvm::DenseSet<SourceLocation> reported; // in any instantiation
    Traversal traversal;
    traversal.withInstantiations = true;
    traversal.onFunction = [&](const FunctionDecl *function, const LambdaExpr *, auto visit) {
        const Routine *routine = file.catalog.coroutine(function);
        const bool isTask = routine != nullptr && routine->kind == Routine::Kind::Task &&
                            isTaskType(function->getReturnType());
        const FunctionDecl *outer = std::exchange(task, isTask ? function : nullptr);
        visit();
        task = outer;
    };
    traversal.onStatement = [&](const Stmt *statement) {
        if (const auto *result = dyn_cast<ReturnStmt>(statement); result && task != nullptr)
            returned.insert(readTaskReturn(task, result).conversion);
        if (makesTaskOfValue(statement) && !returned.contains(statement) &&
            reported.insert(statement->getBeginLoc()).second)
            file.error(statement->getBeginLoc(),
                       "only a task's own 'return value;' makes a task of a value; if this "
                       "function also returns other tasks, yc_await those");
    };
    for (const Decl *declaration : file.catalog.declarations())
        traversal.run(declaration);
}

} // namespace

bool endsLikeTask(Catalog &catalog, const Routine &routine) {
    return mayBeTaskBody(routine.function) && returnOfTask(catalog, routine) == nullptr;
}

bool surelyEndsLikeTask(const FunctionDecl *function) {
    return mayBeTaskBody(function) &&
           findTaskReturn(function, [](const TaskReturn &result) {
               return result.kind == Returned::Task ||
                      (result.kind == Returned::Value && isDependent(result.value));
           }) == nullptr;
}

void checkTasks(File &file) {
    for (const Routine *routine : file.catalog.defined()) {
        if (routine->kind == Routine::Kind::Task)
            checkReturns(file, *routine);
        warnOfDroppedCalls(file, *routine);
    }
    checkConversions(file);
}

} // namespace yieldc::cxx
