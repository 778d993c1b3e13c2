// Turns a parsed C++ file into its model, with every coroutine rewritten.
#pragma once

#include "frontend/recording.h"
#include "model/cxx/program.h"
#include "model/diagnostic.h"
#include "model/options.h"

namespace yieldc::cxx {

Program buildProgram(clang::Sema &sema, const Recording &recording, const Options &options,
                     Diagnostics &diagnostics);

} // namespace yieldc::cxx
