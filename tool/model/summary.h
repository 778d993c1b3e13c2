// What both languages tell the planner about a function.
#pragma once

#include "model/source.h"

namespace yieldc {

struct Obstacle {
    Location location = 0;
    std::string what; // completes "it ...", as in "calls alloca"
};

enum class EngineRequest : std::uint8_t { Any, Stackless, Stackful, SharedStack };

} // namespace yieldc
