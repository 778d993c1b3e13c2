#include "plan/call_graph.h"

#include <algorithm>
#include <ranges>

namespace yieldc {
namespace {

// A breadth-first search along `edges`, from all that pass `test` at once.
std::vector<Index> spread(const std::vector<std::vector<Index>> &edges,
                          const CallGraph::CoroutineTest &test) {
    std::vector<Index> origins(edges.size(), none);
    std::vector<Index> queue;
    for (Index index = 0; index < edges.size(); ++index)
        if (test(index))
            queue.push_back(origins[index] = index);
    for (std::size_t i = 0; i < queue.size(); ++i) {
        for (const Index next : edges[queue[i]]) {
            if (origins[next] == none) {
                origins[next] = origins[queue[i]];
                queue.push_back(next);
            }
        }
    }
    return origins;
}

// Each vertex after those that a depth-first search reaches from it.
std::vector<Index> postOrder(const std::vector<std::vector<Index>> &edges) {
    std::vector<Index> order;
    std::vector<bool> seen(edges.size());
    const std::function<void(Index)> visit = [&](Index index) {
        if (seen[index])
            return;
        seen[index] = true;
        std::ranges::for_each(edges[index], std::cref(visit));
        order.push_back(index);
    };
    for (Index index = 0; index < edges.size(); ++index)
        visit(index);
    return order;
}

} // namespace

CallGraph::CallGraph(const FileSummary &file)
    : CallGraph(file, [](const CallSummary & /*call*/) { return true; }) {}

CallGraph::CallGraph(const FileSummary &file, const CallFilter &counts)
    : callees_(file.coroutines.size()), callers_(file.coroutines.size()) {
    for (Index caller = 0; caller < file.coroutines.size(); ++caller) {
        for (const CallSummary &call : file.coroutines[caller].calls) {
            std::vector<Index> &callers = callers_[call.callee];
            const bool isRepeated = !callers.empty() && callers.back() == caller;
            if (isRepeated || !counts(call))
                continue;
            callers.push_back(caller);
            callees_[caller].push_back(call.callee);
        }
    }
}

std::vector<Index> CallGraph::nearestBelow(const CoroutineTest &test) const {
    return spread(callers_, test);
}

std::vector<Index> CallGraph::nearestAbove(const CoroutineTest &test) const {
    return spread(callees_, test);
}

bool CallGraph::recurses(Index coroutine) const {
    const std::vector<Index> leadsBack =
        nearestBelow([coroutine](Index other) { return other == coroutine; });
    return std::ranges::any_of(callees_[coroutine],
                               [&](Index callee) { return leadsBack[callee] != none; });
}

// Kosaraju's algorithm finds the cycles.
std::vector<Index> CallGraph::headsOfCycles() const {
    const auto count = static_cast<Index>(callees_.size());
    std::vector<Index> cycles(count, none);
    const std::vector<Index> order = postOrder(callees_);
    for (const Index root : std::views::reverse(order)) {
        for (std::vector<Index> pending{root}; !pending.empty();) {
            const Index index = pending.back();
            pending.pop_back();
            if (cycles[index] != none)
                continue;
            cycles[index] = root;
            pending.insert(pending.end(), callers_[index].begin(), callers_[index].end());
        }
    }
    std::vector<std::vector<Index>> entrances(count);
    for (Index index = 0; index < count; ++index)
        if (std::ranges::any_of(callers_[index],
                                [&](Index caller) { return cycles[caller] != cycles[index]; }))
            entrances[cycles[index]].push_back(index);
    std::vector<Index> heads(count);
    for (Index index = 0; index < count; ++index)
        heads[index] = entrances[cycles[index]].size() == 1 ? entrances[cycles[index]][0] : index;
    return heads;
}

} // namespace yieldc
