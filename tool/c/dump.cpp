#include "c/dump.h"

#include <ostream>

namespace yieldc {
namespace {

// A switch without a default, so that the compiler notices a missing name.
#define NAME(Enum, value)                                                                          \
    case Enum::value:                                                                              \
        return #value

const char *nameOf(Kind kind) {
    switch (kind) {
        NAME(Kind, Absent);
        NAME(Kind, Statement);
        NAME(Kind, Result);
        NAME(Kind, Block);
        NAME(Kind, Declaration);
        NAME(Kind, Declarator);
        NAME(Kind, If);
        NAME(Kind, While);
        NAME(Kind, DoWhile);
        NAME(Kind, For);
        NAME(Kind, Switch);
        NAME(Kind, Case);
        NAME(Kind, Default);
        NAME(Kind, Label);
        NAME(Kind, Goto);
        NAME(Kind, ComputedGoto);
        NAME(Kind, Break);
        NAME(Kind, Continue);
        NAME(Kind, Return);
        NAME(Kind, Defer);
        NAME(Kind, Expression);
        NAME(Kind, Access);
        NAME(Kind, Literal);
        NAME(Kind, Temporary);
        NAME(Kind, Wrapper);
        NAME(Kind, Settled);
        NAME(Kind, Discard);
        NAME(Kind, Not);
        NAME(Kind, And);
        NAME(Kind, Or);
        NAME(Kind, Comma);
        NAME(Kind, Conditional);
        NAME(Kind, Elvis);
        NAME(Kind, StatementExpr);
        NAME(Kind, Yield);
        NAME(Kind, Receive);
        NAME(Kind, WaitUntil);
        NAME(Kind, Call);
        NAME(Kind, PointerCall);
        NAME(Kind, Await);
        NAME(Kind, Race);
        NAME(Kind, All);
        NAME(Kind, SetJump);
        NAME(Kind, Sequence);
        NAME(Kind, Braces);
        NAME(Kind, Assign);
        NAME(Kind, Take);
        NAME(Kind, Suspend);
        NAME(Kind, RunCleanups);
        NAME(Kind, Finish);
        NAME(Kind, OpenRace);
        NAME(Kind, CancelArms);
        NAME(Kind, StartArm);
        NAME(Kind, StepArm);
        NAME(Kind, EndArm);
    }
    return "";
}

const char *nameOf(Event::Kind kind) {
    switch (kind) {
        NAME(Event::Kind, Join);
        NAME(Event::Kind, Declare);
        NAME(Event::Kind, Read);
        NAME(Event::Kind, Write);
        NAME(Event::Kind, Modify);
        NAME(Event::Kind, Lend);
        NAME(Event::Kind, Escape);
        NAME(Event::Kind, Suspend);
    }
    return "";
}

const char *nameOf(Home home) {
    switch (home) {
        NAME(Home, Local);
        NAME(Home, Saved);
        NAME(Home, Frame);
    }
    return "";
}

#undef NAME

void dumpNode(std::ostream &out, const Source &source, const Node &node, unsigned depth) {
    if (node.kind == Kind::Absent)
        return;
    out << std::string(2 * depth, ' ') << nameOf(node.kind);
    if (node.id != none)
        out << " #" << node.id;
    if (!node.pattern.empty())
        out << " `" << node.pattern << '`';
    else if (node.children.empty())
        for (Index token = node.range.begin; token < node.range.end; ++token)
            out << ' ' << source.tokens[token].text;
    out << '\n';
    for (const Node &child : node.children)
        dumpNode(out, source, child, depth + 1);
}

void dumpFlow(std::ostream &out, const Flow &flow) {
    for (Index index = 0; index < flow.events.size(); ++index) {
        const Event &event = flow.events[index];
        out << "  event " << index << ": " << nameOf(event.kind);
        if (event.id != none)
            out << " #" << event.id;
        out << " ->";
        for (const Index next : event.after)
            out << ' ' << next;
        out << '\n';
    }
}

void dumpStorage(std::ostream &out, const Body &body, const Plan &plan) {
    for (Index id = 0; id < body.variables.size(); ++id)
        out << "  variable #" << id << ' ' << body.variables[id].name << ": "
            << nameOf(plan.storage[id].home) << '\n';
    for (Index id = 0; id < plan.suspensions.size(); ++id) {
        const Suspension &suspension = plan.suspensions[id];
        out << "  suspension #" << id << ": state " << suspension.state;
        for (const Index variable : suspension.saves)
            out << ", saves " << body.variables[variable].name;
        for (const Index variable : suspension.restores)
            out << ", restores " << body.variables[variable].name;
        out << '\n';
    }
}

} // namespace

void dumpProgram(std::ostream &out, const Program &program, const Plans &plans) {
    for (const Index index : definedCoroutines(program)) {
        const Body &body = *program.coroutines[index].body;
        out << program.coroutines[index].name << '\n';
        dumpNode(out, program.source, body.root, 1);
        dumpFlow(out, plans[index].flow);
        dumpStorage(out, body, plans[index]);
    }
}

} // namespace yieldc
