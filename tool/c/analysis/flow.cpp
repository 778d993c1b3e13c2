// Walks a spilled body in the order of its text, and adds an Event for each access and suspension.
// `here_` holds the events that control may have just left. A branch copies it, and a join merges
// it:
//
//     if (n)            Read n -> Join -+-> Write x -> Suspend -+-> Join -> Read x
//         x = 1, yield;                 +-----------------------+
//     use(x);
#include "c/analysis/flow.h"

#include "c/analysis/unseen_accesses.h"

#include <utility>

namespace yieldc {
namespace {

using Frontier = std::vector<Index>; // the events that control may have come from

Event::Kind eventFor(Access access) {
    switch (access) {
    case Access::Read:
        return Event::Kind::Read;
    case Access::Write:
        return Event::Kind::Write;
    case Access::Modify:
        return Event::Kind::Modify;
    case Access::Lend:
        return Event::Kind::Lend;
    case Access::Escape:
        break;
    }
    return Event::Kind::Escape;
}

bool isEvaluatedWhole(Kind kind) {
    return kind == Kind::Expression || kind == Kind::Assign || kind == Kind::Declarator ||
           kind == Kind::Suspend || kind == Kind::Literal || kind == Kind::Temporary ||
           kind == Kind::StartArm;
}

class FlowBuilder {
public:
    FlowBuilder(const Body &body, const std::vector<Suspension> &suspensions)
        : body_(body), suspensions_(suspensions), labels_(body.labelCount, none) {
        flow_.byVariable.resize(body.variables.size());
        flow_.scopes.resize(body.scopeCount);
        flow_.suspensions.resize(suspensions.size());
    }

    Flow build() {
        join();
        visit(body_.root);
        merge(finishes_);
        const Index exit = join();
        flow_.scopes[0] = {0, exit};
        flow_.result.cover(exit);
        for (const auto &[from, label] : jumps_)
            connect(from, labels_[label]);
        return std::move(flow_);
    }

private:
    struct Exits {
        Frontier breaks, continues;
    };
    struct Dispatch {
        Index event = none;
        bool hasDefault = false;
    };

    [[nodiscard]] Index next() const { return flow_.events.size(); }

    void connect(Index from, Index to) {
        flow_.events[from].after.push_back(to);
        flow_.events[to].before.push_back(from);
    }

    Index add(Event::Kind kind, Index id, Index token) {
        const Index event = next();
        flow_.events.push_back({kind, id, token, std::min(expressionStart_, event), {}, {}});
        for (const Index from : std::exchange(here_, {event}))
            connect(from, event);
        if (kind != Event::Kind::Join && kind != Event::Kind::Suspend)
            flow_.byVariable[id].push_back(event);
        if (kind == Event::Kind::Lend)
            lent_.push_back(event);
        return event;
    }

    Index join() { return add(Event::Kind::Join, none, 0); }

    void merge(const Frontier &other) { here_.insert(here_.end(), other.begin(), other.end()); }

    void leaveTo(Frontier &target) {
        target.insert(target.end(), here_.begin(), here_.end());
        here_.clear();
    }

    void visitChildren(const Node &node) {
        for (const Node &child : node.children)
            visit(child);
    }

    // A lent address is in use until the operation is over.
    void endLoans() {
        for (const Index loan : std::exchange(lent_, {}))
            add(Event::Kind::Modify, flow_.events[loan].id, flow_.events[loan].token);
    }

    // Goes on where the condition holds, and gives the frontier where it does not.
    Frontier test(const Node &condition) {
        if (condition.kind == Kind::Take) {
            Frontier other{join()};
            visitChildren(condition);
            endLoans();
            return condition.negated ? std::exchange(here_, other) : other;
        }
        visit(condition);
        if (condition.kind == Kind::Absent || condition.truth == Truth::True)
            return {};
        const Index decision = join();
        if (condition.truth == Truth::False)
            here_.clear();
        return {decision};
    }

    void visit(const Node &node) {
        const bool opensScope =
            (node.kind == Kind::Block || node.kind == Kind::Braces || node.kind == Kind::For) &&
            node.id != none;
        if (opensScope)
            flow_.scopes[node.id].cover(join());
        const Index outer = expressionStart_;
        if (isEvaluatedWhole(node.kind))
            expressionStart_ = std::min(outer, next());
        for (const UnseenAccess &unseen : unseenAccessesAt(node, body_))
            add(eventFor(unseen.access), unseen.variable, unseen.token);
        markReleases(node);
        if (!visitAccess(node) && !visitJump(node))
            visitStructure(node);
        expressionStart_ = outer;
        if (opensScope)
            flow_.scopes[node.id].cover(join());
    }

    // A call has no event of its own, so one that matters to a setjmp gets a Join with its token.
    void markReleases(const Node &node) {
        for (const Index token : body_.bufferReleases) {
            const auto holds = [token](const Node &each) { return each.range.contains(token); };
            if (holds(node) && (node.kind == Kind::Suspend || node.kind == Kind::Expression) &&
                std::ranges::none_of(node.children, holds))
                add(Event::Kind::Join, none, token);
        }
    }

