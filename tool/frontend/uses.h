// Finds where a file-scope declaration drives a coroutine or takes its address.
#pragma once

#include "frontend/context.h"
#include "frontend/sightings.h"

namespace yieldc {

// Also reports suspensions outside coroutines, and frames that can't be complete.
void findUses(Context &context, const clang::Decl *declaration, const Sightings &seen);

} // namespace yieldc
