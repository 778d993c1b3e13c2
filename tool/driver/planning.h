// Runs the passes between the frontend and the emitters, in their order.
#pragma once

#include "model/diagnostic.h"
#include "model/options.h"
#include "model/plan.h"

namespace yieldc {

struct Planned {
    Plans plans;
    std::vector<Index> frameOrder; // the defined coroutines, each after those that it embeds
};

// Rewrites the bodies too. The result is of no use after an error.
Planned planProgram(Program &program, const Options &options, Diagnostics &diagnostics);

} // namespace yieldc
