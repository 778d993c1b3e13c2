// From the flags that the user's compiler gets to a Clang command that reads the file the same way.
#pragma once

#include <llvm/Support/Error.h>

#include <optional>
#include <string>
#include <vector>

namespace yieldc {

struct CompileRequest {
    std::string input;
    std::optional<std::string> output;   // a database may list this in the input's place
    std::optional<std::string> database; // compile_commands.json or its folder
    std::optional<std::string> compiler;
    std::vector<std::string> flags; // added to the database's
};

llvm::Expected<std::vector<std::string>> clangCommand(const CompileRequest &request);

} // namespace yieldc
