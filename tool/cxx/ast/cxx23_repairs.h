// Mends what Clang 19's tree gets wrong in C++23, before anything else reads it.
//
// A call of a member with a `this` parameter begins at the member's name, and edits go by ranges:
//
//     shelf.count() + 1
//           ^~~~~~~~~~~   is what Clang gives for the sum
//
// And `if consteval` has no condition, without which Clang builds no flow graph. Outside constexpr
// functions it gets one, and loses the branch that never runs.
#pragma once

#include <clang/AST/Decl.h>

namespace yieldc::cxx {

void repairCxx23(const clang::Decl *declaration);

} // namespace yieldc::cxx
