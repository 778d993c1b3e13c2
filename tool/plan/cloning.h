// Is a copy of a frame's bytes a coroutine of its own? Not if the frame, or that of any callee,
// points into itself, owns something that both copies would release, or keeps its locals on a
// stack.
#pragma once

#include "model/decisions.h"
#include "model/diagnostic.h"
#include "plan/call_graph.h"

namespace yieldc {

// Also refuses each yc_clone that would be wrong.
void checkCloning(const FileSummary &file, const CallGraph &graph, FilePlan &plan,
                  Diagnostics &diagnostics);

} // namespace yieldc
