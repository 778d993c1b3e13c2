// Numbers the places where a coroutine can wait. 0 is always the start.
//
//     lines of the suspensions      7  9  9  12
//     --states=line                 7  9  1  12     and 2 for "finished"
//     --states=dense                1  2  3  4      and 5
#pragma once

#include "model/options.h"

#include <vector>

namespace yieldc {

struct StateNumbering {
    std::vector<unsigned> numbers; // for each suspension
    unsigned done = 1;
    unsigned bytes = 1; // of the smallest unsigned type that holds all these
};

// A language calls this once it has split a body, since only then does it know its suspensions.
StateNumbering numberStates(const std::vector<unsigned> &lines, StateNumbers style);

} // namespace yieldc
