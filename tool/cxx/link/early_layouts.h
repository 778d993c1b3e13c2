// Keeps a long chain of calls within the compiler's limit on nested instantiations.
//
// The compiler works out a frame when something needs it, and for that the frames of its callees,
// and so on down. So every few levels, generated code asks for a frame as soon as it can be known:
//
//     void f32() { ...; yc::impl::lay_out<alias of f32>(); }
//
// If callers come before their callees, those statements all gather in the last callee.
#pragma once

#include "cxx/read/catalog.h"

namespace yieldc::cxx {

// Sets Routine::isLaidOutEarly and Routine::laysOut. `routines` has one for each summary.
void scheduleLayouts(const FileSummary &file, const std::vector<Routine *> &routines,
                     const FilePlan &plan);

// The statements that follow the definition of its step.
std::string earlyLayouts(const Routine &routine);

} // namespace yieldc::cxx
