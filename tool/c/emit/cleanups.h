// Writes each cleanup as a function, and the calls that run the pending ones.
#pragma once

#include "c/emit/subject.h"

namespace yieldc {

void writeCleanupFunctions(Writer &out, const Subject &subject);

// Statements that run the cleanups from `first` until only `remaining` is pending.
std::string runCleanups(const Subject &subject, Index first, Index remaining);

// How generated code says that a cleanup is pending: counted from 1, with 0 for none.
inline std::string cleanupNumber(Index cleanup) {
    return cleanup == none ? "0" : std::to_string(cleanup + 1);
}

} // namespace yieldc
