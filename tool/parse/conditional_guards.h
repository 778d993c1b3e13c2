// A plan holds for one choice of #if branches. This finds the branches that were not chosen.
#pragma once

#include "parse/preprocessor_log.h"

namespace yieldc {

// Appends the guards for a coroutine's definition to `source`.
void guardConditionals(const clang::Preprocessor &preprocessor, const PreprocessorLog &log,
                       Range definition, Source &source);

} // namespace yieldc
