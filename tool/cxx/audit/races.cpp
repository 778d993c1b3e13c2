#include "cxx/audit/races.h"

#include "cxx/ast/forms.h"

namespace yieldc::cxx::audit {

using namespace clang;

namespace {

// Whether the statement lies in a branch that lies within `limits`.
bool isInBranch(const PrintedBody &printed, Index statement, Range limits) {
    for (Index block = printed.statements[statement].block; block != none;
         block = printed.blocks[block].outer)
        if (const PrintedBlock &each = printed.blocks[block];
            each.isBranch && each.statements.begin >= limits.begin &&
            each.statements.end <= limits.end)
            return true;
    return false;
}

// An arm that is a race is cancelled with its own arms.
void checkCancelled(Comparison &comparison, const Expr *arm, Range when) {
    const Expr *core = coreOfArm(arm);
    if (isRace(core)) {
        for (const Expr *inner : armsIn(core))
            checkCancelled(comparison, inner, when);
        return;
    }
    const PrintedSuspension turn = comparison.suspensionOf(core);
    // The one right after the delivery is for an arm that has finished.
    const auto cancels = [&](Index reset) {
        return when.contains(reset) && reset != turn.delivery + 1;
    };
    if (turn.statement != none &&
        (turn.awaiter == none ||
         llvm::none_of(comparison.printed.slots[turn.awaiter].resets, cancels)))
        comparison.disagree(core->getExprLoc(),
                            comparison.describe(core) + " would go on after it has lost");
}

} // namespace

void checkArms(Comparison &comparison, const Spans &spans, const Expr *race) {
    const PrintedBody &printed = comparison.printed;
    const std::vector<const Expr *> arms = armsIn(race);
    const Range ending{spans.lookup(arms.back()).last, comparison.suspensionOf(race).statement};
    for (const Expr *arm : arms) {
        const Span span = spans.lookup(arm);
        // A bare task is no form, and so has no turn that could be told by its tokens.
        const Index turn = comparison.suspensionOf(coreOfArm(arm)).statement;
        if (turn == none)
            continue;
        if (span.first < turn && !isInBranch(printed, span.first, {0, turn}))
            comparison.disagree(arm->getExprLoc(),
                                comparison.describe(arm) + " would start again at each turn");
        if (span.last > turn && !isInBranch(printed, span.last, {turn + 1, none}))
            comparison.disagree(arm->getExprLoc(),
                                comparison.describe(arm) + " would assign before it has finished");
        checkCancelled(comparison, arm, ending);
    }
}

} // namespace yieldc::cxx::audit
