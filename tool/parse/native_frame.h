// Calls that tie a function to its frame on the native stack, in C and in C++.
//
// A stackless coroutine gets a new native frame at each resume. So after a suspension, memory from
// alloca would be gone, a jmp_buf would lead into a dead frame, and the return address would
// differ.
#pragma once

#include "model/summary.h"

#include <clang/AST/Expr.h>

#include <optional>

namespace yieldc {

struct NativeFrameUse {
    Obstacle obstacle;
    std::optional<Obstacle> exposure; // if the call gives an address within the frame
};

std::optional<NativeFrameUse> findNativeFrameUse(const clang::CallExpr *call);

} // namespace yieldc