    bool visitAccess(const Node &node) {
        const Index token = node.range.begin;
        switch (node.kind) {
        case Kind::Access:
            add(eventFor(node.access), node.id, token);
            return true;
        case Kind::Literal:
        case Kind::Temporary:
        case Kind::Assign:
            visitChildren(node);
            add(Event::Kind::Write, node.id, token);
            if (node.kind != Kind::Assign)
                add(eventFor(node.access), node.id, token);
            return true;
        case Kind::Declarator:
            if (node.id != none)
                add(Event::Kind::Declare, node.id, token);
            visitChildren(node);
            if (node.id != none && node.children.back().kind != Kind::Absent)
                add(Event::Kind::Write, node.id, token);
            return true;
        case Kind::Take:
            merge(test(node));
            return true;
        case Kind::Suspend:
            visitSuspension(node);
            return true;
        default:
            return false;
        }
    }

    void visitSuspension(const Node &node) {
        const Suspension &suspension = suspensions_[node.id];
        Interval &interval = flow_.suspensions[node.id];
        interval.cover(next());
        visitChildren(node);
        add(Event::Kind::Suspend, node.id, suspension.token);
        if (suspension.kind == Suspension::Kind::Call || suspension.race != none)
            endLoans();
        if (suspension.resultVariable != none)
            add(Event::Kind::Write, suspension.resultVariable, suspension.token);
        interval.cover(next() - 1);
    }

    bool visitJump(const Node &node) {
        switch (node.kind) {
        case Kind::Label:
            labels_[node.id] = join();
            visitChildren(node);
            return true;
        case Kind::Case:
        case Kind::Default:
            here_.push_back(dispatch_.event);
            dispatch_.hasDefault = dispatch_.hasDefault || node.kind == Kind::Default;
            join();
            visitChildren(node);
            return true;
        case Kind::Goto:
            jumps_.emplace_back(join(), node.id);
            here_.clear();
            return true;
        case Kind::ComputedGoto: {
            visitChildren(node);
            const Index from = join();
            for (const Index label : body_.addressedLabels)
                jumps_.emplace_back(from, label);
            return true;
        }
        case Kind::Break:
            leaveTo(exits_.breaks);
            return true;
        case Kind::Continue:
            leaveTo(exits_.continues);
            return true;
        case Kind::Finish:
            flow_.result.cover(join());
            visitChildren(node);
            leaveTo(finishes_);
            return true;
        default:
            return false;
        }
    }

    void visitStructure(const Node &node) {
        const std::vector<Node> &parts = node.children;
        if (node.kind == Kind::If) {
            Frontier other = test(parts[0]);
            visit(parts[1]);
            std::swap(here_, other);
            visit(parts[2]);
            merge(other);
            join();
        } else if (node.kind == Kind::Switch) {
            visit(parts[0]);
            const Dispatch outer = std::exchange(dispatch_, {join(), false});
            Frontier outerBreaks = std::exchange(exits_.breaks, {});
            here_.clear();
            visit(parts[1]);
            merge(std::exchange(exits_.breaks, std::move(outerBreaks)));
            if (!dispatch_.hasDefault)
                here_.push_back(dispatch_.event);
            dispatch_ = outer;
        } else if (node.kind == Kind::While || node.kind == Kind::DoWhile ||
                   node.kind == Kind::For) {
            visitLoop(node);
        } else {
            visitChildren(node);
        }
    }

    void visitLoop(const Node &loop) {
        const std::vector<Node> &parts = loop.children;
        const bool testsLast = loop.kind == Kind::DoWhile;
        if (loop.kind == Kind::For)
            visit(parts[0]);
        Exits outer = std::exchange(exits_, {});
        const Index head = join();
        const Node &condition = parts[loop.kind == Kind::While ? 0 : 1];
        Frontier ended = testsLast ? Frontier() : test(condition);
        visit(testsLast ? parts[0] : parts.back());
        merge(exits_.continues);
        if (testsLast)
            ended = test(condition);
        if (loop.kind == Kind::For)
            visit(parts[2]);
        connect(join(), head);
        here_ = std::move(ended);
        merge(std::exchange(exits_, std::move(outer)).breaks);
    }

    const Body &body_;
    const std::vector<Suspension> &suspensions_;
    Flow flow_;
    Index expressionStart_ = none;
    Frontier here_;
    Frontier finishes_;
    Exits exits_;
    Dispatch dispatch_;
    std::vector<Index> labels_;
    std::vector<std::pair<Index, Index>> jumps_; // from an event to a label
    std::vector<Index> lent_;
};

} // namespace

Flow buildFlow(const Body &body, std::vector<Suspension> &suspensions) {
    Flow flow = FlowBuilder(body, suspensions).build();
    std::vector<bool> seen(flow.events.size());
    for (std::vector<Index> pending{0}; !pending.empty();) {
        const Event &event = flow.events[pending.back()];
        pending.pop_back();
        if (event.kind == Event::Kind::Suspend)
            suspensions[event.id].reachable = true;
        for (const Index after : event.after) {
            if (!seen[after])
                pending.push_back(after);
            seen[after] = true;
        }
    }
    return flow;
}

} // namespace yieldc
