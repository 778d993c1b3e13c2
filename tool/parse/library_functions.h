// What is known of the C library's functions, whose bodies are out of sight.
#pragma once

#include <clang/AST/Expr.h>

namespace yieldc {

// Whether the call is done with every pointer among its arguments when it returns, as memcpy and
// puts are. If its result is a pointer, that may point into the first argument.
bool keepsNoArgument(const clang::CallExpr *call);

} // namespace yieldc
