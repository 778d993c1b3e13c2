// Which calls take the callee's frame from the allocator?
#pragma once

#include "cxx/read/uses.h"

namespace yieldc::cxx {

// Those that close a cycle, and those whose callee is defined only after the caller's frame is
// used.
void placeFrames(File &file, const std::vector<Use> &uses);

} // namespace yieldc::cxx
