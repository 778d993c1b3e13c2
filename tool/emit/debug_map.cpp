#include "emit/debug_map.h"

#include "text/literal.h"

#include <algorithm>
#include <map>

namespace yieldc {
namespace {

bool isUsers(const Variable &variable) {
    return variable.origin == Variable::Origin::Parameter ||
           variable.origin == Variable::Origin::Local;
}

// " name=field" for each of the user's variables that has a field and passes the test.
template <class Test> std::string variablesWhere(const Body &body, const Plan &plan, Test isHeld) {
    std::string text;
    for (Index id = 0; id < body.variables.size(); ++id) {
        const Variable &variable = body.variables[id];
        if (isUsers(variable) && plan.storage[id].field != none && isHeld(id))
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

// The tokens of each scope but the function's own.
std::map<Index, Range> scopesOf(const Node &root) {
    std::map<Index, Range> scopes;
    for (std::vector<const Node *> pending{&root}; !pending.empty();) {
        const Node &node = *pending.back();
        pending.pop_back();
        const bool opens =
            node.kind == Kind::Block || node.kind == Kind::For || node.kind == Kind::Braces;
        if (opens && node.id != none && !node.range.empty())
            scopes.emplace(node.id, node.range);
        for (const Node &child : node.children)
            pending.push_back(&child);
    }
    return scopes;
}

// A variable that lives only in the frame has no debug information to give its name and scope.
std::string describeResidents(const Source &source, const Body &body, const Plan &plan) {
    const std::map<Index, Range> scopes = scopesOf(body.root);
    std::string text;
    for (Index id = 0; id < body.variables.size(); ++id) {
        const Variable &variable = body.variables[id];
        const Storage &storage = plan.storage[id];
        if (!isUsers(variable) || storage.home != Home::Frame || storage.field == none)
            continue;
        const auto scope = scopes.find(variable.scope);
        const Range range = scope == scopes.end() ? body.definition : scope->second;
        text += "; @" + std::to_string(source.lineOf(range.begin)) + " " +
                std::to_string(source.lineOf(range.end - 1)) + " " + variable.name + "=" +
                plan.frame.fields[storage.field].path;
    }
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
    map += describeResidents(source, body, plan);
    return "YC_DEBUG_MAP(yc_map_" + coroutine.name + ", " + stringLiteral(map) + ")\n";
}

} // namespace yieldc
