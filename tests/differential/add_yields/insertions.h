// Text to be inserted into the main file.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace yieldc::differential {

class Insertions {
public:
    // Texts at one offset come out in the order in which they were added.
    void add(unsigned offset, std::string text) { texts_.emplace_back(offset, std::move(text)); }

    [[nodiscard]] std::string applyTo(std::string_view source) const {
        auto sorted = texts_;
        std::stable_sort(sorted.begin(), sorted.end(),
                         [](const auto &a, const auto &b) { return a.first < b.first; });
        std::string result;
        unsigned copied = 0;
        for (const auto &[offset, text] : sorted) {
            result.append(source.substr(copied, offset - copied)).append(text);
            copied = offset;
        }
        return result.append(source.substr(copied));
    }

private:
    std::vector<std::pair<unsigned, std::string>> texts_;
};

} // namespace yieldc::differential
