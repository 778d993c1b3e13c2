#include "emit/debug_map.h"

#include "text/literal.h"

namespace yieldc {
namespace {

// " name=field" for each of the user's variables that has a field and passes the test.
template <class Test> std::string variablesWhere(const Body &body, const Plan &plan, Test isHeld) {
    std::string text;
    for (Index id = 0; id < body.variables.size(); ++id) {
        const Variable &variable = body.variables[id];
        const bool isUsers = variable.origin == Variable::Origin::Parameter ||
                             variable.origin == Variable::Origin::Local;
        if (isUsers && plan.storage[id].field != none && isHeld(id))
            text += " " + variable.name + "=" + plan.frame.fields[plan.storage[id].field].path;
    }
    return text;
}

std::string describeStop(const Source &source, const Body &body, const Plan &plan, Index event) {
    const Suspension &stop = plan.suspensions[plan.flow.events[event].id];
    std::string text = std::to_string(stop.state) + " " + std::to_string(source.lineOf(stop.token));
    text += variablesWhere(body, plan, [&](Index id) {
        return plan.storage[id].home == Home::Frame
                   ? plan.storage[id].interval.contains(event)
                   : std::ranges::find(stop.restores, id) != stop.restores.end();
    });
    if (stop.calleeField != none)
        text += " >" + plan.frame.fields[stop.calleeField].path;
    return text;
}

} // namespace

std::string debugMap(const Source &source, const Coroutine &coroutine, const Plan &plan) {
    if (!plan.stackless())
        return {};
    const Body &body = *coroutine.body;
    std::string map =
        "0 " + std::to_string(source.lineOf(body.definition.begin)) +
        variablesWhere(body, plan, [&](Index id) { return plan.storage[id].passedIn; });
    for (Index event = 0; event < plan.flow.events.size(); ++event) {
        if (plan.flow.events[event].kind == Event::Kind::Suspend)
            map += "; " + describeStop(source, body, plan, event);
    }
    return "YC_DEBUG_MAP(yc_map_" + coroutine.name + ", " + stringLiteral(map) + ")\n";
}

} // namespace yieldc
