// Writes a lowered C++ file.
#pragma once

#include "cxx/model/program.h"
#include "model/diagnostic.h"
#include "model/options.h"

namespace yieldc::cxx {

enum class Purpose : std::uint8_t { Compile, Measure };

std::string emitFile(const LoweredFile &program, const States &states, const Options &options,
                     Purpose purpose, Diagnostics &diagnostics);

} // namespace yieldc::cxx
