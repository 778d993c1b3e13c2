// What a setjmp has to fear from other functions, in any file.
#pragma once

#include "plan/pausing.h"

#include <map>

namespace yieldc {

// A function whose copy of a jmp_buf may outlast a suspension, or none. Each resume sets the buffer
// anew, so such a copy leads into a dead frame.
Index findJumpBufferCopier(const Pausing &pausing, Search search);

// A warning for each coroutine with a race that a longjmp may leave, on its way to a caller.
std::map<Index, CallProblem> findRacesBelowSetJumps(const Pausing &pausing);

} // namespace yieldc
