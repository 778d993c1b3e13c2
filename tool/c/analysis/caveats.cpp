#include "c/analysis/caveats.h"

namespace yieldc {
namespace {

// Whether the `for` at this token is written as `{ first clause; for (; ...) ... }`.
bool movesFirstClause(const Node &node, Index keyword, const Body &body, const Plan &plan) {
    if (node.range.begin == keyword && node.kind == Kind::For)
        return needsOwnBlock(node, body, plan);
    // Spilling has put braces around the loop and what it took out of the clause.
    if (node.range.begin == keyword && node.kind == Kind::Braces && node.id != none)
        return true;
    return std::ranges::any_of(node.children, [&](const Node &child) {
        return movesFirstClause(child, keyword, body, plan);
    });
}

bool applies(const Caveat &caveat, const Body &body, const Plan &plan) {
    switch (caveat.condition) {
    case Caveat::Condition::Stackless:
        return plan.stackless();
    case Caveat::Condition::PrivateStack:
        return plan.engine == Engine::PrivateStack;
    case Caveat::Condition::InFrame:
        return plan.storage[caveat.subject].home == Home::Frame;
    case Caveat::Condition::FirstClauseMoves:
        break;
    }
    return movesFirstClause(body.root, caveat.subject, body, plan);
}

} // namespace

void reportCaveats(const Body &body, const Plan &plan, Diagnostics &diagnostics) {
    for (const Caveat &caveat : body.caveats)
        if (applies(caveat, body, plan))
            diagnostics.warning(caveat.location, caveat.message);
}

} // namespace yieldc
