// Where does a callee's frame lie? Inside its caller's, unless that can't be:
//
//     YC_COROUTINE void leaf(void) { ... }
//     YC_COROUTINE void other(void);
//     YC_COROUTINE void f(void) {
//         leaf();  // embedded
//         f();     // allocated: no struct can hold itself
//         other(); // allocated: its size is not known where the frame of f is needed
//     }
#pragma once

#include "model/decisions.h"
#include "model/diagnostic.h"
#include "plan/call_graph.h"

namespace yieldc {

// Also says which coroutines allocate, and puts the frames in order.
void placeFrames(const FileSummary &file, const CallGraph &graph, FilePlan &plan,
                 Diagnostics &diagnostics);

} // namespace yieldc
