// What a plan takes from declarations outside the coroutine, which an #if may choose too:
//
//     #ifdef PRECISE
//     typedef double real;
//     #else
//     typedef float real;
//     #endif
//     ... sum += ready ? next() : x * x;      // the output declares a `float` for this value
//
// A local that is declared as `real` needs nothing, since its field is declared so too.
#pragma once

#include "parse/macro_checks.h"

#include <clang/AST/Decl.h>

namespace yieldc {

// Adds checks of all that decides a type or a length which the output spells by itself, or a choice
// such as _Generic's. `coroutines` are their names.
void checkDerivedTypes(const clang::FunctionDecl *function,
                       const std::set<llvm::StringRef> &coroutines, MacroChoices &choices,
                       MacroChecks &checks);

} // namespace yieldc
