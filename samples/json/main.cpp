// json <FILE: prints an outline of a JSON document, a line for each event, as its bytes arrive.
#include "parser.hpp"

#include <iomanip>
#include <iostream>
#include <unistd.h>

namespace {

class Outline {
public:
    void operator()(json::Event event, const std::string &text) {
        using json::Event;
        if (event == Event::end_object || event == Event::end_array)
            depth_--;
        if (!follows_key_)
            std::cout << std::string(2 * depth_, ' ');
        if (event == Event::begin_object || event == Event::begin_array)
            depth_++;

        follows_key_ = event == Event::key;
        if (event == Event::key)
            std::cout << text << ": ";
        else if (event == Event::string)
            std::cout << std::quoted(text) << '\n';
        else
            std::cout << text << '\n';
    }

private:
    std::size_t depth_ = 0;
    bool follows_key_ = false;
};

} // namespace

int main() {
    json::Parser parser{Outline()};
    try {
        char buffer[4096];
        while (const ssize_t size = read(STDIN_FILENO, buffer, sizeof buffer)) {
            if (size < 0)
                throw std::runtime_error("can't read the input");
            parser.feed({buffer, static_cast<std::size_t>(size)});
            std::cout.flush();
        }
        parser.finish();
    } catch (const std::runtime_error &error) {
        std::cerr << "json: " << error.what() << '\n';
        return 1;
    }
}
