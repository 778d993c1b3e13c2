// What does this code do with a jmp_buf?
#pragma once

#include <clang/AST/Expr.h>

namespace yieldc {

// The C library's setjmp or sigsetjmp, under any of their names.
bool isSetJump(const clang::Stmt *code);
bool isLongJump(const clang::CallExpr *call);

// The array that its first parameter is declared as, or null.
clang::QualType bufferTypeOf(const clang::FunctionDecl *function);

enum class JumpBufferCopy : std::uint8_t {
    None,
    Local, // from or to a local variable
    Lasting,
};
JumpBufferCopy jumpBufferCopyIn(const clang::Stmt *code);

// Whether the call, or one that it leads to in this file, frees or moves an object that holds one.
bool freesJumpBuffer(const clang::CallExpr *call);

} // namespace yieldc
