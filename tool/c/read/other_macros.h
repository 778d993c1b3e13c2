// Makes a body allow for what its macros do under other flags. parse/macro_uses.h has the idea.
#pragma once

#include "c/read/context.h"

namespace yieldc {

// Call once the body has its variables and cleanups.
void allowForOtherMacros(const Context &context, const clang::FunctionDecl *function, Body &body);

} // namespace yieldc
