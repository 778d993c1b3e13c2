// Which of a compiler's flags matter for reading a file, and which of those Clang can take.
#pragma once

#include <llvm/Support/Error.h>

#include <string>
#include <vector>

namespace yieldc {

// A command's flags without its program and inputs, with paths that no longer need `directory` to
// be the current one.
std::vector<std::string> flagsOfCommand(const std::vector<std::string> &command,
                                        const std::string &directory);

// Leaves out the flags that write files or only GCC knows. Any other that Clang rejects is an
// error.
llvm::Error appendParsingFlags(std::vector<std::string> &command,
                               const std::vector<std::string> &flags, const std::string &input);

} // namespace yieldc
