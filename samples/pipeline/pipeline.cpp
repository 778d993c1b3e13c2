// pipeline WORD COUNT FILE: prints the first COUNT lines that contain WORD, and reads no further.
#include "stages.yc.hpp"

#include <charconv>
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <string>
#include <string_view>

namespace {

struct Line {
    std::size_t number;
    std::string text;
};

// The file is opened when the first line is asked for, and closed when the generator is dropped.
// NOLINTNEXTLINE(performance-unnecessary-value-param): the body runs after the call has returned
yc::generator<Line> lines_of(std::string path) {
    std::ifstream file(path);
    if (!file)
        throw std::runtime_error("can't open " + path);
    std::size_t number = 0;
    for (std::string text; std::getline(file, text);)
        yc_yield(Line{++number, std::move(text)});
    if (file.bad())
        throw std::runtime_error("can't read " + path);
    return {};
}

bool parse_count(std::string_view text, std::size_t &count) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    return error == std::errc() && end == text.data() + text.size();
}

} // namespace

int main(int argc, char **argv) {
    std::size_t count = 0;
    if (argc != 4 || !parse_count(argv[2], count)) {
        std::cerr << "usage: pipeline WORD COUNT FILE\n";
        return 2;
    }
    const std::string word = argv[1];
    const auto has_word = [&](const Line &line) {
        return line.text.find(word) != std::string::npos;
    };

    try {
        for (const Line &line : take(filter(lines_of(argv[3]), has_word), count))
            std::cout << line.number << ':' << line.text << '\n';
    } catch (const std::runtime_error &error) { // from lines_of, through both stages
        std::cerr << "pipeline: " << error.what() << '\n';
        return 1;
    }
}
