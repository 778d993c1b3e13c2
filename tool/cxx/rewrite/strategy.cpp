#include "cxx/rewrite/strategy.h"

#include "cxx/ast/syntax.h"
#include "cxx/read/abandoned_objects.h"
#include "cxx/split/parameters.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

// Whether it calls a lowered coroutine that returns an object, as in `Text text = read();`. Split,
// that is built in its slot. Kept whole, it would be moved out of a wrapper function.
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
    const auto suspends = [&](const Stmt *part) {
        return step.suspendsIn(step.file.text.statementRange(part));
    };
    const Instances &instances = step.file.catalog.instances();
    // The awaiters of a wait lie in slots.
    bool waits = false;
    forEachEvaluated(expression, [&](const Stmt *part) { waits = waits || isWait(part); });
    return step.onStack && !waits && !abandonsObjects(instances, expression, suspends) &&
           llvm::none_of(instances.copiesOfWhole(expression), [&](Instances::Copy copy) {
               return abandonsObjects(instances, copy.expression, suspends);
           });
}

Code withSplitter(Step &step, const Expr *expression, llvm::function_ref<Code(Splitter &)> write,
                  bool mustSplit) {
    const bool isSafe = !mustSplit && mayStayWhole(step, expression) &&
                        !DemandFinder(step.file).of(expression).extended;
    using Strategy = Splitter::Strategy;
    std::vector<Strategy> attempts;
    if (!isSafe || expression->isInstantiationDependent() ||
        takesLoweredObject(step.file, expression))
        attempts.push_back(Strategy::Split);
    if (isSafe)
        attempts.push_back(Strategy::KeepWhole);
    std::vector<Obstacle> obstacles;
    for (const Strategy strategy : attempts) {
        Splitter splitter(step, strategy);
        Code code = write(splitter);
        obstacles = std::move(splitter.obstacles);
        if (!obstacles.empty())
            continue;
        if (!step.isTrial)
            warnOfEarlyParameters(splitter, expression);
        step.keepsDependentWhole |= strategy == Strategy::KeepWhole &&
                                    expression->isInstantiationDependent() &&
                                    step.suspendsIn(step.file.text.range(expression));
        return code;
    }
    llvm::append_range(step.obstacles, obstacles);
    return {};
}

} // namespace yieldc::cxx
