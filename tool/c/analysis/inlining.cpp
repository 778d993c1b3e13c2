#include "c/analysis/inlining.h"

namespace yieldc {
namespace {

constexpr std::size_t mostTinyTokens = 64;
constexpr Index mostOwnTokens = 80;
constexpr std::size_t mostTokens = 400;
constexpr unsigned longestChain = 6;
constexpr std::ptrdiff_t mostCallsInSharedStep = 3;

// What a function would bring into its caller.
struct Inlined {
    unsigned chain = 0;     // of functions that may be inlined into each other
    std::size_t tokens = 0; // its own, and those of its hinted callees
};

void markCalleesOfLoops(const Node &node, bool isInLoop, const Plan &plan,
                        std::vector<bool> &marks) {
    if (isInLoop && node.kind == Kind::Suspend && plan.suspensions[node.id].callee != none)
        marks[plan.suspensions[node.id].callee] = true;
    for (const Node &child : node.children)
        markCalleesOfLoops(child, isInLoop || isLoop(node), plan, marks);
}

} // namespace

void chooseInlining(const Program &program, const std::vector<Index> &frameOrder, Plans &plans) {
    std::vector<unsigned> calls(plans.size()); // that embed each
    for (const Plan &plan : plans)
        for (const Suspension &call : plan.suspensions)
            if (call.callee != none && !call.allocates && plan.stackless())
                ++calls[call.callee];

    std::vector<bool> isCalledInLoop(plans.size());
    for (const Index index : frameOrder)
        markCalleesOfLoops(program.coroutines[index].body->root, false, plans[index],
                           isCalledInLoop);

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
        const bool allocates = std::ranges::any_of(plan.suspensions, &Suspension::allocates);
        plan.hasLargeStep = calls[index] > 1 && !allocates &&
                            std::ranges::count(plan.suspensions, Suspension::Kind::Call,
                                               &Suspension::kind) > mostCallsInSharedStep;
        const bool isLarge = ownTokens > mostOwnTokens || whole.tokens > mostTokens;
        const bool hasOneHotCall = calls[index] == 1 && isCalledInLoop[index];
        const bool isSmallerApart =
            plan.goal == Goal::Size && calls[index] > (isLarge && !hasOneHotCall ? 0 : 1);
        if (body.mustNotInline || isSmallerApart ||
            (calls[index] > 0 && whole.chain == longestChain)) {
            plan.inlining = Inlining::Never;
            whole = {};
            continue;
        }
        // A compiler would see one call in the original, but sees one in each copy of the caller.
        plan.forcesStart =
            mayForce && !allocates && whole.tokens <= (hasOneHotCall ? mostTokens : mostTinyTokens);
        if (isLarge && !body.isDeclaredInline && calls[index] > 0) {
            plan.inlining = Inlining::Unhinted;
            whole.tokens = plan.forcesStart ? whole.tokens : 0;
        } else if (allocates) {
            whole.tokens = 0; // it stays a call, since it finds room for frames too
        }
    }
}

} // namespace yieldc
