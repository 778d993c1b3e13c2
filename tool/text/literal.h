// Small pieces of C that both emitters write.
#pragma once

#include <string>
#include <string_view>

namespace yieldc {

// A C string literal with exactly these bytes.
std::string stringLiteral(std::string_view bytes);

// The unsigned type of 1, 2 or 4 bytes in which a frame keeps its state.
std::string stateTypeOf(std::size_t bytes);

} // namespace yieldc
