#include "c/analysis/jumps.h"

#include "model/diagnostic.h"

namespace yieldc {
namespace {

enum class Search : std::uint8_t { GoesOn, TurnsBack, Found };

// Whether `test` finds an event that control can reach after `start`.
template <class Test> bool reaches(const Flow &flow, Index start, const Test &test) {
    std::vector<bool> seen(flow.events.size());
    for (std::vector<Index> pending = flow.events[start].after; !pending.empty();) {
        const Index index = pending.back();
        pending.pop_back();
        if (seen[index])
            continue;
        seen[index] = true;
        const Search search = test(index);
        if (search == Search::Found)
            return true;
        if (search == Search::GoesOn)
            std::ranges::copy(flow.events[index].after, std::back_inserter(pending));
    }
    return false;
}

// The variable's last event in the expression of the handover; none if that is not evaluated.
Index eventOf(const Flow &flow, const Handover &handover) {
    Index last = none;
    for (const Index index : flow.byVariable[handover.variable]) {
        const Event &event = flow.events[index];
        if (event.token == handover.token ||
            (last != none && event.expressionStart == flow.events[last].expressionStart))
            last = index;
    }
    return last;
}

bool losesBuffer(const Plan &plan, const JumpTarget &target, const Handover &handover) {
    const Flow &flow = plan.flow;
    const Index call = eventOf(flow, handover);
    const auto isCall = [&](Index index) { return index == call ? Search::Found : Search::GoesOn; };
    const auto isUse = [&](Index index) {
        if (!std::ranges::binary_search(flow.byVariable[handover.variable], index))
            return Search::GoesOn;
        const Event::Kind kind = flow.events[index].kind;
        return kind == Event::Kind::Write || kind == Event::Kind::Declare ? Search::TurnsBack
                                                                          : Search::Found;
    };
    const auto isPause = [&](Index index) {
        const Event &event = flow.events[index];
        if (event.kind != Event::Kind::Suspend)
            return Search::GoesOn;
        if (event.id == target.suspension) // which takes a buffer anew
            return Search::TurnsBack;
        return plan.suspensions[event.id].kind == Suspension::Kind::Jump ? Search::GoesOn
                                                                         : Search::Found;
    };
    return call != none && reaches(flow, flow.suspensions[target.suspension].last, isCall) &&
           !reaches(flow, call, isUse) && reaches(flow, call, isPause);
}

} // namespace

bool outlivesJumps(const Body &body, const Plan &plan, Index variable) {
    const Interval scope = plan.flow.scopes[body.variables[variable].scope];
    return std::ranges::any_of(body.jumpTargets, [&](const JumpTarget &target) {
        return scope.contains(plan.flow.suspensions[target.suspension].last);
    });
}

std::optional<Obstacle> findLostBuffer(const Source &source, const Body &body, const Plan &plan) {
    for (const JumpTarget &target : body.jumpTargets)
        for (const Handover &handover : target.handovers)
            if (losesBuffer(plan, target, handover))
                return Obstacle{source.tokens[handover.token].location,
                                "calls setjmp, and suspends after " + handover.callee +
                                    " may have freed the buffer with " +
                                    inQuotes(body.variables[handover.variable].name)};
    return std::nullopt;
}

} // namespace yieldc
