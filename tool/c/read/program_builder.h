// Clang in, model out.
#pragma once

#include "c/model/program.h"
#include "model/diagnostic.h"
#include "parse/parse.h"

namespace yieldc {

// Whether the compiler flags have -Os or -Oz.
bool optimisesForSize(const ParsedFile &file);

Program buildProgram(const ParsedFile &file, const FileAnswers &answers, const Options &options,
                     Diagnostics &diagnostics);

} // namespace yieldc
