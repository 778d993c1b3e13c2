// Runs the passes over a C file's bodies, in their order.
#pragma once

#include "c/model/plan.h"
#include "model/diagnostic.h"
#include "model/options.h"

namespace yieldc {

// Those that don't depend on the engine. They rewrite the bodies.
Plans runPassesBeforePlanning(Program &program, Goal goal, Diagnostics &diagnostics);

// A twin that the planner has given a stack runs its original there, and so needs no body.
void dropCopiesOnStacks(Program &program, const FilePlan &decided, Plans &plans,
                        Diagnostics &diagnostics);

void runPassesAfterPlanning(const Program &program, const FilePlan &decided, const Options &options,
                            Plans &plans, Diagnostics &diagnostics);

} // namespace yieldc
