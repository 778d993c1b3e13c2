// The output as a list of tokens and comments, each with the white space before it. Layout changes
// only that space, so it can't change what the compiler reads.
#pragma once

#include "text/draft.h"

#include <string_view>

namespace yieldc {

struct Lexeme {
    std::string space;
    std::string text;
    unsigned line = 0; // as in Draft::lineNumbers
    bool isGenerated = false;
    bool mayBeQuoted = false; // by a # in one of the user's macros
    bool startsDirective = false;
    // These three describe the place of `space`.
    bool inDirective = false;
    bool inMacroCall = false; // no directive may stand here, and # could make text of a new space
    bool keepsLine = false;   // a line break here would change a __LINE__

    [[nodiscard]] bool isComment() const {
        return text.starts_with("//") || text.starts_with("/*");
    }
    [[nodiscard]] bool startsLine() const { return space.find('\n') != std::string::npos; }
};

// The last one has no text, and holds the space at the end of the file.
std::vector<Lexeme> lexemesOf(const Draft &draft);
std::string textOf(const std::vector<Lexeme> &lexemes);

// Whether two tokens are still those two without a space between them.
bool mayTouch(const std::string &left, const std::string &right);

} // namespace yieldc
