// The stages after the frontend, for a C++ file.
#pragma once

#include "cxx/model/program.h"
#include "driver/pipeline.h"
#include "model/diagnostic.h"

namespace yieldc {

void lowerCxx(const cxx::Program &program, const std::vector<std::string> &commandLine,
              const Options &options, Lowered &lowered, Diagnostics &diagnostics);

} // namespace yieldc
