// Which calls of setjmp can be made again at each resume?
#pragma once

#include <clang/AST/Expr.h>

namespace yieldc {

// The C library's setjmp or sigsetjmp, under any of their names.
bool isSetJump(const clang::Stmt *code);

} // namespace yieldc
