// Numbers the resume points of a C++ file, and finds the jumps that lead to each.
#pragma once

#include "cxx/model/program.h"
#include "model/options.h"

namespace yieldc::cxx {

States numberStates(const LoweredFile &program, const Options &options);

} // namespace yieldc::cxx
