// Numbers the places where a coroutine can wait. 0 is always the start.
#pragma once

#include "c/model/plan.h"
#include "model/options.h"

namespace yieldc {

void numberStates(const Source &source, const Options &options, Plan &plan);

} // namespace yieldc
