#include "c/lower/tail_calls.h"

#include <ranges>

namespace yieldc {
namespace {

// Whether nothing else runs between the end of a statement, or a `break` in it, and the finish.
struct TailPosition {
    bool isLast = false;
    bool breakIsLast = false;
};

bool finishesAtOnce(const Node &statement, TailPosition position) {
    if (statement.kind == Kind::Finish)
        return statement.children.size() == 1 && statement.children[0].kind == Kind::Absent;
    return statement.kind == Kind::Break && position.breakIsLast;
}

void findLastSuspensions(const Node &node, TailPosition position, std::set<Index> &found) {
    switch (node.kind) {
    case Kind::Suspend:
        if (position.isLast)
            found.insert(node.id);
        break;
    case Kind::Block:
    case Kind::Braces:
    case Kind::Sequence:
        for (const Node &child : std::views::reverse(node.children)) {
            findLastSuspensions(child, position, found);
            position.isLast = finishesAtOnce(child, position);
        }
        break;
    case Kind::If:
    case Kind::Label:
    case Kind::Case:
    case Kind::Default:
        for (const Node &child : node.children)
            findLastSuspensions(child, position, found);
        break;
    case Kind::Switch:
        findLastSuspensions(node.children[1], {position.isLast, position.isLast}, found);
        break;
    case Kind::While:
    case Kind::DoWhile:
    case Kind::For:
        for (const Node &child : node.children)
            findLastSuspensions(child, {false, position.isLast}, found);
        break;
    default:
        break;
    }
}

// The callee could otherwise be given a pointer into the frame that it takes over.
bool keepsAddressesToItself(const Plan &plan) {
    return std::ranges::all_of(plan.storage, [](const Storage &each) {
        return each.escapesAt == none && each.lentAt == none;
    });
}

} // namespace

std::set<Index> findTailCalls(Index coroutine, const Body &body, const Plan &plan) {
    std::set<Index> calls;
    if (!body.returnsVoid || body.variesByCompiler || !body.jumpTargets.empty() ||
        !keepsAddressesToItself(plan))
        return calls;
    findLastSuspensions(body.root, {.isLast = true}, calls);
    std::erase_if(calls, [&](Index id) {
        const Suspension &call = plan.suspensions[id];
        return call.callee != coroutine || !call.reachable || call.pendingCleanup != none ||
               !call.checkpoint.empty();
    });
    return calls;
}

void restartAtTailCalls(Index coroutine, const Body &body, Plan &plan) {
    const std::set<Index> tailCalls = findTailCalls(coroutine, body, plan);
    for (Event &event : plan.flow.events) {
        if (event.kind != Event::Kind::Suspend || !tailCalls.contains(event.id))
            continue;
        Suspension &call = plan.suspensions[event.id];
        call.kind = Suspension::Kind::Restart;
        call.callee = none;
        call.label.clear();
        event.kind = Event::Kind::Join;
        event.after = {0};
    }
}

} // namespace yieldc
