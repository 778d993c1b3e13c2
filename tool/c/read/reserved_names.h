// Warns of the user's names that generated code would mistake for its own.
//
// Most generated names give way to the user's. Those can't that a macro or another file has to work
// out, such as yc_next_parse for a coroutine `parse`, nor can the runtime's.
#pragma once

#include "c/read/context.h"

namespace yieldc {

// Call it once all coroutines are known.
void checkReservedNames(const Context &context);

} // namespace yieldc
