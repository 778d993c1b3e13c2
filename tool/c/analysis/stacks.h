// Can a coroutine on a fiber share its stack?
#pragma once

#include "c/model/plan.h"

namespace yieldc {

// A shared stack's bytes move while their owner is suspended. So this gives a private one wherever
// an address into the stack may be used by other code, in the coroutine or in what it calls.
void chooseStacks(const Program &program, Plans &plans);

} // namespace yieldc
