// Is a copy of a frame's bytes a coroutine of its own?
#pragma once

#include "c/model/plan.h"
#include "model/diagnostic.h"

namespace yieldc {

// Sets each plan's obstacle, and reports every yc_clone that meets one.
void checkCloning(const Program &program, Plans &plans, Diagnostics &diagnostics);

} // namespace yieldc
