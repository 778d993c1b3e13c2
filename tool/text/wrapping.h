// Breaks the lines that generated code has made too long. A #line before each new line keeps its
// number, so __LINE__, breakpoints and coverage are what they would be on the one line:
//
//     put(io, i); frame->state = __LINE__; return YC_VALUE; case __LINE__: i = frame->i;
//
// becomes, if that is line 7 and too long,
//
//     put(io, i); frame->state = __LINE__; return YC_VALUE;
//     #line 7
//     case __LINE__: i = frame->i;
//
// No directive may stand among a macro's arguments. A break there has none, and the #line follows
// the call. That does no harm, since compilers place all of an expansion at the macro's name.
#pragma once

#include "text/lexemes.h"

namespace yieldc {

inline constexpr std::size_t widestLine = 160;

// Cuts long generated string literals at spaces, so that their lines can be broken.
std::vector<Lexeme> withShortStrings(std::vector<Lexeme> lexemes);

// Lines that hold nothing generated stay as they are.
void wrapLines(std::vector<Lexeme> &lexemes, std::size_t width);

} // namespace yieldc
