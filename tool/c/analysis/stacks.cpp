#include "c/analysis/stacks.h"

#include "c/analysis/call_graph.h"
#include "model/diagnostic.h"

namespace yieldc {
namespace {

using Reasons = std::vector<std::string>; // for each coroutine; empty if there is none

std::string describeAddress(const Program &program, const Body &body, const Plan &plan,
                            Index Storage::*token, const std::string &fate) {
    for (Index id = 0; id < body.variables.size(); ++id) {
        const Variable &variable = body.variables[id];
        if (plan.storage[id].*token == none)
            continue;
        const bool isLiteral = variable.origin == Variable::Origin::Literal;
        return "the address of " + (isLiteral ? "an unnamed object" : inQuotes(variable.name)) +
               " " + fate + " on line " +
               std::to_string(program.source.lineOf(plan.storage[id].*token));
    }
    return "";
}

// A frame from a generated header is embedded, so it lies on the fiber with its caller's.
std::string describeForeignFrame(const Program &program, const Body &body) {
    for (const Index index : body.callees) {
        const Coroutine &callee = program.coroutines[index];
        if (callee.provided && !callee.provided->canClone)
            return "the frame of " + inQuotes(callee.name) + " may hold its own address";
    }
    return "";
}

// Gives each coroutine the reason of one that it may come to call.
Reasons spread(const Program &program, const Reasons &own) {
    std::vector<Index> sources;
    for (Index index = 0; index < own.size(); ++index)
        if (!own[index].empty())
            sources.push_back(index);
    const std::vector<Index> origins = reachesOneOf(program, sources);
    Reasons reasons = own;
    for (Index index = 0; index < own.size(); ++index)
        if (const Index origin = origins[index]; origin != none && origin != index)
            reasons[index] = "in " + inQuotes(program.coroutines[origin].name) + ", " + own[origin];
    return reasons;
}

} // namespace

void chooseStacks(const Program &program, Plans &plans) {
    Reasons escapes(plans.size());
    Reasons loans(plans.size());
    std::vector<Index> nesting; // these start a second fiber
    for (Index index = 0; index < plans.size(); ++index) {
        const Coroutine &coroutine = program.coroutines[index];
        if (!coroutine.body) {
            escapes[index] = coroutine.variadic ? "the body is out of sight" : "";
            continue;
        }
        const Body &body = *coroutine.body;
        const Plan &plan = plans[index];
        if (coroutine.request == EngineRequest::SharedStack)
            continue;
        escapes[index] = body.exposedMemory
                             ? "it " + body.exposedMemory->what
                             : describeAddress(program, body, plan, &Storage::escapesAt, "escapes");
        if (escapes[index].empty() && plan.stackless())
            escapes[index] = describeForeignFrame(program, body);
        loans[index] = describeAddress(program, body, plan, &Storage::lentAt, "is passed on");
        const auto isFiber = [&](Index callee) { return !plans[callee].stackless(); };
        if (plan.stackless() && std::ranges::any_of(body.callees, isFiber))
            nesting.push_back(index);
    }
    std::string callback; // whose pointer may be stored, and so reach any fiber
    for (const Use &use : program.uses)
        if (use.form == Form::Address)
            callback = "the callback " + inQuotes(program.coroutines[use.coroutine].name) +
                       " may suspend ordinary code, whose addresses are out of sight";

    escapes = spread(program, escapes);
    loans = spread(program, loans);
    const std::vector<Index> nests = reachesOneOf(program, nesting);
    for (const Index index : definedCoroutines(program)) {
        Plan &plan = plans[index];
        if (plan.stackless() || program.coroutines[index].request == EngineRequest::SharedStack)
            continue;
        std::string why = escapes[index].empty() ? callback : escapes[index];
        if (why.empty() && nests[index] != none)
            why = loans[index];
        if (!why.empty())
            plan.engine = Engine::PrivateStack;
        plan.reason += why.empty() ? "; no local's address escapes, so it shares a stack"
                                   : "; it gets a private stack because " + why;
    }
}

} // namespace yieldc
