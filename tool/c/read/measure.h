// Asks Clang how the target lays out the types of generated code.
#pragma once

#include "model/report.h"

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace yieldc {

struct MeasuredFrame {
    std::uint64_t bytes = 0;
    std::uint64_t align = 0;
    std::map<std::string, Extent> members; // by path, as in "shared.buffer"
};

struct MeasuredParameter {
    std::string type;
    // Of the value or what it points at; 0 if that is incomplete.
    std::uint64_t bytes = 0;
    std::uint64_t align = 0;
};

struct Measurements {
    std::map<std::string, MeasuredFrame> frames;                     // by struct tag
    std::map<std::string, std::vector<MeasuredParameter>> functions; // generated and external
    std::uint64_t pointerBytes = 0;
    bool compiles = false;
};

// Parses `generated` in the input's place.
Measurements measure(const std::vector<std::string> &commandLine, const std::string &ownHeader,
                     const std::string &generated);

} // namespace yieldc
