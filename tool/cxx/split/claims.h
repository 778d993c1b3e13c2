// What a header's template counts on without seeing its instantiations. The compiler proves a claim
// if it can, and otherwise yieldc checks it in each file that instantiates the template. The claims
// are listed in <yieldc/cxx/assumptions.hpp>, and checked in read/assumptions.cpp.
#pragma once

#include "cxx/split/splitter.h"

namespace yieldc::cxx {

// Does nothing in a source file.
void claim(Splitter &splitter, const std::string &what, const Code &proof, const Code &subject);

// The proof that an operator or a cast is the language's own, or that a call is one in sight.
Code proofOfScalars(const Splitter &splitter, const clang::Expr *operation);
// An overloaded `&&`, `||` or comma would be a call.
void claimBuiltIn(Splitter &splitter, const clang::Expr *operation);

// Builds a header's variable of a dependent type, with the temporaries that it keeps alive. Gives
// what Splitter::into does.
Code intoVariable(Splitter &splitter, const Destination &destination, const clang::Expr *value,
                  bool isReference);

} // namespace yieldc::cxx
