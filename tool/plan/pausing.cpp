#include "plan/pausing.h"

#include <algorithm>

namespace yieldc {

Pausing::Pausing(const ProgramGraph &graph, Search search)
    : graph(graph), functions(graph.functions.size()), targets(graph.sites.size()) {
    spreadNeeds(search);
    findTwins();
    findCleanups();
    findCertain();
}

bool Pausing::isResumable(Index function) const {
    return graph.functions[function].isCoroutine() || functions[function].isTwin;
}

bool Pausing::makesResumableCalls(Index function) const {
    const ProgramGraph::Function &own = graph.functions[function];
    return own.isCoroutine() || (functions[function].isTwin && own.facts->whyNoTwin.empty() &&
                                 !functions[function].handsOutCallback);
}

void Pausing::spreadNeeds(Search search) {
    std::vector<Index> queue;
    const auto raise = [&](Index index, Need need, Index cause) {
        const ProgramGraph::Function &function = graph.functions[index];
        OfFunction &own = functions[index];
        if (function.holds(&FunctionFacts::asksIfItCan))
            need = Need::Optional;
        if (need <= own.need || (search == Search::TargetsOnly && !function.isCoroutine()))
            return;
        if (own.need == Need::None) {
            own.cause = cause;
            own.reach = graph.reachOf(index);
            for (const Index site : own.reach.sites)
                if (!graph.sites[site].facts->isInCleanup)
                    targets[site].push_back(index);
        }
        own.need = need;
        queue.push_back(index);
    };
    for (Index index = 0; index < functions.size(); ++index)
        if (const ProgramGraph::Function &function = graph.functions[index];
            function.isCoroutine() || function.holds(&FunctionFacts::suspends) ||
            function.holds(&FunctionFacts::asksIfItCan))
            raise(index, Need::Firm, none);
    for (std::size_t taken = 0; taken != queue.size();) { // it grows meanwhile
        const Index index = queue[taken++];
        const OfFunction &own = functions[index];
        for (const Index caller : graph.functions[index].callers)
            raise(caller, own.need, index);
        for (const Index site : own.reach.sites)
            if (!graph.sites[site].facts->isInCleanup)
                raise(graph.sites[site].caller, own.need, index);
        if (own.need != Need::Firm || !own.reach.escapes())
            continue;
        // Code out of sight may call it, so whatever hands it out may pause in there.
        for (const Index taker : graph.functions[index].takers) {
            if (taker == none)
                continue;
            functions[taker].handsOutCallback = true;
            raise(taker, Need::Firm, index);
        }
    }
}

void Pausing::findTwins() {
    std::vector<Index> queue;
    for (Index index = 0; index < functions.size(); ++index)
        if (graph.functions[index].isCoroutine())
            queue.push_back(index);
    for (std::size_t taken = 0; taken != queue.size();) {
        const Index caller = queue[taken++];
        const auto visit = [&](Index callee) {
            OfFunction &own = functions[callee];
            if (own.need == Need::None || isResumable(callee))
                return;
            own.isTwin = true;
            own.caller = caller;
            if (makesResumableCalls(callee))
                queue.push_back(callee);
        };
        std::ranges::for_each(graph.functions[caller].callees, visit);
        for (const Index site : graph.functions[caller].sites)
            std::ranges::for_each(targets[site], visit);
    }
}

void Pausing::findCleanups() {
    std::vector<Index> pending;
    const auto visit = [&](Index index, Index cleanup) {
        OfFunction &own = functions[index];
        if (own.need == Need::None || own.cleanup != none || graph.functions[index].isCoroutine())
            return;
        own.cleanup = cleanup;
        pending.push_back(index);
    };
    for (Index index = 0; index < functions.size(); ++index)
        if (graph.functions[index].holds(&FunctionFacts::hasCleanup))
            visit(index, index);
    while (!pending.empty()) {
        const Index index = pending.back();
        pending.pop_back();
        for (const Index caller : graph.functions[index].callers)
            visit(caller, functions[index].cleanup);
        for (const Index site : functions[index].reach.sites)
            visit(graph.sites[site].caller, functions[index].cleanup);
    }
}

void Pausing::findCertain() {
    std::vector<Index> pending;
    const auto visit = [&](Index index) {
        if (functions[index].need != Need::Firm || functions[index].isCertain)
            return;
        functions[index].isCertain = true;
        pending.push_back(index);
    };
    for (Index index = 0; index < functions.size(); ++index)
        if (graph.functions[index].facts->alwaysSuspends)
            visit(index);
    while (!pending.empty()) {
        const Index index = pending.back();
        pending.pop_back();
        std::ranges::for_each(graph.functions[index].certainCallers, visit);
    }
}

std::string Pausing::pathOn(Index function) const {
    return pathFrom(
        graph, function, [this](Index each) { return functions[each].cause; }, Direction::Forwards);
}

std::string Pausing::pathThrough(Index twin) const {
    return pathFrom(
               graph, functions[twin].caller, [this](Index each) { return functions[each].caller; },
               Direction::Backwards) +
           " -> " + pathOn(twin);
}

std::string pathFrom(const ProgramGraph &graph, Index first,
                     const std::function<Index(Index)> &next, Direction direction) {
    constexpr std::size_t mostNames = 24;
    std::vector<std::string_view> names;
    Index last = first;
    bool isCut = false;
    for (Index each = first; each != none; each = next(each)) {
        last = each;
        isCut = names.size() == mostNames;
        if (!isCut)
            names.emplace_back(graph.functions[each].name);
    }
    if (isCut) {
        names.back() = "...";
        names.emplace_back(graph.functions[last].name);
    }
    if (direction == Direction::Backwards)
        std::ranges::reverse(names);
    std::string text;
    for (const std::string_view name : names)
        text.append(text.empty() ? "" : " -> ").append(name);
    return text;
}

} // namespace yieldc
