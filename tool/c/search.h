// The step between parsing a C file and reading its bodies: which of its functions need twins, and
// where may its calls through pointers go? plan/inference.h has the idea.
#pragma once

#include "model/call_answers.h"
#include "parse/parse.h"

namespace yieldc {

struct SearchedInput {
    FileAnswers answers;
    // Unless this is empty, it has to be parsed in the input's place: see c/read/pasting.h.
    std::string pastedText;
    std::vector<std::string> movedIncludes;
};

SearchedInput searchC(const ParsedFile &file, const Options &options, Diagnostics &diagnostics);

} // namespace yieldc
