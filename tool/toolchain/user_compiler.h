// The user's compiler as a program that can be run.
#pragma once

#include "toolchain/flag.h"

#include <llvm/Support/Error.h>

namespace yieldc {

struct UserCompiler {
    CommandWords program;         // with any launcher, such as {"env", "A=1", "ccache", "gcc"}
    std::filesystem::path folder; // where it runs

    // The compiler's own file name, such as "gcc".
    [[nodiscard]] std::string name() const;

    // In GCC's spelling, whichever this compiler takes.
    [[nodiscard]] std::vector<Flag> readFlags(llvm::ArrayRef<std::string> words) const;

    // Gives what it prints, on both streams. A failure's message is the compiler's own.
    [[nodiscard]] llvm::Expected<std::string> run(const CommandWords &flags) const;
};

struct CompilerCall {
    UserCompiler compiler;
    std::vector<Flag> flags; // without the inputs, and with their paths anchored
};

// `command` is not empty, and runs in `folder`.
CompilerCall splitCommand(const CommandWords &command, const std::filesystem::path &folder);

// `text` is a program's name or path, or a command such as "ccache gcc -m32".
llvm::Expected<CompilerCall> namedCompiler(const std::string &text);

} // namespace yieldc
