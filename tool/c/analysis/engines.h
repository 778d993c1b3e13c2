// Which coroutines can't be lowered, or ask not to be?
#pragma once

#include "c/model/plan.h"
#include "model/diagnostic.h"
#include "model/options.h"

namespace yieldc {

// Leaves each of those on the shared stack, with a reason. Needs the stackless storage.
void chooseEngines(const Program &program, EnginePolicy policy, Plans &plans,
                   Diagnostics &diagnostics);

} // namespace yieldc
