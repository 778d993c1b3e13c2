#include "plan/program_graph.h"

#include <algorithm>
#include <unordered_set>

namespace yieldc {
namespace {

std::string inFile(Index file, const std::string &name) {
    return isLocalKey(name) ? std::to_string(file) + name : name;
}

int weightOf(const FunctionFacts &facts) {
    return (facts.isCoroutine ? 4 : 0) + (facts.isDefined ? 2 : 0) +
           (facts.whyNoTwin.empty() ? 0 : 1);
}

} // namespace

bool ProgramGraph::Function::holds(bool FunctionFacts::*fact) const {
    return std::ranges::any_of(mentions, [=](const Mention &each) { return each.facts->*fact; });
}

ProgramGraph::ProgramGraph(std::span<const SearchedFile> files, Search search)
    : system_(placeIn(0, "<system>")), unseenCode_(placeIn(0, "<unseen code>")),
      bound_(placeIn(0, places::bound)) {
    for (Index file = 0; file < files.size(); ++file)
        addFunctions(file, *files[file].facts);
    for (Index file = 0; file < files.size(); ++file) {
        addCalls(file, *files[file].facts);
        for (const PointerFlow &flow : files[file].facts->flows)
            addFlow(placeIn(file, flow.from), placeIn(file, flow.to));
        // Without twins, a coroutine whose address goes astray is a callback.
        if (search != Search::TargetsOnly)
            for (const PointerFlow &cast : files[file].facts->casts)
                casts_[cast.from].insert(cast.to);
    }
    connectUnseenCode(search);
}

Index ProgramGraph::functionIn(Index file, const std::string &key) const {
    const auto found = functionIds_.find(inFile(file, key));
    return found == functionIds_.end() ? none : found->second;
}

Index ProgramGraph::placeIn(Index file, const std::string &name) {
    const auto [entry, isNew] = placeIds_.try_emplace(inFile(file, name), flows_.size());
    if (isNew) {
        flows_.emplace_back();
        sitesAt_.emplace_back();
        isOverlap_.push_back(name.starts_with(places::overlapPrefix));
    }
    return entry->second;
}

void ProgramGraph::addFlow(Index from, Index to) {
    flows_[from].push_back(to);
}

void ProgramGraph::addFunctions(Index file, const FileFacts &facts) {
    for (const FunctionFacts &own : facts.functions) {
        const auto [entry, isNew] =
            functionIds_.try_emplace(inFile(file, own.key), functions.size());
        if (isNew) {
            functions.emplace_back().name = nameInKey(own.key);
            addresses_.push_back(placeIn(file, places::addressOf(own.key)));
        }
        Function &function = functions[entry->second];
        function.mentions.push_back({file, &own});
        function.isDefined = function.isDefined || own.isDefined;
        if (isNew || weightOf(own) > weightOf(*function.facts))
            function.facts = &own;
    }
}

void ProgramGraph::addCalls(Index file, const FileFacts &facts) {
    // Stored facts may have been damaged, so a key need not be known.
    const auto note = [&](const std::vector<std::string> &keys, std::vector<Index> Function::*list,
                          Index user) {
        for (const std::string &key : keys)
            if (const Index named = functionIn(file, key); named != none)
                (functions[named].*list).push_back(user);
    };
    note(facts.takes, &Function::takers, none);
    for (const FunctionFacts &own : facts.functions) {
        const Index caller = functionIn(file, own.key);
        note(own.calls, &Function::callers, caller);
        note(own.certainCalls, &Function::certainCallers, caller);
        note(own.takes, &Function::takers, caller);
        for (const std::string &key : own.calls)
            if (const Index callee = functionIn(file, key); callee != none)
                functions[caller].callees.push_back(callee);
        for (const PointerCallFacts &call : own.pointerCalls) {
            const auto site = static_cast<Index>(sites.size());
            sites.push_back({caller, file, &call});
            functions[caller].sites.push_back(site);
            sitesByType_[call.type].push_back(site);
            for (const std::string &source : call.sources) {
                const Index place = placeIn(file, source);
                sitesAt_[place].push_back(site);
            }
        }
    }
}

void ProgramGraph::connectUnseenCode(Search search) {
    std::unordered_set<std::string> takenShapes;
    bool callsUnseenCode = false;
    for (const Function &function : functions) {
        if (!function.takers.empty())
            takenShapes.insert(function.facts->shape);
        if (function.isDefined)
            continue;
        const bool isOfSystem = function.holds(&FunctionFacts::isOfSystem);
        const Mention &first = function.mentions.front();
        addFlow(placeIn(first.file, places::givenTo(first.facts->key)),
                isOfSystem ? system_ : unseenCode_);
        callsUnseenCode = callsUnseenCode || (!isOfSystem && !function.callers.empty());
    }
    // A pointer that no known function fits must lead to one that is out of sight.
    for (const Site &site : sites)
        if (takenShapes.insert(site.facts->shape).second)
            addFlow(placeIn(0, places::givenTo(site.facts->shape)), unseenCode_);
    addFlow(placeIn(0, places::library), system_);
    if (callsUnseenCode)
        addFlow(placeIn(0, places::globals), unseenCode_);
    if (search != Search::Program)
        for (const char *seenOutside : {places::globals, places::exported})
            addFlow(placeIn(0, seenOutside), placeIn(0, places::imported));
}

ProgramGraph::Reach ProgramGraph::reachOf(Index function) const {
    const FunctionFacts &facts = *functions[function].facts;
    std::set<std::string> shapes{facts.shape};
    if (const auto cast = casts_.find(facts.shape); cast != casts_.end())
        shapes.insert(cast->second.begin(), cast->second.end());
    std::unordered_set<Index> seen{addresses_[function]};
    std::set<Index> found;
    std::vector<Index> pending{addresses_[function]};
    std::vector<Index> overlaps;
    const auto spread = [&](bool isPastOverlap) {
        while (!pending.empty()) {
            const Index place = pending.back();
            pending.pop_back();
            for (const Index site : sitesAt_[place])
                if (isPastOverlap ? sites[site].facts->type == facts.type
                                  : shapes.contains(sites[site].facts->shape))
                    found.insert(site);
            for (const Index next : flows_[place])
                if (seen.insert(next).second)
                    (isOverlap_[next] && !isPastOverlap ? overlaps : pending).push_back(next);
        }
    };
    spread(false);
    Reach reach{{}, seen.contains(system_), seen.contains(unseenCode_)};
    // What code out of sight was given, it may put anywhere. So may the save of another version.
    const bool mayBeAnywhere = reach.escapes() || seen.contains(bound_);
    pending = std::move(overlaps);
    spread(true);
    if (const auto alike = sitesByType_.find(facts.type);
        mayBeAnywhere && alike != sitesByType_.end())
        found.insert(alike->second.begin(), alike->second.end());
    reach.sites.assign(found.begin(), found.end());
    return reach;
}

} // namespace yieldc
