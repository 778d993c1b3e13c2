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

bool leadsTo(const Flow &flow, Index start, Index goal) {
    return reaches(flow, start,
                   [goal](Index index) { return index == goal ? Search::Found : Search::GoesOn; });
}

// Whether the coroutine can get to that event after the setjmp, and then suspend.
bool pausesAfter(const Plan &plan, const JumpTarget &target, Index start) {
    const Flow &flow = plan.flow;
    const auto isPause = [&](Index index) {
        const Event &event = flow.events[index];
        if (event.kind != Event::Kind::Suspend)
            return Search::GoesOn;
        if (event.id == target.suspension) // which takes a buffer anew
            return Search::TurnsBack;
        return plan.suspensions[event.id].kind == Suspension::Kind::Jump ? Search::GoesOn
                                                                         : Search::Found;
    };
    return leadsTo(flow, flow.suspensions[target.suspension].last, start) &&
           reaches(flow, start, isPause);
}

bool losesBuffer(const Plan &plan, const JumpTarget &target, const Handover &handover) {
    const Flow &flow = plan.flow;
    const Index call = eventOf(flow, handover);
    const auto isUse = [&](Index index) {
        if (!std::ranges::binary_search(flow.byVariable[handover.variable], index))
            return Search::GoesOn;
        const Event::Kind kind = flow.events[index].kind;
        return kind == Event::Kind::Write || kind == Event::Kind::Declare ? Search::TurnsBack
                                                                          : Search::Found;
    };
    return call != none && !reaches(flow, call, isUse) && pausesAfter(plan, target, call);
}

bool isRelease(const Event &event) {
    return event.kind == Event::Kind::Join && event.token != 0;
}

// Whether the one call may be made again with another buffer, while the first is still of use.
bool setsSeveralBuffers(const Flow &flow, const JumpTarget &target) {
    const Index call = flow.suspensions[target.suspension].last;
    const auto isCall = [&](Index index) {
        if (isRelease(flow.events[index]))
            return Search::TurnsBack;
        return index == call ? Search::Found : Search::GoesOn;
    };
    const auto changes = [&](Index index) {
        const Event::Kind kind = flow.events[index].kind;
        return kind == Event::Kind::Escape ||
               (kind != Event::Kind::Read && leadsTo(flow, call, index) &&
                leadsTo(flow, index, call));
    };
    return reaches(flow, call, isCall) &&
           (target.mayVary || std::ranges::any_of(target.sources, [&](Index variable) {
                return std::ranges::any_of(flow.byVariable[variable], changes);
            }));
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
    for (const JumpTarget &target : body.jumpTargets) {
        if (!target.isIndirect())
            continue;
        for (Index index = 0; index < plan.flow.events.size(); ++index)
            if (const Event &event = plan.flow.events[index];
                isRelease(event) && pausesAfter(plan, target, index))
                return Obstacle{
                    source.tokens[event.token].location,
                    "calls setjmp, and suspends after a call may have freed the buffer"};
        if (setsSeveralBuffers(plan.flow, target))
            return Obstacle{source.tokens[target.token].location,
                            "calls setjmp in a loop, and may set several buffers there"};
    }
    return std::nullopt;
}

} // namespace yieldc
