// A call of itself that is the last thing a coroutine does needs no second frame.
#pragma once

#include "c/model/plan.h"

namespace yieldc {

// The suspensions that are such calls.
std::set<Index> findTailCalls(Index coroutine, const Body &body, const Plan &plan);

// Turns each such call of a stackless coroutine into a Restart.
void restartAtTailCalls(Index coroutine, const Body &body, Plan &plan);

} // namespace yieldc
