// Writes what stands in the place of a coroutine's definition: its step and cancel functions.
#pragma once

#include "c/emit/subject.h"

namespace yieldc {

void writeStackless(Writer &out, const Subject &subject);
void writeStackful(Writer &out, const Subject &subject);

// What the driver sees at a suspension that is not a call.
inline std::string statusOf(Suspension::Kind kind) {
    return kind == Suspension::Kind::Value   ? "YC_VALUE"
           : kind == Suspension::Kind::Wait  ? "YC_WAITING"
           : kind == Suspension::Kind::Input ? "YC_NEEDS_INPUT"
                                             : "YC_YIELDED";
}

} // namespace yieldc
