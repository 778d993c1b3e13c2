// Asks for the next attempt at a file to rewrite less of a coroutine: see model/retreats.h.
#pragma once

#include "cxx/read/file.h"

namespace yieldc::cxx {

// Takes it one step down. False if there is none left.
bool retreat(File &file, const Routine &routine, const Obstacle &cause);

// Has the lowered coroutines that these suspensions call run on a stack, which leaves them ordinary
// functions. False if this file defines none.
bool keepCalleesOrdinary(File &file, const Routine &caller,
                         llvm::ArrayRef<const clang::Expr *> suspensions);

} // namespace yieldc::cxx
