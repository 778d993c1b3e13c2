// What a debugger can't see in a frame: the line of each state, and the fields that are in use.
#pragma once

#include "c/emit/subject.h"

#include <string>

namespace yieldc {

// A line for file scope, which gdb/yieldc-gdb.py reads. Empty on the stackful engine. For example:
//     YC_DEBUG_MAP(yc_map_range, "0 4 lo=lo hi=hi; 6 6 hi=hi i=i")
std::string debugMap(const Subject &subject);

} // namespace yieldc
