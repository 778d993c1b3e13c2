// Text to be inserted into the main file.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace yieldc::differential {

class Insertions {
public:
    // Texts at one offset come out in the order in which they were added.
    void add(unsigned offset, const std::string &text) { texts_[offset] += text; }

    // Gives the source from the offset `start` on.
    [[nodiscard]] std::string applyTo(std::string_view source, unsigned start = 0) const {
        std::string result;
        unsigned copied = start;
        for (const auto &[offset, text] : texts_) {
            result.append(source.substr(copied, offset - copied)).append(text);
            copied = offset;
        }
        return result.append(source.substr(copied));
    }

private:
    std::map<unsigned, std::string> texts_;
};

} // namespace yieldc::differential
