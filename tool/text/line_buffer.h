// Output text that knows which line of the input the compiler will take it for.
#pragma once

#include "model/source.h"
#include "text/draft.h"

#include <string_view>

namespace yieldc {

class LineBuffer {
public:
    LineBuffer(const Source &source, bool directives) : source_(&source), directives_(directives) {}

    // Appends generated code, with a space first if it would otherwise join the previous token.
    void append(std::string_view code);
    // The same for one of the user's tokens, at its own place.
    void appendOwnToken(std::string_view code);
    // Appends bytes of the input, with every line ending as \n.
    void appendInput(Index begin, Index end);
    // Adds a space if a token that starts with `next` would join the previous one.
    void separate(char next);
    void space();
    void freshLine();
    void blankLine();

    // Continues on `line` of the unit's file, indented as the input is at `offset`.
    void moveTo(const Unit &unit, unsigned line, Index offset);
    [[nodiscard]] bool isAt(const Unit &unit, unsigned line) const;
    [[nodiscard]] bool isAtLineStart() const { return text_.ends_with('\n'); }
    // The text just appended took the compiler to this unit's line.
    void arrivedAt(const Unit &unit);
    void forgetLine() {
        line_ = 0;
        fileName_ = none;
    }

    [[nodiscard]] std::size_t size() const { return text_.size(); }
    // These two describe the text from offset `begin` to the present end.
    void noteGenerated(std::size_t begin);
    void noteMacroCall(std::size_t begin, const Unit &unit);

    [[nodiscard]] Draft take();

private:
    [[nodiscard]] bool wouldJoin(char next) const;
    void trimBlanks();
    void newline();

    const Source *source_;
    bool directives_;
    std::string text_;
    Draft draft_;       // all but its text
    unsigned line_ = 0; // 0 if unknown
    Index fileName_ = none;
};

} // namespace yieldc
