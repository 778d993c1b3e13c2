// Which of the user's variables and which callee a frame holds at each resume point, for debuggers.
#pragma once

#include "cxx/rewrite/variables.h"

namespace yieldc::cxx {

// Once the body is rewritten.
FrameContents findFrameContents(const Step &step, const Variables &variables);

// An identifier for the coroutine that no other in a translation unit has, as in "count_1A2B3C4D".
std::string labelOf(const Step &step);

} // namespace yieldc::cxx
