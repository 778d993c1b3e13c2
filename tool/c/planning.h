// Runs the passes between the frontend and the emitters, in their order.
#pragma once

#include "c/model/plan.h"
#include "model/diagnostic.h"
#include "model/options.h"

namespace yieldc {

struct Planned {
    Plans plans;
    std::vector<Index> frameOrder; // the defined coroutines, each after those that it embeds
};

// Rewrites the bodies too. The result is of no use after an error.
Planned planProgram(Program &program, const Options &options, Diagnostics &diagnostics);

} // namespace yieldc
