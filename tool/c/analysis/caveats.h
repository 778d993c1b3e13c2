// Warns of each Caveat whose condition has come true.
#pragma once

#include "c/model/plan.h"
#include "model/diagnostic.h"

namespace yieldc {

// Needs the finished plan.
void reportCaveats(const Body &body, const Plan &plan, Diagnostics &diagnostics);

} // namespace yieldc
