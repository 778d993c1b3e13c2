// The planner makes every decision that depends on who calls whom, for C and C++ alike. It sees
// only summaries, never Clang's tree:
//
//     summaries                                     decisions
//     leaf: calls alloca                            leaf: private stack, allocates
//     top:  calls leaf and itself           ->      top:  stackless, embeds leaf's frame,
//                                                         allocates its own next one
//
// It asks one question after another, each in a file of its own:
//     engines.h    stackless, or on a stack?
//     stacks.h     a shared stack, or a private one?
//     placement.h  which callees' frames are embedded, and which are allocated?
//     cloning.h    is a copy of a frame's bytes safe?
#pragma once

#include "model/decisions.h"
#include "model/diagnostic.h"
#include "model/options.h"

namespace yieldc {

// The result is of no use after an error.
FilePlan makePlan(const FileSummary &file, EnginePolicy policy, Diagnostics &diagnostics,
                  const std::string &targetWithoutFibers = {});

} // namespace yieldc
