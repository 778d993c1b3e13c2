// --explain: the report, for people.
#pragma once

#include "model/report.h"

#include <string>
#include <vector>

namespace yieldc {

std::string explanation(const std::string &file, const std::vector<FunctionReport> &functions);

// As users know it: "stackless", "shared-stack" or "private-stack".
const char *engineName(Engine engine);

} // namespace yieldc
