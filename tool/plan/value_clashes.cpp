#include "plan/value_clashes.h"

#include "model/diagnostic.h"

#include <algorithm>
#include <map>
#include <set>

namespace yieldc {
namespace {

bool fits(const std::string &caller, const std::string &callee) {
    return callee.empty() || callee == caller;
}

// The coroutines that those of one pair of types reach through twins.
class ReachedCoroutines {
public:
    struct Reached {
        Index coroutine = 0;
        Index caller = 0;
        bool isDirect = false; // no pointer lies on the way
    };

    ReachedCoroutines(const Pausing &pausing, const std::vector<Index> &roots)
        : pausing_(pausing), graph_(pausing.graph), queue_(roots) {
        for (std::size_t taken = 0; taken != queue_.size();)
            followCalls(queue_[taken++], /*isDirect=*/true);
        const std::size_t direct = queue_.size();
        for (std::size_t taken = 0; taken != queue_.size(); ++taken) {
            const Index caller = queue_[taken];
            if (taken >= direct)
                followCalls(caller, /*isDirect=*/false);
            for (const Index site : graph_.functions[caller].sites)
                for (const Index target : pausing.targets[site])
                    visit({target, caller, false});
        }
    }

    [[nodiscard]] Index rootOf(const Reached &reached) const {
        Index root = reached.caller;
        while (callerOf(root) != none)
            root = callerOf(root);
        return root;
    }

    [[nodiscard]] std::string pathTo(const Reached &reached) const {
        return pathFrom(
                   graph_, reached.caller, [this](Index each) { return callerOf(each); },
                   Direction::Backwards) +
               " -> " + graph_.functions[reached.coroutine].name;
    }

    std::vector<Reached> all;

private:
    [[nodiscard]] Index callerOf(Index twin) const {
        const auto found = callers_.find(twin);
        return found == callers_.end() ? none : found->second;
    }

    void followCalls(Index caller, bool isDirect) {
        for (const Index callee : graph_.functions[caller].callees)
            visit({callee, caller, isDirect});
    }

    void visit(const Reached &reached) {
        if (graph_.functions[reached.coroutine].isCoroutine())
            all.push_back(reached);
        else if (pausing_.functions[reached.coroutine].need != Pausing::Need::None &&
                 callers_.try_emplace(reached.coroutine, reached.caller).second)
            queue_.push_back(reached.coroutine);
    }

    const Pausing &pausing_;
    const ProgramGraph &graph_;
    std::vector<Index> queue_;
    std::unordered_map<Index, Index> callers_; // of the ordinary functions on the way
};

CallProblem describeClash(const ProgramGraph &graph, const ReachedCoroutines &reached,
                          const ReachedCoroutines::Reached &clash) {
    const ProgramGraph::Function &root = graph.functions[reached.rootOf(clash)];
    const ProgramGraph::Function &callee = graph.functions[clash.coroutine];
    const bool isYielded = !fits(root.facts->yielded, callee.facts->yielded);
    const auto type = isYielded ? &FunctionFacts::yielded : &FunctionFacts::received;
    const auto passing = [&](const ProgramGraph::Function &function) {
        const std::string &name = function.facts->*type;
        return (isYielded ? " yields " : " receives ") +
               (name.empty() ? "nothing" : inQuotes(name));
    };
    CallProblem problem{root.facts->key,
                        inQuotes(root.name) + passing(root) + " but leads to " +
                            inQuotes(callee.name) + ", which" + passing(callee) +
                            "; give both the same " + (isYielded ? "YC_GENERATOR" : "YC_RECEIVER") +
                            " annotation, or drive one with a frame of its own",
                        {"this path" + passing(callee) + ": " + reached.pathTo(clash)}};
    const auto other = std::ranges::find_if(reached.all, [&](const auto &each) {
        const std::string &name = graph.functions[each.coroutine].facts->*type;
        return !name.empty() && name != callee.facts->*type;
    });
    problem.notes.push_back(other == reached.all.end()
                                ? "and this one" + passing(root) + ": " + root.name
                                : "and this one" + passing(graph.functions[other->coroutine]) +
                                      ": " + reached.pathTo(*other));
    return problem;
}

// The reader checks a call whose callee is annotated in the caller's own file.
bool isCheckedByReader(const ProgramGraph &graph, const ReachedCoroutines::Reached &call) {
    const ProgramGraph::Function &caller = graph.functions[call.caller];
    const auto isBesideCaller = [&](const ProgramGraph::Mention &callee) {
        return callee.facts->isCoroutine &&
               std::ranges::any_of(caller.mentions, [&](const ProgramGraph::Mention &own) {
                   return own.facts->isDefined && own.file == callee.file;
               });
    };
    return call.isDirect && caller.isCoroutine() &&
           std::ranges::any_of(graph.functions[call.coroutine].mentions, isBesideCaller);
}

} // namespace

bool passesValuesOn(const FunctionFacts &caller, const FunctionFacts &callee) {
    return fits(caller.yielded, callee.yielded) && fits(caller.received, callee.received);
}

ValueClashes findValueClashes(const Pausing &pausing) {
    const ProgramGraph &graph = pausing.graph;
    std::map<std::pair<std::string, std::string>, std::vector<Index>> groups;
    for (Index index = 0; index < graph.functions.size(); ++index)
        if (const ProgramGraph::Function &each = graph.functions[index];
            each.isCoroutine() && each.isDefined)
            groups[{each.facts->yielded, each.facts->received}].push_back(index);

    ValueClashes clashes{std::vector<bool>(graph.functions.size()), {}};
    std::set<Index> served; // by a coroutine that fits, through a twin or a pointer
    std::map<Index, std::pair<Index, CallProblem>> suspects;
    for (const auto &[types, roots] : groups) {
        const ReachedCoroutines reached(pausing, roots);
        std::set<Index> reported;
        for (const ReachedCoroutines::Reached &each : reached.all) {
            if (passesValuesOn(*graph.functions[roots[0]].facts,
                               *graph.functions[each.coroutine].facts)) {
                if (!each.isDirect)
                    served.insert(each.coroutine);
                continue;
            }
            if (!graph.functions[each.caller].isCoroutine())
                clashes.isChecked[each.coroutine] = true;
            if (isCheckedByReader(graph, each) || !reported.insert(each.coroutine).second)
                continue;
            std::pair error{reached.rootOf(each), describeClash(graph, reached, each)};
            if (each.isDirect)
                clashes.errors.push_back(std::move(error));
            else
                suspects.try_emplace(each.coroutine, std::move(error));
        }
    }
    for (auto &[coroutine, error] : suspects)
        if (!served.contains(coroutine))
            clashes.errors.push_back(std::move(error));
    return clashes;
}

} // namespace yieldc
