#include "c/analysis/inlining.h"

namespace yieldc {
namespace {

constexpr std::size_t mostTinyTokens = 64;
constexpr Index mostOwnTokens = 80;
constexpr std::size_t mostTokens = 400;
constexpr unsigned longestChain = 6;

// What a function would bring into its caller.
struct Inlined {
    unsigned chain = 0;     // of functions that may be inlined into each other
    std::size_t tokens = 0; // its own, and those of its hinted callees
};

} // namespace

void chooseInlining(const Program &program, const std::vector<Index> &frameOrder, Plans &plans) {
    std::vector<unsigned> calls(plans.size()); // that embed each
    for (const Plan &plan : plans)
        for (const Suspension &call : plan.suspensions)
            if (call.callee != none && !call.allocates && plan.stackless())
                ++calls[call.callee];

    // It is an error to force a function into one with another target.
    const bool mayForce = !program.isHeader && std::ranges::all_of(frameOrder, [&](Index index) {
        return program.coroutines[index].body->attributes.empty();
    });
    std::vector<Inlined> inlined(plans.size());
    for (const Index index : frameOrder) {
        const Body &body = *program.coroutines[index].body;
        Plan &plan = plans[index];
        const Index ownTokens = body.root.range.end - body.root.range.begin;
        Inlined &whole = inlined[index] = {1, ownTokens};
        for (const Suspension &call : plan.suspensions) {
            if (call.callee == none || call.allocates)
                continue;
            whole.chain = std::max(whole.chain, inlined[call.callee].chain + 1);
            whole.tokens += inlined[call.callee].tokens;
        }
        const bool isShared = plan.goal == Goal::Size && calls[index] > 1;
        const bool isLarge = ownTokens > mostOwnTokens || whole.tokens > mostTokens;
        if (body.mustNotInline || isShared || (calls[index] > 0 && whole.chain == longestChain)) {
            plan.inlining = Inlining::Never;
            whole = {};
        } else if (isLarge && !body.isDeclaredInline && calls[index] > 0) {
            plan.inlining = Inlining::Unhinted;
            whole.tokens = 0;
        } else {
            plan.isTiny = mayForce &&
                          std::ranges::none_of(plan.suspensions, &Suspension::allocates) &&
                          whole.tokens <= mostTinyTokens;
        }
    }
}

} // namespace yieldc
