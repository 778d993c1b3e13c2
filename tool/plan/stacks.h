// Can a stackful coroutine share its stack? While it is suspended, its part of a shared stack is
// copied away, and other fibers use those addresses. So this needs a private one:
//
//     YC_STACKFUL YC_COROUTINE void f(void) { int done = 0; watch(&done); yc_wait_until(done); }
//
// Its callees run on the same stack, so their addresses count too.
#pragma once

#include "model/decisions.h"
#include "plan/call_graph.h"

namespace yieldc {

void chooseStacks(const FileSummary &file, const CallGraph &graph, FilePlan &plan);

} // namespace yieldc
