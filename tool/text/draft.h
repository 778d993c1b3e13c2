// Output before it is laid out, with what the layout has to know of it.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace yieldc {

struct Draft {
    // Bytes [begin, end) of the text.
    struct Span {
        std::size_t begin = 0;
        std::size_t end = 0;
    };
    // One of the user's macro invocations, kept as it was written.
    struct MacroCall {
        Span span;
        bool usesLine = false;
    };

    std::string text;
    // For each line of the text, the number that the compiler gives it; 0 where that is of no
    // concern.
    std::vector<unsigned> lineNumbers;
    std::vector<Span> generated;       // all but the user's text at its own place; in order
    std::vector<MacroCall> macroCalls; // in order
};

} // namespace yieldc
