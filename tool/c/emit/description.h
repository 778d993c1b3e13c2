// Describes a plan for people.
#pragma once

#include "c/model/plan.h"

namespace yieldc {

// Sizes and offsets are left at 0, for whoever measures the frame.
FunctionReport describePlan(const Program &program, Index coroutine, const Plan &plan,
                            bool withTransitions);

} // namespace yieldc
