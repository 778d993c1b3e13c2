// Where a recursive coroutine is likely to wait many times between two of its calls.
#pragma once

#include "model/plan.h"

namespace yieldc {

// Its own suspensions in loops that make no allocating call; none unless it is a small recursion.
std::vector<Index> findStreaming(Index coroutine, const Body &body, const Plan &plan);

} // namespace yieldc
