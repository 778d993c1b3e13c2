// --dump: the results of the stages that both languages share, for work on yieldc itself.
#pragma once

#include "model/decisions.h"

#include <iosfwd>

namespace yieldc {

void dumpCommand(std::ostream &out, const std::vector<std::string> &commandLine);
void dumpTokens(std::ostream &out, const Source &source);
void dumpSummaries(std::ostream &out, const FileSummary &file);
void dumpPlan(std::ostream &out, const FileSummary &file, const FilePlan &plan);

} // namespace yieldc
