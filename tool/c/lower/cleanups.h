// Puts the pending cleanups on every way out of a block.
#pragma once

#include "c/model/plan.h"
#include "model/diagnostic.h"

namespace yieldc {

// Also turns each Return into a Finish, and notes what is pending at each suspension.
void placeCleanups(const Source &source, Body &body, Plan &plan, Diagnostics &diagnostics);

} // namespace yieldc
