// Warns of the one kind of object that splitting can't keep: a parameter that is taken by value.
//
//     use(count(Lock(m)), wait());
//
// GCC and Clang destroy the Lock after `use`. But it lies where `count` wants it, on the stack, so
// here it dies when `count` returns. The standard allows both, and the program may count on one.
#pragma once

#include "cxx/split/splitter.h"

namespace yieldc::cxx {

void warnOfEarlyParameters(const Splitter &splitter, const clang::Expr *fullExpression);

} // namespace yieldc::cxx
