// What a compiler assumes without being told: its machine, system headers and C dialect.
#pragma once

#include <llvm/Support/Error.h>

#include <string>
#include <vector>

namespace yieldc {

struct CompilerTarget {
    bool foreign = false;           // it compiles for another kind of machine
    std::vector<std::string> flags; // make Clang assume the same
};

// Runs the compiler's preprocessor on an empty file. If it can't be run, its name must do.
llvm::Expected<CompilerTarget> targetOf(const std::string &compiler,
                                        const std::vector<std::string> &flags, bool isCxx);

} // namespace yieldc
