#include "text/literal.h"

namespace yieldc {

std::string stringLiteral(std::string_view bytes) {
    std::string literal = "\"";
    for (const char c : bytes) {
        const auto byte = static_cast<unsigned char>(c);
        const bool startsTrigraph = c == '?' && literal.back() == '?';
        if (c == '"' || c == '\\' || startsTrigraph) {
            literal += {'\\', c};
        } else if (byte < ' ' || byte > '~') {
            literal += '\\';
            for (const unsigned shift : {6U, 3U, 0U})
                literal += static_cast<char>('0' + ((byte >> shift) & 7U));
        } else {
            literal += c;
        }
    }
    return literal + '"';
}

std::string stateTypeOf(std::size_t bytes) {
    return bytes == 1 ? "unsigned char" : bytes == 2 ? "unsigned short" : "yc_wide_state";
}

} // namespace yieldc
