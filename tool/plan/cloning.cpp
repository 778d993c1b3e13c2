#include "plan/cloning.h"

namespace yieldc {
namespace {

std::optional<Obstacle> ownObstacle(const FileSummary &file, const FilePlan &plan, Index index) {
    const Summary &coroutine = file.coroutines[index];
    const Decision &decision = plan.decisions[index];
    if (coroutine.sight == Summary::Sight::Prototype)
        return Obstacle{coroutine.location, "has no body in sight; include its generated header"};
    if (!decision.stackless())
        return Obstacle{coroutine.location,
                        "runs on a stack, which the stackful engine can't copy"};
    for (const CallSummary &call : coroutine.calls)
        if (call.kind == CallSummary::Kind::Arm &&
            (decision.allocatedCallees.contains(call.callee) ||
             plan.decisions[call.callee].allocates))
            return Obstacle{call.location, "runs " + inQuotes(file.coroutines[call.callee].name) +
                                               " as an arm, which takes memory beyond its frame"};
    return coroutine.cloneObstacle;
}

} // namespace

void checkCloning(const FileSummary &file, const CallGraph &graph, FilePlan &plan,
                  Diagnostics &diagnostics) {
    const auto obstacleOf = [&](Index index) { return ownObstacle(file, plan, index); };
    const std::vector<Index> origins =
        graph.nearestBelow([&](Index index) { return obstacleOf(index).has_value(); });
    for (Index index = 0; index < origins.size(); ++index) {
        if (origins[index] == none)
            continue;
        Obstacle obstacle = *obstacleOf(origins[index]);
        if (origins[index] != index)
            obstacle.what = "calls " + inQuotes(file.coroutines[origins[index]].name) + ", which " +
                            obstacle.what;
        plan.decisions[index].cloneObstacle = std::move(obstacle);
    }
    for (const CloneUse &clone : file.clones) {
        if (const std::optional<Obstacle> &why = plan.decisions[clone.coroutine].cloneObstacle) {
            diagnostics.error(clone.location, inQuotes(file.coroutines[clone.coroutine].name) +
                                                  " can't be cloned safely: it " + why->what);
            diagnostics.note(why->location, "the cause is here");
        }
    }
}

} // namespace yieldc
