// --dump=bodies for C++: each function's slots and suspensions, and how a resume reaches them.
#pragma once

#include "cxx/model/program.h"

#include <iosfwd>

namespace yieldc::cxx {

void dumpProgram(std::ostream &out, const LoweredFile &program, const States &states);

} // namespace yieldc::cxx
