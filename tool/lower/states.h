// Numbers the places where a coroutine can wait. 0 is always the start.
#pragma once

#include "model/options.h"
#include "model/plan.h"

namespace yieldc {

void numberStates(const Source &source, const Options &options, Plan &plan);

} // namespace yieldc
