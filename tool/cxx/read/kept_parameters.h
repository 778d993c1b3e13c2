// Whether the generator that an ordinary function returns may refer to a reference parameter.
//
//     generator<int> concat(generator<int> &&a, generator<int> &&b) {   // keeps neither
//         return joined(std::move(a), std::move(b));                    // which takes two values
//     }
#pragma once

#include "cxx/read/catalog.h"

namespace yieldc::cxx {

// True unless the callee's body is in sight, and only reads the argument, moves it or copies it.
bool mayKeepArgument(Catalog &catalog, const clang::CallExpr *call, const clang::Expr *argument);

} // namespace yieldc::cxx
