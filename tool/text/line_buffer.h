// Output text that knows which line of the input the compiler will take it for.
#pragma once

#include "model/source.h"
#include "text/code_spreader.h"

#include <string_view>

namespace yieldc {

class LineBuffer {
public:
    LineBuffer(const Source &source, bool directives) : source_(&source), directives_(directives) {}

    // Appends code, with a space first if it would otherwise join the previous token.
    void append(std::string_view code);
    // The same for generated statements.
    void appendStatements(std::string_view code);
    // Appends bytes of the input, with every line ending as \n.
    void appendInput(Index begin, Index end);
    // Adds a space if a token that starts with `next` would join the previous one.
    void separate(char next);
    void space();
    void freshLine();

    // Continues on `line` of the unit's file, indented as the input is at `offset`.
    void moveTo(const Unit &unit, unsigned line, Index offset);
    [[nodiscard]] bool isAt(const Unit &unit, unsigned line) const;
    // The text just appended took the compiler to this unit's line.
    void arrivedAt(const Unit &unit);
    void forgetLine() {
        line_ = 0;
        fileName_ = none;
    }

    [[nodiscard]] std::string take();

private:
    [[nodiscard]] bool wouldJoin(char next) const;
    void trimBlanks();
    void newline();

    const Source *source_;
    bool directives_;
    CodeSpreader spreader_;
    std::string text_;
    unsigned line_ = 0; // 0 if unknown
    Index fileName_ = none;
};

} // namespace yieldc
