#pragma once

#include <string>
#include <string_view>

namespace yieldc {

// A C string literal with exactly these bytes.
std::string stringLiteral(std::string_view bytes);

} // namespace yieldc
