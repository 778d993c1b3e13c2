// Turns a parsed C++ file into its model, with every coroutine rewritten.
#pragma once

#include "cxx/model/program.h"
#include "model/diagnostic.h"
#include "model/options.h"
#include "parse/parse.h"

namespace yieldc::cxx {

Program buildProgram(clang::Sema &sema, const PreprocessorLog &log, const Options &options,
                     Diagnostics &diagnostics);

} // namespace yieldc::cxx
