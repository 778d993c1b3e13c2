// Finds what in a body's text would go wrong if that were written twice.
#pragma once

#include "c/read/context.h"

namespace yieldc {

// The body must be built, and its macros surveyed.
Repetition readRepetition(Context &context, const PreprocessorLog &log,
                          const clang::FunctionDecl *function, const Body &body);

} // namespace yieldc
