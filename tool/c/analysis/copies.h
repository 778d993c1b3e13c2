// Which further copies of each body make it faster? There are two kinds.
//
// A *start function* is the body as an ordinary function, which callers use instead of storing the
// arguments and entering the switch. It is worth having if a call may finish without suspending.
//
// A `case` inside a loop is a second way into it, and optimisers give up on such a loop. So a loop
// that may go round without suspending keeps none. A resume finishes its turn in a *cold copy*.
#pragma once

#include "c/model/plan.h"

namespace yieldc {

// `frameOrder` has each coroutine after those that it embeds. Needs to know which calls allocate.
void chooseCopies(const Program &program, const std::vector<Index> &frameOrder, Plans &plans);

} // namespace yieldc
