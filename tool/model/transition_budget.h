// How long the reports search for the states that can follow one.
#pragma once

#include <cstddef>

namespace yieldc {

// Among thousands of states each may follow most others, so they share a fixed amount of searching.
inline std::size_t searchStepsForEachOf(std::size_t states) {
    constexpr std::size_t stepsForAll = 1'000'000;
    constexpr std::size_t leastForOne = 64;
    return leastForOne + (stepsForAll / states);
}

} // namespace yieldc
