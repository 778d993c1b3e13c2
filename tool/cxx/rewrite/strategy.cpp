// Chooses between splitting an expression and leaving it whole.
#include "cxx/ast/syntax.h"
#include "cxx/read/abandoned_objects.h"
#include "cxx/rewrite/splitter.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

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
    const auto suspends = [&](const Stmt *part) {
        return step.suspendsIn(step.file.text.statementRange(part));
    };
    const Instances &instances = step.file.catalog.instances();
    return step.onStack && !abandonsObjects(instances, expression, suspends) &&
           llvm::none_of(instances.copiesOfWhole(expression), [&](Instances::Copy copy) {
               return abandonsObjects(instances, copy.expression, suspends);
           });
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
        if (!obstacles.empty())
            continue;
        step.keepsDependentWhole |= keepsWhole && expression->isInstantiationDependent() &&
                                    step.suspendsIn(step.file.text.range(expression));
        return code;
    }
    llvm::append_range(step.obstacles, obstacles);
    return {};
}

} // namespace yieldc::cxx
