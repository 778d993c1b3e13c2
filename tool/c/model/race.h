// What a yc_await, a yc_race or a yc_all keeps while it waits. c/lower/races.cpp has the idea.
#pragma once

#include "model/source.h"

namespace yieldc {

// A lone yc_await counts as a race with one arm, and without a state.
struct Race {
    std::string form;
    Index token = 0;
    Index state = none;   // the variable that says whose turn it is
    Index cleanup = none; // which cancels its arms
    std::vector<Index> arms;
};

// It has a `wait`, an `inner` race, or a `callee`.
struct Arm {
    Index token = 0;
    Index wait = none; // the variable for the scheduler's record
    Index inner = none;
    Index callee = none;

    // Of a call.
    Index chain = none;     // a variable, unless the planner finds that nothing is allocated
    bool allocates = false; // the callee's frame is the first on that chain
    Index field = none;     // or else it lies here
    Index scope = none;     // in which that field is in use
};

} // namespace yieldc
