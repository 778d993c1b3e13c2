// Chooses between splitting an expression and leaving it whole.
#include "frontend/cxx/splitter.h"
#include "frontend/cxx/syntax.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

// Whether cancelling could abandon an object or a block of memory that the expression has made.
bool leavesObjects(Step &step, const Stmt *part, const Expr *whole) {
    const auto *expression = dyn_cast<Expr>(part);
    if (expression == nullptr || isa<StmtExpr>(part))
        return false;
    if (const MaterializeTemporaryExpr *unsaid = defaultTemporary(expression))
        return hasDestructor(unsaid->getType());
    const bool suspends = step.suspendsIn(step.file.text.range(expression));
    const Instances &instances = step.file.catalog.instances();
    const auto *list = dyn_cast<InitListExpr>(part);
    const bool hasElements =
        list != nullptr &&
        (isDependent(list) ? instances.hasObject(list) : hasDestructor(list->getType()));
    if ((instances.makesObject(part) && initializerOf(expression) != initializerOf(whole)) ||
        (suspends && (isa<CXXNewExpr, CXXThrowExpr>(part) || hasElements)))
        return true;
    // A parameter is its callee's to guard, as long as no other argument suspends.
    const auto children = evaluatedChildren(part);
    const auto suspending = llvm::count_if(children, [&](const Stmt *child) {
        return step.suspendsIn(step.file.text.statementRange(child));
    });
    return llvm::any_of(children, [&](const Stmt *child) {
        const bool isParameter = isa<CallExpr, CXXConstructExpr>(part) &&
                                 instances.makesObject(child) && markerOf(part) == Marker::None;
        const bool isAlone =
            suspending == (step.suspendsIn(step.file.text.statementRange(child)) ? 1 : 0);
        return leavesObjects(step, child, isParameter && isAlone ? cast<Expr>(child) : whole);
    });
}

// A whole expression gets such a result by a move.
bool takesLoweredObject(File &file, const Expr *expression) {
    bool found = false;
    forEachEvaluated(expression, [&](const Stmt *part) {
        const auto *call = dyn_cast<CallExpr>(part);
        found = found || (call != nullptr && file.catalog.isSuspension(call) && call->isPRValue() &&
                          call->getType()->isRecordType() &&
                          llvm::any_of(file.catalog.callees(call).coroutines,
                                       std::mem_fn(&Routine::stackless)));
    });
    return found;
}

} // namespace

bool mayStayWhole(Step &step, const Expr *expression) {
    return step.onStack && !leavesObjects(step, expression, expression);
}

Code withSplitter(Step &step, const Expr *expression, llvm::function_ref<Code(Splitter &)> write,
                  bool mustSplit) {
    const bool isSafe = !mustSplit && mayStayWhole(step, expression) &&
                        !Demander(step.file).of(expression).extended;
    std::vector<bool> attempts; // whether each keeps it whole
    if (!isSafe || expression->isInstantiationDependent() ||
        takesLoweredObject(step.file, expression))
        attempts.push_back(false);
    if (isSafe)
        attempts.push_back(true);
    const std::string previous = step.previous();
    std::vector<Obstacle> obstacles;
    for (const bool keepsWhole : attempts) {
        step.setPrevious(previous);
        Splitter splitter(step, keepsWhole);
        Code code = write(splitter);
        obstacles = std::move(splitter.obstacles);
        if (obstacles.empty())
            return code;
    }
    llvm::append_range(step.obstacles, obstacles);
    return {};
}

} // namespace yieldc::cxx
