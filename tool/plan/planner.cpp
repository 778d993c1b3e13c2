#include "plan/planner.h"

#include "plan/cloning.h"
#include "plan/engines.h"
#include "plan/placement.h"
#include "plan/stacks.h"

namespace yieldc {

FilePlan makePlan(const FileSummary &file, EnginePolicy policy, Diagnostics &diagnostics,
                  const std::string &targetWithoutFibers) {
    const CallGraph graph(file);
    FilePlan plan;
    plan.decisions.resize(file.coroutines.size());
    chooseEngines(file, policy, targetWithoutFibers, plan, diagnostics);
    chooseStacks(file, graph, plan);
    if (diagnostics.failed())
        return plan;
    placeFrames(file, graph, plan, diagnostics);
    checkCloning(file, graph, plan, diagnostics);
    return plan;
}

} // namespace yieldc
