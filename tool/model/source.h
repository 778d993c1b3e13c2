// The input file as the parser saw it: tokens after macro expansion, each tied to the text that it
// came from. Every later stage names code by token, so an edit inside a macro is like any other.
#pragma once

#include "model/index.h"
#include "model/macro_notes.h"

#include <string>
#include <vector>

namespace yieldc {

// Tokens [begin, end).
struct Range {
    Index begin = 0;
    Index end = 0;

    [[nodiscard]] bool empty() const { return begin >= end; }
    [[nodiscard]] bool contains(Index token) const { return begin <= token && token < end; }
};

struct Token {
    std::string text;
    Location location = 0;
    Index unit = 0;
    Index argumentOffset = none; // where it is written, if in an argument of its unit's macro
    bool spaceBefore = false;
    bool namesMacro = false;          // written out, it would be expanded once more
    bool namesMacroElsewhere = false; // but not where it stands
};

// A stretch of the file that is kept or replaced whole: one token, or one macro invocation.
struct Unit {
    enum class Kind : std::uint8_t { Token, Macro, Include };

    Kind kind = Kind::Token;
    Range tokens;
    Index beginOffset = 0;
    Index endOffset = 0;
    unsigned line = 0; // these three honour the file's own #line directives
    unsigned endLine = 0;
    Index fileName = 0;
    Index macroEpoch = 0;         // how many directives before it may have changed a macro
    bool quotesArguments = false; // with # or ##
    bool followsPragma = false;
    bool usesLine = false;
    Index counterUses = 0;
    Index countedBefore = 0; // uses of __COUNTER__ in the units before it
};

// Text that stops the output from being built with other #if conditions.
struct ConditionalGuard {
    Index offset = 0;
    bool addsElse = false;
    std::string macros; // those that its #if tests, in quotes
};

struct Source {
    std::string text;
    std::vector<Token> tokens; // the last one is empty, and stands at the end of the file
    std::vector<Unit> units;
    std::vector<std::string> fileNames;   // the input's own comes first
    std::vector<ConditionalGuard> guards; // by offset
    MacroNotes macroNotes;

    [[nodiscard]] const Unit &unitOf(Index token) const { return units[tokens[token].unit]; }
    [[nodiscard]] unsigned lineOf(Index token) const { return unitOf(token).line; }
};

// New text for some tokens, wherever they are written out.
struct Substitution {
    Range range;
    std::string text;
};

} // namespace yieldc
