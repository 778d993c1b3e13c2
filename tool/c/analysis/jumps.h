// What does a setjmp ask of a stackless coroutine's variables?
#pragma once

#include "c/model/plan.h"

namespace yieldc {

// Whether a longjmp may land in the variable's scope. It then comes from anywhere, so the variable
// shares its bytes with nothing.
bool outlivesJumps(const Body &body, const Plan &plan, Index variable);

// Each resume looks at the buffer, so that must still exist. It may not, if a pointer to it is
// handed to ordinary code as its last use, and the coroutine suspends after that:
//
//     if (setjmp(parser->on_error)) { destroy(parser); yc_yield(); }
//
// The same goes for any call that is seen to free one. And a setjmp keeps only its latest buffer.
std::optional<Obstacle> findLostBuffer(const Source &source, const Body &body, const Plan &plan);

} // namespace yieldc
