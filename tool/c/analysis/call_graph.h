// Who calls whom?
#pragma once

#include "c/model/program.h"

namespace yieldc {

// The coroutines that have bodies, in the order of the file.
std::vector<Index> definedCoroutines(const Program &program);

// For each coroutine, one of `sources` that it is or may come to call; or none.
std::vector<Index> reachesOneOf(const Program &program, const std::vector<Index> &sources);
// For each coroutine, one of `sources` that it is or may be called from; or none.
std::vector<Index> reachedFromOneOf(const Program &program, const std::vector<Index> &sources);

} // namespace yieldc
