// Decides what becomes of each attribute of a coroutine.
//
// A stackless coroutine is no longer a function: its code moves into a step function with another
// name and signature. An attribute that says how to compile the code moves along, and one that only
// helps to check or optimise calls is dropped. Any other is reported.
#pragma once

#include "c/read/context.h"

namespace yieldc {

// `body.definition` must be set.
void readAttributes(const Context &context, const clang::FunctionDecl *function, Body &body);

} // namespace yieldc
