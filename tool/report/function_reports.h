// Joins what the planner decided with what the language says of each frame.
#pragma once

#include "model/diagnostic.h"
#include "model/options.h"
#include "model/report.h"

namespace yieldc {

// `frames` has one for each of `file.defined`. A frame beyond --max-frame is an error.
std::vector<FunctionReport> reportFunctions(const FileSummary &file, const FilePlan &plan,
                                            std::vector<FrameReport> frames, const Options &options,
                                            Diagnostics &diagnostics);

} // namespace yieldc
