// Writes a lowered C++ file.
#pragma once

#include "cxx/model/program.h"
#include "model/diagnostic.h"
#include "model/options.h"

namespace yieldc::cxx {

// The largest value of the smallest type that holds a function's states.
unsigned finishedState(unsigned largest);

enum class Purpose : std::uint8_t { Compile, Measure };

std::string emitFile(const LoweredFile &program, const States &states, const Options &options,
                     Purpose purpose, Diagnostics &diagnostics);

} // namespace yieldc::cxx
