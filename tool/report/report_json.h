// --report: the report, for programs.
#pragma once

#include "model/report.h"

#include <string>
#include <vector>

namespace yieldc {

std::string reportJson(const std::vector<FunctionReport> &functions);

} // namespace yieldc
