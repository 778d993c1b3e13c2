// Finds what a coroutine can't do when SDCC is to compile it:
//
//     YC_GENERATOR(struct point) void f(void);    // SDCC passes no struct by value,
//     yc_new(g);                                  // and a yc_handle is one
//     __critical { yc_yield(); }                  // Clang can't see what its keywords mean
#pragma once

#include "model/diagnostic.h"
#include "parse/preprocessor_log.h"

namespace yieldc {

void checkSdccLimits(const clang::ASTContext &ast, const PreprocessorLog &log,
                     Diagnostics &diagnostics);

} // namespace yieldc
