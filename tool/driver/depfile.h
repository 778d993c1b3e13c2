// The files that an output depends on, as a rule for Make, Ninja or CMake.
#pragma once

#include <llvm/Support/Error.h>

#include <cstdint>
#include <string>
#include <vector>

namespace yieldc {

enum class DepfileStyle : std::uint8_t {
    // Every dependency but the first, the input, also gets an empty rule, so that deleting a header
    // doesn't stop Make. Ninja reads this too.
    Make,
    // One rule, without Make's own escapes. CMake 3.21 and 3.22 can read no more.
    Plain,
};

llvm::Expected<std::string> depfileText(const std::string &target,
                                        const std::vector<std::string> &dependencies,
                                        DepfileStyle style);

// Adds a file to the first rule of a compiler's depfile.
llvm::Expected<std::string> withDependency(llvm::StringRef depfile, const std::string &path,
                                           DepfileStyle style);

} // namespace yieldc
