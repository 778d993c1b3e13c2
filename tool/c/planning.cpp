#include "c/planning.h"

#include "c/analysis/call_graph.h"
#include "c/analysis/caveats.h"
#include "c/analysis/cloning.h"
#include "c/analysis/engines.h"
#include "c/analysis/flow.h"
#include "c/analysis/hoisting.h"
#include "c/analysis/placement.h"
#include "c/analysis/stacks.h"
#include "c/analysis/storage.h"
#include "c/analysis/streaming.h"
#include "c/lower/cleanups.h"
#include "c/lower/layout.h"
#include "c/lower/spill.h"
#include "c/lower/states.h"
#include "c/lower/tail_calls.h"

namespace yieldc {
namespace {

// What is known of each coroutine before any body is looked at.
Plans initialPlans(const Program &program) {
    Plans plans(program.coroutines.size());
    for (Index index = 0; index < plans.size(); ++index) {
        const Coroutine &coroutine = program.coroutines[index];
        Plan &plan = plans[index];
        plan.driven = coroutine.exported || program.isHeader;
        if (const std::optional<Provided> &provided = coroutine.provided) {
            plan.hasChain = provided->hasChain;
            plan.needsCancel = provided->needsCancel;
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

} // namespace

Planned planProgram(Program &program, const Options &options, Diagnostics &diagnostics) {
    Plans plans = initialPlans(program);
    const std::vector<Index> defined = definedCoroutines(program);
    for (const Index index : defined) {
        Body &body = *program.coroutines[index].body;
        Plan &plan = plans[index];
        spill(program, body, plan);
        placeCleanups(program.source, body, plan, diagnostics);
        plan.flow = buildFlow(body, plan.suspensions);
        chooseStorage(body, plan);
    }
    chooseEngines(program, options.engine, plans, diagnostics);
    chooseStacks(program, plans);
    if (diagnostics.failed())
        return {};
    for (const Index index : defined) {
        const Coroutine &coroutine = program.coroutines[index];
        if (!plans[index].stackless())
            keepOnStack(*coroutine.body, plans[index]);
        restartAtTailCalls(index, *coroutine.body, plans[index]);
        findNeeds(coroutine, plans[index], diagnostics);
        numberStates(program.source, options, plans[index]);
    }
    std::vector<Index> frameOrder = placeFrames(program, plans, diagnostics);
    for (const Index index : frameOrder)
        layOut(program, index, plans);
    for (const Index index : defined)
        findStreaming(index, *program.coroutines[index].body, plans[index]);
    for (const Index index : defined)
        reportCaveats(*program.coroutines[index].body, plans[index], diagnostics);
    checkCloning(program, plans, diagnostics);
    return {std::move(plans), std::move(frameOrder)};
}

} // namespace yieldc
