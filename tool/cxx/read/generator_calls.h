// A generator or a task runs after the call that made it has ended, and so after that call's
// temporaries.
#pragma once

#include "cxx/read/file.h"

namespace yieldc::cxx {

// Whether a call anywhere in it may give a generator.
bool makesGenerator(File &file, const clang::Expr *expression);

// Reports the temporaries that a stored or returned generator or task may refer to.
void checkKeptGenerator(File &file, const clang::Expr *value);
void checkKeptGenerators(File &file); // all those of the input file

} // namespace yieldc::cxx
