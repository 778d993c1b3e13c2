// Which callees' frames can lie inside their callers', and where in the file is each struct
// defined?
#pragma once

#include "c/model/plan.h"
#include "model/diagnostic.h"

namespace yieldc {

// Gives the defined coroutines in the order of their structs: each after those that it embeds.
std::vector<Index> placeFrames(const Program &program, Plans &plans, Diagnostics &diagnostics);

} // namespace yieldc
