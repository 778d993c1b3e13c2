// Rewrites a body so that every suspension, and every jump, is a statement of its own.
#pragma once

#include "c/model/plan.h"

namespace yieldc {

// Fills in the plan's names and suspensions, and adds temporaries to the body.
void spill(const Program &program, Body &body, Plan &plan);

} // namespace yieldc
