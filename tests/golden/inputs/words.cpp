// Locals of each kind, a range-for, a cleanup, and a call of another coroutine.
// golden: words.cpp
// golden: words.no-line.cpp --no-line
#include <string>
#include <vector>
#include <yieldc.h>

void log(const std::string &text);

YC_GENERATOR(char) static int letters(const std::string &word) {
    for (std::size_t i = 0; i < word.size(); i++) {
        char letter = word[i];
        yc_yield(letter);
    }
    return static_cast<int>(word.size());
}

YC_GENERATOR(char) static void sentence(std::vector<std::string> words) {
    std::string summary = "letters: ";
    yc_defer(log(summary));
    int total = 0;
    for (const std::string &word : words) {
        total += letters(word);
        yc_yield(' ');
    }
    summary += std::to_string(total);
}
