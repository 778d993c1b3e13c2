// A twin's body is read like any coroutine's. But nobody asked for it, and its text may be a
// library's, so whatever would be an error only makes it run its original on a stack.
#pragma once

#include "c/read/context.h"

namespace yieldc {

// `readBody` gives the coroutine its body.
void readTwin(Context &context, const clang::FunctionDecl *function,
              llvm::function_ref<void()> readBody);

// Once all is read: what ordinary code calls the coroutines, and what the output must include.
void settlePlainCalls(Context &context);

} // namespace yieldc
