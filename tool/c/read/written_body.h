// A place without a checkpoint is known by its function's tokens, and its position among them.
//
// Those are the tokens as written. After expansion they would differ between C libraries and
// between -O0 and -O2, and `assert` would bring in its line. The user's own macros are part of the
// code, though, so their definitions go into the hash too, and a position leads through them:
//
//     #define TWICE(step) step; step
//     { TWICE(next()); }                 the two calls are at "3/TWICE.0" and "3/TWICE.2"
#pragma once

#include "c/read/context.h"

namespace yieldc {

WrittenBody readWrittenBody(const Context &context, Range definition);

} // namespace yieldc
