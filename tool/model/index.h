// The numbers by which the model's parts refer to each other, and to the input.
#pragma once

#include <cstdint>
#include <limits>

namespace yieldc {

using Index = std::uint32_t;
inline constexpr Index none = std::numeric_limits<Index>::max();

// A place that a diagnostic can point at. 0 is nowhere.
using Location = std::uint64_t;

} // namespace yieldc
