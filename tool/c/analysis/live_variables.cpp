#include "c/analysis/live_variables.h"

#include "c/analysis/flow.h"

#include <functional>

namespace yieldc {
namespace {

std::set<Index> variablesOfCleanup(const Body &body, const Cleanup &cleanup) {
    const auto isInside = [&](Index token) { return cleanup.statements.contains(token); };
    std::set<Index> variables;
    for (Index id = 0; id < body.variables.size(); ++id)
        if (id == cleanup.variable || std::ranges::any_of(body.variables[id].mentions, isInside))
            variables.insert(id);
    for (const UnseenAccess &access : body.unseenAccesses)
        if (isInside(access.token))
            variables.insert(access.variable);
    return variables;
}

class LivenessFinder {
public:
    LivenessFinder(const Body &body, const Plan &plan) : body_(body), plan_(plan) {
        for (const Cleanup &cleanup : body.cleanups)
            usedByCleanup_.push_back(variablesOfCleanup(body, cleanup));
        // The plan's own flow has no events for what cleanups do.
        Body copy = body;
        addCleanupAccesses(copy.root);
        std::vector<Suspension> suspensions = plan.suspensions;
        flow_ = buildFlow(copy, suspensions);
        for (Index event = 0; event < flow_.events.size(); ++event)
            if (flow_.events[event].kind == Event::Kind::Suspend)
                suspensionEvents_.push_back(event);
    }

    std::vector<std::vector<LiveVariable>> find(const std::vector<std::string> &names) {
        std::vector<std::vector<LiveVariable>> live(plan_.suspensions.size());
        std::map<std::string, std::vector<Index>> byName;
        for (Index id = 0; id < body_.variables.size(); ++id) {
            if (hasUsersName(body_.variables[id]))
                byName[names[id]].push_back(id);
            if (plan_.storage[id].home != Home::Local)
                addWhereLive(id, live);
        }
        for (const Index event : suspensionEvents_)
            for (LiveVariable &variable : live[flow_.events[event].id])
                countNamesakes(variable, byName[names[variable.id]], event);
        return live;
    }

private:
    using Events = std::vector<bool>;

    void addCleanupAccesses(Node &node) const {
        for (Node &child : node.children)
            addCleanupAccesses(child);
        if (node.kind != Kind::Defer)
            return;
        for (const Index id : usedByCleanup_[node.id]) {
            Node &access = node.children.emplace_back();
            access.kind = Kind::Access;
            access.id = id;
            access.access = Access::Modify;
        }
    }

    [[nodiscard]] Interval scopeOf(Index id) const {
        return flow_.scopes[body_.variables[id].scope];
    }

    [[nodiscard]] std::vector<Index> eventsOf(Index id,
                                              std::initializer_list<Event::Kind> kinds) const {
        std::vector<Index> found;
        for (const Index event : flow_.byVariable[id])
            if (std::ranges::find(kinds, flow_.events[event].kind) != kinds.end())
                found.push_back(event);
        return found;
    }

    [[nodiscard]] Events spread(std::vector<Index> pending, std::vector<Index> Event::*direction,
                                const std::function<bool(Index)> &passes) const {
        Events reached(flow_.events.size());
        for (const Index event : pending)
            reached[event] = true;
        while (!pending.empty()) {
            const Event &event = flow_.events[pending.back()];
            pending.pop_back();
            for (const Index next : event.*direction) {
                if (!reached[next] && passes(next)) {
                    reached[next] = true;
                    pending.push_back(next);
                }
            }
        }
        return reached;
    }

    // The events before which it has a value that may be read.
    [[nodiscard]] Events whereNeeded(Index id) const {
        using enum Event::Kind;
        const Interval scope = scopeOf(id);
        const Events live =
            spread(eventsOf(id, {Read, Modify, Lend, Escape}), &Event::before, [&](Index event) {
                const Event &each = flow_.events[event];
                return scope.contains(event) &&
                       (each.id != id || (each.kind != Write && each.kind != Declare));
            });
        std::vector<Index> changes = eventsOf(id, {Write, Modify, Lend, Escape});
        if (body_.variables[id].origin == Variable::Origin::Parameter)
            changes.push_back(0);
        return spread(changes, &Event::after, [&](Index event) { return live[event]; });
    }

    [[nodiscard]] bool isUsedByPendingCleanup(Index id, Index suspension) const {
        for (Index cleanup = plan_.suspensions[suspension].pendingCleanup; cleanup != none;
             cleanup = plan_.outerCleanup[cleanup])
            if (usedByCleanup_[cleanup].contains(id))
                return true;
        return false;
    }

    [[nodiscard]] bool isDeclaredAt(Index id, Index event) const {
        const std::vector<Index> &own = flow_.byVariable[id];
        return scopeOf(id).contains(event) &&
               (body_.variables[id].origin != Variable::Origin::Local || own.empty() ||
                own[0] < event);
    }

    void addWhereLive(Index id, std::vector<std::vector<LiveVariable>> &live) const {
        const Variable &variable = body_.variables[id];
        const Interval scope = scopeOf(id);
        const Events needed = whereNeeded(id);
        const Events exposed = spread(eventsOf(id, {Event::Kind::Escape}), &Event::after,
                                      [&](Index event) { return scope.contains(event); });
        const Events skipped = spread({scope.first}, &Event::after, [&](Index event) {
            const Event &each = flow_.events[event];
            return scope.contains(event) && variable.origin != Variable::Origin::Parameter &&
                   (each.id != id ||
                    (each.kind != Event::Kind::Declare && each.kind != Event::Kind::Write));
        });
        // Nothing is known of the uses of these, so they count wherever they are in scope.
        const bool isUnseen = variable.pinned || (variable.origin != Variable::Origin::Parameter &&
                                                  flow_.byVariable[id].empty());
        for (const Index event : suspensionEvents_) {
            const Index suspension = flow_.events[event].id;
            const bool isNamed = needed[event] || isUsedByPendingCleanup(id, suspension) ||
                                 (isUnseen && isDeclaredAt(id, event));
            if (isNamed || exposed[event])
                live[suspension].push_back({id, !isNamed, skipped[event]});
        }
    }

    void countNamesakes(LiveVariable &variable, const std::vector<Index> &ids, Index event) const {
        variable.namesakes = 0;
        for (const Index id : ids) {
            if (id == variable.id)
                variable.position = variable.namesakes;
            variable.namesakes += id == variable.id || isDeclaredAt(id, event) ? 1 : 0;
        }
    }

    const Body &body_;
    const Plan &plan_;
    std::vector<std::set<Index>> usedByCleanup_;
    Flow flow_;
    std::vector<Index> suspensionEvents_;
};

} // namespace

std::vector<std::vector<LiveVariable>> findLiveVariables(const Body &body, const Plan &plan,
                                                         const std::vector<std::string> &names) {
    return LivenessFinder(body, plan).find(names);
}

} // namespace yieldc
