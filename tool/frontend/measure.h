// Asks Clang how the target lays out the generated frames.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace yieldc {

struct Extent {
    std::uint64_t offset = 0;
    std::uint64_t bytes = 0;
};

struct MeasuredFrame {
    std::uint64_t bytes = 0;
    std::map<std::string, Extent> members; // by path, as in "shared.buffer"
};

// Parses `lowered` in the input's place. The result is keyed by struct tag.
std::map<std::string, MeasuredFrame> measureFrames(const std::vector<std::string> &commandLine,
                                                   const std::string &lowered);

} // namespace yieldc
