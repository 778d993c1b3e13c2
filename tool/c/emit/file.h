// Writes the lowered file: the input, with generated code in the place of each coroutine.
#pragma once

#include "c/emit/symbols.h"
#include "model/diagnostic.h"

namespace yieldc {

// `frameOrder` is that of placeFrames.
std::string emitFile(const Program &program, const Plans &plans,
                     const std::vector<Index> &frameOrder, const Options &options, Symbols &symbols,
                     Diagnostics &diagnostics);

} // namespace yieldc
