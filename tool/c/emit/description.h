// Describes a plan for people.
#pragma once

#include "c/model/plan.h"
#include "model/options.h"
#include "model/report.h"

namespace yieldc {

// Sizes and offsets are left at 0, for whoever measures the frame.
FrameReport describePlan(const Program &program, Index coroutine, const Plan &plan,
                         const Options &options);

} // namespace yieldc
