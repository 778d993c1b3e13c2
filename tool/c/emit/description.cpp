#include "c/emit/description.h"

#include "c/emit/races.h"
#include "model/diagnostic.h"
#include "model/transition_budget.h"

#include <unordered_set>

namespace yieldc {
namespace {

std::string actionOf(const Program &program, const Plan &plan, const Suspension &suspension) {
    if (suspension.kind == Suspension::Kind::Jump)
        return "setjmp";
    if (suspension.race != none)
        return plan.races[suspension.race].form.substr(std::string_view("yc_").size());
    if (suspension.callee != none)
        return "call " + program.coroutines[suspension.callee].name;
    return suspension.kind == Suspension::Kind::Input  ? "receive"
           : suspension.kind == Suspension::Kind::Wait ? "wait"
                                                       : "yield";
}

std::string purposeOf(const Program &program, const Body &body, const Plan &plan, Index index) {
    const Field &field = plan.frame.fields[index];
    const auto lineOf = [&](const Suspension &suspension) {
        return " on line " + std::to_string(program.source.lineOf(suspension.token));
    };
    if (std::string purpose = purposeInRace(program, plan, field); !purpose.empty())
        return purpose;
    if (field.kind == Field::Kind::Result)
        return "the result";
    if (field.kind == Field::Kind::Callee)
        return "the frame of " + inQuotes(program.coroutines[field.id].name) +
               ", kept by the call" +
               lineOf(*std::ranges::find(plan.suspensions, index, &Suspension::calleeField));
    for (const JumpTarget &target : body.jumpTargets)
        if (plan.stackless() && (field.id == plan.jumps || field.id == target.target ||
                                 field.id == target.copy || field.id == target.mask))
            return "what a resume needs to repeat the setjmp" +
                   lineOf(plan.suspensions[target.suspension]);
    const Variable &variable = body.variables[field.id];
    const Storage &storage = plan.storage[field.id];
    const std::string what =
        variable.origin == Variable::Origin::Parameter ? "parameter " + inQuotes(variable.name)
        : variable.origin == Variable::Origin::Local   ? "local " + inQuotes(variable.name)
                                                       : "a temporary";
    if (plan.stackless() && storage.keptBy != none)
        return what + ", kept by the suspension" + lineOf(plan.suspensions[storage.keptBy]);
    return what + (plan.stackless() && variable.needsField ? ", which is used outside its block"
                                                           : ", kept until the first resume");
}

// Finds the next suspensions after an event, nearest first. A call counts as one, though it may
// finish at once.
void findNext(const Plan &plan, Index start, StateReport &state) {
    const std::vector<Event> &events = plan.flow.events;
    const std::size_t mostSteps = searchStepsForEachOf(plan.suspensions.size() + 1);
    std::set<unsigned> states;
    std::unordered_set<Index> seen;
    std::vector<Index> queue;
    const auto visitAfter = [&](Index event) {
        for (const Index after : events[event].after) {
            if (queue.size() == mostSteps && start != 0) {
                state.hasMoreNext = true;
                return;
            }
            if (seen.insert(after).second)
                queue.push_back(after);
        }
    };
    visitAfter(start);
    for (std::size_t taken = 0; taken != queue.size();) { // it grows meanwhile
        const Index index = queue[taken++];
        if (events[index].kind == Event::Kind::Suspend)
            states.insert(plan.suspensions[events[index].id].state);
        else if (index + 1 == events.size())
            states.insert(plan.doneState);
        else
            visitAfter(index);
    }
    state.next.assign(states.begin(), states.end());
}

std::vector<StateReport> describeStates(const Program &program, const Body &body, const Plan &plan,
                                        bool withTransitions) {
    const Source &source = program.source;
    std::vector<StateReport> states{{0, source.lineOf(body.definition.begin), "start", {}}};
    if (withTransitions)
        findNext(plan, 0, states.back());
    for (Index event = 0; event < plan.flow.events.size(); ++event) {
        if (plan.flow.events[event].kind != Event::Kind::Suspend)
            continue;
        const Suspension &suspension = plan.suspensions[plan.flow.events[event].id];
        states.push_back({suspension.state,
                          source.lineOf(suspension.token),
                          actionOf(program, plan, suspension),
                          {}});
        if (withTransitions)
            findNext(plan, event, states.back());
    }
    states.push_back({plan.doneState, source.lineOf(body.definition.end - 1), "done", {}});
    return states;
}

} // namespace

FrameReport describePlan(const Program &program, Index index, const Plan &plan,
                         const Options &options) {
    const Coroutine &coroutine = program.coroutines[index];
    const Body &body = *coroutine.body;
    FrameReport report;
    report.line = program.source.lineOf(body.definition.begin);
    if (const Index file = program.source.unitOf(body.definition.begin).fileName; file != 0)
        report.file = program.source.fileNames[file];
    if (coroutine.variadic)
        return report;
    const Layout &frame = plan.frame;
    const std::vector<FieldReport> fixed{{frame.state, 0, 0, "where it waits"},
                                         {frame.inbox, 0, 0, "whether input is there, or closed"},
                                         {frame.input, 0, 0, "the value that was sent"},
                                         {frame.chain, 0, 0, "the allocated frames, and any error"},
                                         {frame.activity, 0, 0, "whether it runs, for yc_save"},
                                         {frame.fiber, 0, 0, "its fiber"}};
    std::ranges::copy_if(fixed, std::back_inserter(report.fields),
                         [](const FieldReport &field) { return !field.path.empty(); });
    for (Index field = 0; field < frame.fields.size(); ++field)
        report.fields.push_back(
            {frame.fields[field].path, 0, 0, purposeOf(program, body, plan, field)});
    if (plan.stackless())
        report.states = describeStates(program, body, plan, options.transitions);
    return report;
}

} // namespace yieldc
