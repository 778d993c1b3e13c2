#pragma once

#include <string>

namespace yieldc {

// Directives that refuse any other runtime headers than those that came with this yieldc.
std::string runtimeCheck();

} // namespace yieldc
