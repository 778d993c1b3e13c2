// How the program that add_yields writes gets to its suspensions.
#pragma once

namespace yieldc::differential {

struct Style {
    bool infers = false;       // the functions in between have no annotation
    bool usesPointers = false; // and are called through pointers
};

} // namespace yieldc::differential
