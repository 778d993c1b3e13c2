// Keeps a generated header's #include lines working from the folder that it is written to.
#pragma once

#include <string>
#include <vector>

namespace yieldc {

// A quoted name that means a file beside `input` becomes the path from `headerPath` to that file.
// If `directives` is given, only those count.
std::string withRebasedIncludes(const std::string &header, const std::string &input,
                                const std::string &headerPath,
                                const std::vector<std::string> *directives = nullptr);

} // namespace yieldc
