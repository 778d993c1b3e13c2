// Which coroutines can generated code name by their addresses, as in `YC_KEY(::range)`? A stackless
// call needs that, to find the callee's frame. A lambda or a virtual member has no such name, and
// gets an obstacle.
#pragma once

#include "cxx/read/uses.h"

namespace yieldc::cxx {

// Sets Routine::isNamed and what goes with it.
void nameCoroutines(File &file, const std::vector<CoroutineUse> &uses);

// For a coroutine that turned out stackful: takes the name back if it would cost an edit of the
// signature, or a move that can't be made.
void keepSignatureOnStack(File &file, Routine &routine);

} // namespace yieldc::cxx
