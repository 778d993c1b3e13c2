// Lays out generated code with Clang's formatter, for output whose lines need not match the
// input's:
//
//     if (n) { frame->state = 7; return YC_YIELDED; case 7:; }
//
// gets a line for each statement. The formatter only proposes. A proposal is taken if it changes
// nothing but white space, and no directive, token or stringified argument with it.
#pragma once

#include "text/lexemes.h"

namespace yieldc {

// Formats the lines that hold generated code, and the blocks that these open.
void formatGeneratedCode(std::vector<Lexeme> &lexemes);

} // namespace yieldc
