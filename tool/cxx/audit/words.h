// A rewritten body as the flat list of words that the compiler will see.
#pragma once

#include "cxx/model/code.h"

namespace yieldc::cxx::audit {

struct Word {
    std::string text;
    Index token = none; // the input's, unless the word is generated
    Index point = none; // instead of text: the step suspends here, and later resumes
    Index turn = none;  // instead of text: the arm that ends with this token is stepped here

    [[nodiscard]] bool isGenerated(std::string_view word) const {
        return token == none && text == word;
    }
};

std::vector<Word> wordsOf(const Code &code, const Source &source);

// Breaks a body on purpose, so that a test can see the audit notice. The fault is "OLD=>NEW", and
// replaces the first OLD. A word of NEW that is also in OLD stays the same token of the input, and
// `...` stands for the same shortest run of words in both.
void miswrite(std::vector<Word> &words, std::string_view fault);

} // namespace yieldc::cxx::audit
