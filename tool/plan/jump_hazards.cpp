#include "plan/jump_hazards.h"

#include <algorithm>

namespace yieldc {
namespace {

// For each function that the first ones lead to, its caller; none for the first ones themselves.
std::map<Index, Index> findCallees(const Pausing &pausing, std::vector<Index> pending) {
    std::map<Index, Index> callers;
    for (const Index first : pending)
        callers.emplace(first, none);
    for (std::size_t taken = 0; taken != pending.size();) { // it grows meanwhile
        const Index caller = pending[taken++];
        const auto visit = [&](Index callee) {
            if (callers.emplace(callee, caller).second)
                pending.push_back(callee);
        };
        std::ranges::for_each(pausing.graph.functions[caller].callees, visit);
        for (const Index site : pausing.graph.functions[caller].sites)
            std::ranges::for_each(pausing.targets[site], visit);
    }
    return callers;
}

bool mayJump(const Pausing &pausing, Index function) {
    return std::ranges::any_of(findCallees(pausing, {function}), [&](const auto &entry) {
        const ProgramGraph::Function &each = pausing.graph.functions[entry.first];
        return each.holds(&FunctionFacts::callsLongJump) || !each.sites.empty() ||
               !(each.isDefined || each.holds(&FunctionFacts::isOfSystem));
    });
}

} // namespace

Index findJumpBufferCopier(const Pausing &pausing, Search search) {
    Index copier = none;
    for (Index index = 0; index < pausing.functions.size(); ++index) {
        const ProgramGraph::Function &function = pausing.graph.functions[index];
        const bool mayPause =
            search == Search::TargetsOnly || pausing.functions[index].need != Pausing::Need::None;
        if (function.holds(mayPause ? &FunctionFacts::copiesJumpBuffer
                                    : &FunctionFacts::keepsJumpBuffer) &&
            (copier == none || function.name < pausing.graph.functions[copier].name))
            copier = index;
    }
    return copier;
}

std::map<Index, CallProblem> findRacesBelowSetJumps(const Pausing &pausing) {
    const ProgramGraph &graph = pausing.graph;
    std::vector<Index> handlers;
    for (Index index = 0; index < graph.functions.size(); ++index)
        if (graph.functions[index].holds(&FunctionFacts::callsSetJump) &&
            pausing.isResumable(index))
            handlers.push_back(index);
    const std::map<Index, Index> callers = findCallees(pausing, handlers);
    std::map<Index, CallProblem> problems;
    for (const auto &[index, caller] : callers) {
        // One that has both gets its warning at the race itself.
        if (caller == none || !graph.functions[index].holds(&FunctionFacts::hasRace) ||
            !mayJump(pausing, index))
            continue;
        const std::string path = pathFrom(
            graph, index, [&callers](Index each) { return callers.at(each); },
            Direction::Backwards);
        problems[index] = {
            .key = graph.functions[index].facts->key,
            .message = "a longjmp must not leave an arm of this coroutine's yc_race or yc_all for "
                       "the setjmp above it; move the setjmp into the arm that needs it",
            .notes = {"the path from the setjmp is " + path},
            .isWarning = true};
    }
    return problems;
}

} // namespace yieldc
