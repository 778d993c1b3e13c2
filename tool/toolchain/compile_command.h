// From the flags that the user's compiler gets to a Clang command that reads the file the same way.
//
//     ccache avr-gcc -mmcu=atmega328p -fno-tree-ter -Isrc -c a.c -o a.o
//
// is split into the compiler and its flags (user_compiler.h). The compiler is asked what it assumes
// (compiler_probe.h), and its answer becomes flags (compiler_target.h, system_headers.h). Of the
// user's flags, Clang gets those that it can take (compiler_flags.h, gcc_flags.h):
//
//     clang --target=avr -std=gnu11 -D__INT32_TYPE__=long ... -mmcu=atmega328p -I/build/src a.c
#pragma once

#include "model/compiler_facts.h"
#include "toolchain/user_compiler.h"

#include <llvm/Support/Error.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace yieldc {

struct CompileRequest {
    std::string input;
    std::optional<std::string> output;   // a database may list this in the input's place
    std::optional<std::string> database; // compile_commands.json or its folder
    std::optional<std::string> compiler;
    std::vector<std::string> flags;                  // added to the database's
    std::optional<CompilerCall> call = std::nullopt; // in the place of the database's entry
};

// Neither, if it is another compiler or could not be asked.
struct CompilerKind {
    bool isClang = false;
    unsigned gccVersion = 0; // the major one

    [[nodiscard]] bool isKnown() const { return isClang || gccVersion != 0; }
};

struct ClangCommand {
    std::vector<std::string> words;
    CompilerFacts facts;
    std::vector<std::string> warnings;
    CompilerKind compiler;
    bool isCxx = false;
};

llvm::Expected<ClangCommand> clangCommand(const CompileRequest &request);

// The folder with the <yieldc.h> that belongs to this program.
std::filesystem::path bundledHeaders();

} // namespace yieldc
