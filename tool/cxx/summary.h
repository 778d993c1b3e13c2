// Tells the planner about a C++ file, and hands its decisions on to the rewriter.
#pragma once

#include "cxx/read/uses.h"
#include "model/decisions.h"

namespace yieldc::cxx {

struct Summarized {
    FileSummary summary;
    std::vector<Routine *> routines; // for each of summary.coroutines; an instance has its template
};

Summarized summarizeFile(File &file, const std::vector<CoroutineUse> &uses);

// Writes each decision into its Routine.
void applyPlan(File &file, const Summarized &summarized, const FilePlan &plan);

// Refuses a `yc_frame(f)` whose size is needed above the end of `f`.
void checkFramesAreComplete(File &file, const std::vector<CoroutineUse> &uses);

} // namespace yieldc::cxx
