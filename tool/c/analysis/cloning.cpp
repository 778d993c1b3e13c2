#include "c/analysis/cloning.h"

#include "c/analysis/call_graph.h"

namespace yieldc {
namespace {

std::optional<Obstacle> ownObstacle(const Source &source, const Coroutine &coroutine,
                                    const Plan &plan) {
    if (coroutine.provided && !coroutine.provided->canClone)
        return Obstacle{coroutine.location, "is marked as unsafe to clone in its generated header"};
    if (coroutine.provided)
        return std::nullopt;
    if (!coroutine.body)
        return Obstacle{coroutine.location, "has no body in sight; include its generated header"};
    if (!plan.stackless())
        return Obstacle{coroutine.location, "runs on the stackful engine"};
    const Body &body = *coroutine.body;
    for (const Suspension &suspension : plan.suspensions)
        if (suspension.pendingCleanup != none)
            return Obstacle{source.tokens[body.cleanups[suspension.pendingCleanup].token].location,
                            "suspends with a cleanup pending, which both copies would run"};
    for (Index id = 0; id < body.variables.size(); ++id) {
        const Storage &storage = plan.storage[id];
        const Index token = storage.exposed ? storage.escapesAt : storage.lentAt;
        if (token != none)
            return Obstacle{
                source.tokens[token].location,
                "may hold the address of " + inQuotes(body.variables[id].name) +
                    " while suspended, and a copy would point into the original; use an "
                    "index or a value instead"};
    }
    return std::nullopt;
}

} // namespace

void checkCloning(const Program &program, Plans &plans, Diagnostics &diagnostics) {
    std::vector<Index> unsafe;
    for (Index index = 0; index < plans.size(); ++index) {
        plans[index].cloneObstacle =
            ownObstacle(program.source, program.coroutines[index], plans[index]);
        if (plans[index].cloneObstacle)
            unsafe.push_back(index);
    }
    const std::vector<Index> origins = reachesOneOf(program, unsafe);
    for (Index index = 0; index < plans.size(); ++index) {
        if (const Index origin = origins[index]; origin != none && origin != index) {
            const Obstacle &cause = *plans[origin].cloneObstacle;
            plans[index].cloneObstacle = {cause.location,
                                          "calls " + inQuotes(program.coroutines[origin].name) +
                                              ", which " + cause.what};
        }
    }
    for (const Use &use : program.uses) {
        const std::optional<Obstacle> &obstacle = plans[use.coroutine].cloneObstacle;
        if (use.form != Form::Clone || !obstacle)
            continue;
        diagnostics.error(use.location, inQuotes(program.coroutines[use.coroutine].name) +
                                            " can't be cloned: it " + obstacle->what);
        diagnostics.note(obstacle->location, "the cause is here");
    }
}

} // namespace yieldc
