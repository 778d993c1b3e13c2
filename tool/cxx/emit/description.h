// Describes a C++ coroutine for --explain, --report and --graph. Sizes are added later.
#pragma once

#include "cxx/model/program.h"

namespace yieldc::cxx {

FrameReport describe(const LoweredFile &program, const States &states, Index function);

} // namespace yieldc::cxx
