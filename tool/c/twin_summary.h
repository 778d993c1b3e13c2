// What the planner is told of twins, beyond what it is told of any coroutine.
#pragma once

#include "c/model/plan.h"

namespace yieldc {

void summarizeTwins(const Program &program, FileSummary &file);

} // namespace yieldc
