// Tells the planner about a C file. Coroutines keep the indices that they have in the Program.
#pragma once

#include "c/model/plan.h"

namespace yieldc {

// `plans` must say where each variable lives.
FileSummary summarizeProgram(const Program &program, const Plans &plans);

} // namespace yieldc
