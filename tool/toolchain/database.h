// compile_commands.json, named by its path or by its folder.
#pragma once

#include "toolchain/user_compiler.h"

namespace yieldc {

struct DatabaseEntry {
    std::string file; // absolute
    CompilerCall call;
};

llvm::Expected<std::vector<DatabaseEntry>> readDatabase(const std::string &database);

// The command of the first of `files` that has one. The last is the one that an error names.
llvm::Expected<CompilerCall> lookUpCommand(const std::string &database,
                                           llvm::ArrayRef<std::string> files);

} // namespace yieldc
