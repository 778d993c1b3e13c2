#include "c/analysis/engines.h"

#include "c/analysis/call_graph.h"

namespace yieldc {
namespace {

using Obstacles = std::vector<std::optional<Obstacle>>;

std::optional<Obstacle> ownObstacle(const Program &program, const Body &body, const Plan &plan) {
    if (!body.obstacles.empty())
        return body.obstacles[0];
    for (const Suspension &call : plan.suspensions)
        if (call.callee != none && program.coroutines[call.callee].variadic)
            return Obstacle{program.source.tokens[call.token].location,
                            "calls the variadic " + inQuotes(program.coroutines[call.callee].name)};
    for (Index id = 0; id < body.variables.size(); ++id) {
        const Variable &variable = body.variables[id];
        const std::string &obstacle = body.types[variable.type].needs.obstacle;
        if (plan.storage[id].home != Home::Local && !obstacle.empty())
            return Obstacle{variable.location, "keeps " + inQuotes(variable.name) +
                                                   " across a suspension, which " + obstacle};
    }
    return std::nullopt;
}

void findCallbackObstacles(const Program &program, Obstacles &obstacles, Diagnostics &diagnostics) {
    std::vector<Index> involved;
    for (const Use &use : program.uses) {
        if (use.form != Form::Address)
            continue;
        const std::string callback = inQuotes(program.coroutines[use.coroutine].name);
        involved.push_back(use.coroutine);
        if (use.user == none) {
            diagnostics.warning(use.location,
                                "the address of the coroutine " + callback +
                                    " is taken outside a coroutine; a call through this pointer "
                                    "aborts unless a stackful coroutine is running");
            continue;
        }
        involved.push_back(use.user);
        if (!obstacles[use.user])
            obstacles[use.user] = {use.location,
                                   "takes the address of " + callback + " as a callback"};
    }
    // A callback suspends the whole fiber, behind the back of any state machine in between.
    if (involved.empty())
        return;
    std::vector<Index> mayCallBack;
    for (Index index = 0; index < obstacles.size(); ++index) {
        const Coroutine &coroutine = program.coroutines[index];
        if (obstacles[index] || coroutine.request == EngineRequest::Stackful ||
            coroutine.request == EngineRequest::SharedStack)
            involved.push_back(index); // the pointer may have been stored
        if (!coroutine.body || coroutine.body->callsOrdinaryCode)
            mayCallBack.push_back(index);
    }
    const std::vector<Index> onFiber = reachedFromOneOf(program, involved);
    const std::vector<Index> aboveCallback = reachesOneOf(program, mayCallBack);
    for (const Index index : definedCoroutines(program)) {
        const Body &body = *program.coroutines[index].body;
        if (onFiber[index] == none || aboveCallback[index] == none || obstacles[index])
            continue;
        if (!body.cleanups.empty())
            obstacles[index] = {program.source.tokens[body.cleanups[0].token].location,
                                "has a cleanup that may be pending while a callback suspends"};
        else if (reachedFromOneOf(program, body.callees)[index] != none)
            obstacles[index] = {
                program.coroutines[index].location,
                "recurses, and may hold allocated frames while a callback suspends"};
    }
}

std::string requestedReason(EngineRequest request, EnginePolicy policy) {
    if (request == EngineRequest::Stackful)
        return "YC_STACKFUL asks for it";
    if (request == EngineRequest::SharedStack)
        return "YC_SHARED_STACK asks for it";
    return request == EngineRequest::Any && policy == EnginePolicy::Stackful
               ? "--engine=stackful asks for it"
               : "";
}

void reportFallback(const Coroutine &coroutine, const Obstacle &obstacle, EnginePolicy policy,
                    Diagnostics &diagnostics) {
    const std::string problem = inQuotes(coroutine.name) + " can't be lowered: it " + obstacle.what;
    if (coroutine.request == EngineRequest::Stackless) {
        diagnostics.error(obstacle.location, problem + "; avoid that, or remove YC_STACKLESS");
    } else if (policy == EnginePolicy::Stackless) {
        diagnostics.error(obstacle.location, problem + "; avoid that, or add YC_STACKFUL");
    } else {
        diagnostics.warning(coroutine.location,
                            inQuotes(coroutine.name) + " runs on the stackful engine: it " +
                                obstacle.what + "; add YC_STACKFUL to accept that");
        if (obstacle.location != coroutine.location)
            diagnostics.note(obstacle.location, "the cause is here");
    }
}

} // namespace

void chooseEngines(const Program &program, EnginePolicy policy, Plans &plans,
                   Diagnostics &diagnostics) {
    const std::vector<Index> defined = definedCoroutines(program);
    Obstacles obstacles(plans.size());
    for (const Index index : defined)
        obstacles[index] = ownObstacle(program, *program.coroutines[index].body, plans[index]);
    findCallbackObstacles(program, obstacles, diagnostics);
    for (const Index index : defined) {
        const Coroutine &coroutine = program.coroutines[index];
        Plan &plan = plans[index];
        plan.reason = requestedReason(coroutine.request, policy);
        if (plan.reason.empty() && obstacles[index]) {
            plan.reason = "it " + obstacles[index]->what;
            reportFallback(coroutine, *obstacles[index], policy, diagnostics);
        }
        if (plan.reason.empty())
            plan.reason = "nothing in it needs a stack";
        else
            plan.engine = Engine::SharedStack;
    }
}

} // namespace yieldc
