// Which generated functions should the compiler be asked to inline?
//
// A small function looks larger once it can suspend, and needs the hint to be inlined as it was.
// With the hint, a large one would be inlined into small callers, which then no longer are. And
// compilers inline any function that has one caller, so a long chain of calls takes quadratic time
// unless it is cut now and then. A call takes few tokens but much code in a step, so one with many
// calls is not copied into several callers. For size, nothing is inlined twice, nor anything large
// unless a loop calls it.
#pragma once

#include "c/model/plan.h"

namespace yieldc {

// `frameOrder` has each coroutine after those that it embeds. Needs to know which calls allocate.
void chooseInlining(const Program &program, const std::vector<Index> &frameOrder, Plans &plans);

} // namespace yieldc
