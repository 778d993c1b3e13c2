// What the search of plan/inference.h adds to the model of one file.
#pragma once

#include "model/source.h"

namespace yieldc {

enum class Role : std::uint8_t {
    Annotated,
    Twin, // of an ordinary function, which stays. On a stack, it only calls that
    // Makes one call of a variadic function on a stack. Its first parameter is that function.
    VariadicCall,
};

// How the rest of the program gets to a coroutine.
struct Reached {
    std::string symbol;         // the end of its generated names, unless that is its own name
    bool fromElsewhere = false; // other files call it, though they know no annotation of it
    bool isElsewhere = false;   // and this is one of those
    bool asTarget = false;      // of calls through pointers, which test for its address
    bool byName = false;        // or else the program may lack it, if it is elsewhere
    bool underOwnName = false;  // ordinary code calls a function of that name, which is generated
    std::string checkedTypes;   // the arguments of yc_check_values, if twins must ask that first
    std::string path, abandonedCleanup; // as in Summary
};

// A call through a pointer that may lead to a coroutine or a twin.
struct PointerCall {
    std::vector<Index> types; // of the pointer, and then of each argument
    std::vector<Index> targets;
};

// A yc_can_suspend().
struct DriverQuery {
    Range range;
    bool isInCleanup = false;
};

} // namespace yieldc
