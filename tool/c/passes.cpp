#include "c/passes.h"

#include "c/analysis/caveats.h"
#include "c/analysis/copies.h"
#include "c/analysis/flow.h"
#include "c/analysis/hoisting.h"
#include "c/analysis/inlining.h"
#include "c/analysis/saved_places.h"
#include "c/analysis/saving.h"
#include "c/analysis/storage.h"
#include "c/analysis/streaming.h"
#include "c/lower/cleanups.h"
#include "c/lower/layout.h"
#include "c/lower/races.h"
#include "c/lower/spill.h"
#include "c/lower/tail_calls.h"
#include "plan/states.h"

namespace yieldc {
namespace {

// What is known of each coroutine before any body is looked at.
Plans initialPlans(const Program &program) {
    Plans plans(program.coroutines.size());
    for (Index index = 0; index < plans.size(); ++index) {
        const Coroutine &coroutine = program.coroutines[index];
        Plan &plan = plans[index];
        plan.driven = coroutine.exported || program.isHeader;
        plan.calledByPointer = coroutine.reached.underOwnName;
        if (const std::optional<Provided> &provided = coroutine.provided) {
            plan.hasChain = provided->hasChain;
            plan.needsCancel = provided->needsCancel;
            plan.hasStart = provided->hasStart;
            plan.holdsObjects = true;
            plan.frame.root.bytes = provided->bytes;
            plan.frame.root.align = provided->align;
            plan.frameNeeds = provided->needs;
        }
    }
    for (const Use &use : program.uses)
        (use.form == Form::Address ? plans[use.coroutine].calledByPointer
                                   : plans[use.coroutine].driven) = true;
    return plans;
}

void assignStates(const Source &source, const Options &options, Plan &plan) {
    std::vector<Suspension *> waits;
    std::vector<unsigned> lines;
    for (Suspension &suspension : plan.suspensions) {
        if (suspension.kind == Suspension::Kind::Restart)
            continue;
        waits.push_back(&suspension);
        lines.push_back(source.lineOf(suspension.token));
    }
    const StateNumbering states = numberStates(lines, options.states);
    for (Index id = 0; id < lines.size(); ++id) {
        Suspension &suspension = *waits[id];
        suspension.state = states.numbers[id];
        suspension.stateIsLine = options.states == StateNumbers::Line && options.lineDirectives &&
                                 suspension.state == lines[id] && suspension.label.empty();
    }
    plan.doneState = states.done;
    plan.stateBytes = states.bytes;
}

// What a frame is like depends on those that it embeds, so their plans must be complete.
void embedCallees(const Decision &decision, Plan &plan, const Plans &plans) {
    plan.needsCancel = !plan.stackless() || (plan.jumps != none && plan.hasChain);
    if (!plan.stackless())
        return;
    plan.holdsObjects = std::ranges::any_of(
        plan.storage, [](const Storage &each) { return each.home == Home::Frame; });
    for (Suspension &suspension : plan.suspensions) {
        suspension.allocates = decision.allocatedCallees.contains(suspension.callee);
        plan.needsCancel = plan.needsCancel || suspension.pendingCleanup != none;
        if (suspension.callee != none && !suspension.allocates) {
            plan.needsCancel = plan.needsCancel || plans[suspension.callee].needsCancel;
            plan.holdsObjects = plan.holdsObjects || plans[suspension.callee].holdsObjects;
        }
    }
}

void prepareBody(Program &program, Index index, Plan &plan, Diagnostics &diagnostics) {
    Body &body = *program.coroutines[index].body;
    spill(program, body, plan);
    attachCheckpoints(program, body, plan, diagnostics);
    placeCleanups(program.source, body, plan, diagnostics);
    plan.flow = buildFlow(body, plan.suspensions);
    chooseStorage(body, plan);
}

// A twin asks what its driver takes if it runs on a stack, which counts as allocating, or if it
// checks a call. One may lie behind any coroutine whose body is out of sight.
void findDriversToDescribe(const Program &program, Plans &plans) {
    bool mayHaveTwins = false;
    bool hasChecks = false;
    for (const Coroutine &each : program.coroutines) {
        mayHaveTwins = mayHaveTwins || each.role != Role::Annotated || !each.body;
        hasChecks = hasChecks || !each.reached.checkedTypes.empty();
    }
    for (Index index = 0; index < plans.size(); ++index)
        plans[index].describesDriver =
            (program.coroutines[index].yielded || program.coroutines[index].received) &&
            plans[index].stackless() && (hasChecks || (mayHaveTwins && plans[index].hasChain));
}

} // namespace

Plans runPassesBeforePlanning(Program &program, Goal goal, Diagnostics &diagnostics) {
    Plans plans = initialPlans(program);
    for (const Index index : definedCoroutines(program)) {
        plans[index].goal = goal;
        prepareBody(program, index, plans[index], diagnostics);
    }
    return plans;
}

void dropCopiesOnStacks(Program &program, const FilePlan &decided, Plans &plans,
                        Diagnostics &diagnostics) {
    for (const Index index : definedCoroutines(program)) {
        const Coroutine &twin = program.coroutines[index];
        if (twin.role != Role::Twin || twin.body->isStandIn || decided.decisions[index].stackless())
            continue;
        putOnStack(program, index, twin.body->definition, {});
        plans[index] = {};
        prepareBody(program, index, plans[index], diagnostics);
    }
}

void runPassesAfterPlanning(const Program &program, const FilePlan &decided, const Options &options,
                            Plans &plans, Diagnostics &diagnostics) {
    for (const Index index : definedCoroutines(program)) {
        const Coroutine &coroutine = program.coroutines[index];
        const Decision &decision = decided.decisions[index];
        Plan &plan = plans[index];
        plan.engine = decision.engine;
        plan.hasChain = decision.allocates;
        plan.frameBefore = decision.frameNeededBy;
        plan.cloneObstacle = decision.cloneObstacle;
        if (plan.stackless()) {
            restartAtTailCalls(index, *coroutine.body, plan);
            assignStates(program.source, options, plan);
            plan.claimsInput = plan.goal == Goal::Size &&
                               std::ranges::count(plan.suspensions, Suspension::Kind::Input,
                                                  &Suspension::kind) > 1;
        } else {
            keepOnStack(*coroutine.body, plan);
        }
    }
    for (const Index index : decided.frameOrder) {
        placeArms(decided.decisions[index], *program.coroutines[index].body, plans[index], plans);
        embedCallees(decided.decisions[index], plans[index], plans);
    }
    findDriversToDescribe(program, plans);
    chooseInlining(program, decided.frameOrder, plans);
    if (options.goal == Goal::Speed)
        chooseCopies(program, decided.frameOrder, plans);
    for (const Index index : definedCoroutines(program)) {
        findNeeds(program.coroutines[index], plans[index], diagnostics);
        reportCaveats(*program.coroutines[index].body, plans[index], diagnostics);
    }
    planSaving(program, plans, diagnostics);
    for (const Index index : decided.frameOrder)
        layOut(program, index, plans);
    for (const Index index : decided.frameOrder)
        findStreaming(index, *program.coroutines[index].body, plans[index]);
}

} // namespace yieldc
