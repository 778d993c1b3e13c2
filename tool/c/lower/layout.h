// A frame is its state, then in order of alignment: the variables that are kept, the frames of
// embedded callees and the result, overlaid where they can be; and what only a driven frame needs.
// On a fiber it holds the arguments and the result, and the cleanups' variables are a second
// struct.
#pragma once

#include "c/model/plan.h"

namespace yieldc {

// The frames that it embeds must have been laid out.
void layOut(const Program &program, Index coroutine, Plans &plans);

} // namespace yieldc
