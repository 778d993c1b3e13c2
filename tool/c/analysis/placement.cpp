#include "c/analysis/placement.h"

#include "c/analysis/call_graph.h"

namespace yieldc {
namespace {

class Placer {
public:
    Placer(const Program &program, Plans &plans, Diagnostics &diagnostics)
        : program_(program), plans_(plans), diagnostics_(diagnostics), placed_(plans.size()) {}

    // Puts the frame of `index` before the definition of `before`, unless it has a place.
    void place(Index index, Index before) {
        Plan &plan = plans_[index];
        if (plan.frameBefore != none)
            return;
        plan.frameBefore = before;
        plan.hasChain = plan.needsCancel = !plan.stackless();
        plan.holdsObjects =
            plan.stackless() && std::ranges::any_of(plan.storage, [](const Storage &each) {
                return each.home == Home::Frame;
            });
        for (Suspension &suspension : plan.suspensions) {
            plan.needsCancel = plan.needsCancel || suspension.pendingCleanup != none;
            if (plan.stackless() && suspension.callee != none)
                placeCall(suspension, plan, before);
        }
        placed_[index] = true;
        order.push_back(index);
    }

    std::vector<Index> order;

private:
    void placeCall(Suspension &call, Plan &caller, Index before) {
        call.allocates = !embed(call, before);
        const Plan &callee = plans_[call.callee];
        caller.hasChain = caller.hasChain || call.allocates || callee.hasChain;
        if (!call.allocates) {
            caller.needsCancel = caller.needsCancel || callee.needsCancel;
            caller.holdsObjects = caller.holdsObjects || callee.holdsObjects;
        }
    }

    bool embed(const Suspension &call, Index before) {
        const Coroutine &callee = program_.coroutines[call.callee];
        const Plan &plan = plans_[call.callee];
        if (!callee.body && !callee.provided)
            return false;
        if (plan.frameBefore != none)
            return placed_[call.callee]; // or else this is recursion
        const Range definition = program_.coroutines[before].body->definition;
        if (plan.frameNeeds.readyOffset > program_.source.unitOf(definition.begin).beginOffset) {
            if (warned_.insert(call.callee).second)
                diagnostics_.warning(program_.source.tokens[call.token].location,
                                     "this call allocates, since the frame of " +
                                         inQuotes(callee.name) +
                                         " uses declarations that come later; move them above " +
                                         inQuotes(program_.coroutines[before].name));
            return false;
        }
        if (callee.body)
            place(call.callee, before);
        return true;
    }

    const Program &program_;
    Plans &plans_;
    Diagnostics &diagnostics_;
    std::vector<bool> placed_;
    std::set<Index> warned_;
};

} // namespace

std::vector<Index> placeFrames(const Program &program, Plans &plans, Diagnostics &diagnostics) {
    Placer placer(program, plans, diagnostics);
    for (const Index index : definedCoroutines(program))
        placer.place(index, index);
    return std::move(placer.order);
}

} // namespace yieldc
