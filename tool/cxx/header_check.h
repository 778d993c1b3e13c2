// Writes the header of a C++ file, and makes sure that it compiles alone.
#pragma once

#include "cxx/model/program.h"
#include "cxx/read/measure.h"
#include "model/diagnostic.h"
#include "model/options.h"

namespace yieldc::cxx {

// A coroutine that is left out can still be used through its prototype, which allocates.
std::string checkedHeader(const LoweredFile &program, const std::map<Index, ProbedFrame> &frames,
                          const std::vector<std::string> &commandLine, const Options &options,
                          Diagnostics &diagnostics);

} // namespace yieldc::cxx
