// A twin passes on whatever its callees yield and receive, so the coroutine above it must have
// those types. One library may still serve coroutines of several types:
//
//     YC_GENERATOR(int) void numbers(void) { walk(on_number); }
//     YC_GENERATOR(char *) void words(void) { walk(on_word); }
//
// The search can't tell that `numbers` never gets to `on_word`, so such a call is checked as the
// program runs. It is an error if direct calls alone lead to the clash, or if nothing fits.
#pragma once

#include "plan/pausing.h"

namespace yieldc {

// Whether `caller` may call `callee`, going by what they yield and receive.
bool passesValuesOn(const FunctionFacts &caller, const FunctionFacts &callee);

struct ValueClashes {
    std::vector<bool> isChecked;                       // for each function
    std::vector<std::pair<Index, CallProblem>> errors; // with the coroutine that each is about
};

ValueClashes findValueClashes(const Pausing &pausing);

} // namespace yieldc
