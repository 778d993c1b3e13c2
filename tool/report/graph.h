// --graph: the state machines, in Graphviz's language.
#pragma once

#include "model/report.h"

#include <string>
#include <vector>

namespace yieldc {

std::string graphDot(const std::vector<FunctionReport> &functions);

} // namespace yieldc
