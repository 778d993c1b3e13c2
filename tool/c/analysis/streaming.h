// Where a coroutine is likely to wait many times in a row.
#pragma once

#include "c/model/plan.h"

namespace yieldc {

// Sets the plan's `usualStop`, and for a small recursion its `streaming`: its own suspensions in
// loops that make no allocating call.
void findStreaming(Index coroutine, const Body &body, Plan &plan);

} // namespace yieldc
