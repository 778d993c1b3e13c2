// Finds what lowering may change, depending on decisions that are made later. See Caveat.
#pragma once

#include "c/read/context.h"
#include "c/read/operands.h"

namespace yieldc {

// A variable in a frame gets its whole value at once, so in `{.w = 2, .h = area(&box)}` the call
// would not see `w`.
std::optional<Caveat> checkOwnAddress(const clang::VarDecl *variable, Index id,
                                      OperandRules &operands);

// A compiler may compute the address of a thread-local once, and use it after a switch of stacks.
std::optional<Caveat> checkThreadLocals(const Context &context, const AstIndex &seen);

// A pragma such as `unroll` must stand right before its loop.
std::optional<Caveat> checkLoopHints(const Context &context, const clang::AttributedStmt *loop);

} // namespace yieldc
