#include "c/emit/debug_map.h"

#include "c/emit/races.h"
#include "text/literal.h"

#include <algorithm>
#include <map>
#include <set>

namespace yieldc {
namespace {

bool isUsers(const Variable &variable) {
    return variable.origin == Variable::Origin::Parameter ||
           variable.origin == Variable::Origin::Local;
}

// " name=field", for a variable of the user's that has a field.
std::string itemOf(const Body &body, const Plan &plan, Index id) {
    const Index field = plan.storage[id].field;
    if (!isUsers(body.variables[id]) || field == none)
        return {};
    return " " + body.variables[id].name + "=" + plan.frame.fields[field].path;
}

std::string describeStart(const Source &source, const Body &body, const Plan &plan) {
    std::string text = "0 " + std::to_string(source.lineOf(body.definition.begin));
    for (Index id = 0; id < body.variables.size(); ++id) {
        if (plan.storage[id].passedIn)
            text += itemOf(body, plan, id);
    }
    return text;
}

std::string describeStop(const Subject &subject, const Suspension &stop) {
    const Source &source = subject.program.source;
    const Body &body = subject.body();
    const Plan &plan = subject.plan();
    std::string text = std::to_string(stop.state) + " " + std::to_string(source.lineOf(stop.token));
    for (const Index id : std::set(stop.restores.begin(), stop.restores.end()))
        text += itemOf(body, plan, id);
    if (stop.calleeField != none)
        text += " >" + plan.frame.fields[stop.calleeField].path;
    if (stop.calleeField != none && isOpaque(subject.plans[stop.callee]))
        text += ":" + subject.symbols.frameTag(stop.callee);
    if (plan.jumps != none)
        text += " ^" + plan.frame.fields[plan.storage[plan.jumps].field].path;
    if (stop.race != none)
        text += debugItems(subject, plan.races[stop.race]);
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

// A variable that lives only in the frame has no debug information to give its name and scope. It
// stands once, with the run of stops that hold it, which keeps the map linear in size.
std::string describeResidents(const Source &source, const Body &body, const Plan &plan,
                              const std::vector<Index> &stopEvents) {
    const std::map<Index, Range> scopes = scopesOf(body.root);
    const auto position = [&](auto stop) { return std::to_string(stop - stopEvents.begin() + 1); };
    std::string text;
    for (Index id = 0; id < body.variables.size(); ++id) {
        const Storage &storage = plan.storage[id];
        const std::string item = itemOf(body, plan, id);
        if (storage.home != Home::Frame || item.empty())
            continue;
        const auto scope = scopes.find(body.variables[id].scope);
        const Range range = scope == scopes.end() ? body.definition : scope->second;
        text += "; @" + item + " " + std::to_string(source.lineOf(range.begin)) + " " +
                std::to_string(source.lineOf(range.end - 1)) + " " +
                position(std::ranges::lower_bound(stopEvents, storage.interval.first)) + " " +
                position(std::ranges::upper_bound(stopEvents, storage.interval.last));
    }
    return text;
}

} // namespace

std::string debugMap(const Subject &subject) {
    const Source &source = subject.program.source;
    const Coroutine &coroutine = subject.coroutine();
    const Plan &plan = subject.plan();
    if (!plan.stackless())
        return {};
    const Body &body = *coroutine.body;
    std::string map = describeStart(source, body, plan);
    std::vector<Index> stopEvents;
    for (Index index = 0; index < plan.flow.events.size(); ++index) {
        const Event &event = plan.flow.events[index];
        if (event.kind != Event::Kind::Suspend)
            continue;
        map += "; " + describeStop(subject, plan.suspensions[event.id]);
        stopEvents.push_back(index);
    }
    map += describeResidents(source, body, plan, stopEvents);
    return "YC_DEBUG_MAP(yc_map_" + coroutine.stem() + ", " + stringLiteral(map) + ")\n";
}

} // namespace yieldc
