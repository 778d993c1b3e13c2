// Tells the gdb script what a C++ frame holds in each state; see <yieldc/cxx/description.hpp>.
//
//     YC_DEBUG_MAP(yc_map_launch_1A2B3C4D, "Rocket::launch; rounds,; 0 14; 18 18 >2; @ round=1 0
//     1")
//
// The first entry is the coroutine's name, and the second its parameters. Then each state has
// its number, its line and the part of its callee. Last, each variable has its part, and the resume
// points from the first where it is in scope up to the first where it no longer is.
#pragma once

#include "cxx/model/program.h"

namespace yieldc::cxx {

// Lines for file scope.
std::string debugMap(const LoweredFile &program, const States &states,
                     const LoweredFunction &function);

} // namespace yieldc::cxx
