// What --cc makes of one of the compiler's inputs.
#pragma once

#include "driver/arguments.h"
#include "toolchain/build_command.h"
#include "toolchain/compile_command.h"

namespace yieldc {

struct LaunchedSource {
    enum class Fate : std::uint8_t {
        AsWritten, // it has nothing to lower, or errors that are the compiler's to tell
        Lowered,
        Refused, // with errors that have been printed
    };

    Fate fate = Fate::AsWritten;
    bool needsHeaders = false; // it may include <yieldc.h>
    std::string text;          // if it is lowered
    CompilerKind compiler;
    std::string stamp; // under --program, one more file for its depfile to name
};

llvm::Expected<LaunchedSource> examineInput(const Arguments &arguments, const BuildCommand &command,
                                            const BuildInput &input);

} // namespace yieldc
