// Finds where a file-scope declaration drives a coroutine or takes its address.
#pragma once

#include "c/read/context.h"
#include "parse/ast_index.h"

namespace yieldc {

// Also reports suspensions outside coroutines, and frames that can't be complete.
void findUses(Context &context, const clang::Decl *declaration, const AstIndex &seen);

} // namespace yieldc
