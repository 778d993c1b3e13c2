// Which of a compiler's flags matter for reading a file, and which of those Clang can take.
#pragma once

#include "toolchain/flag.h"

#include <clang/Basic/TargetInfo.h>
#include <llvm/Support/Error.h>

namespace yieldc {

// Rejects a flag without its value, and a word that is neither a flag nor the input.
llvm::Error checkFlags(llvm::ArrayRef<Flag> flags, const std::string &input);

// Leaves out the input, and the flags that link, or that would write or load a file.
void dropIrrelevantFlags(std::vector<Flag> &flags);

struct DroppedFlag {
    Flag flag;
    std::string reason;
};

struct FittedCommand {
    CommandWords words;
    std::vector<DroppedFlag> dropped; // GCC's flags that Clang lacks, rejects or ignores
    llvm::IntrusiveRefCntPtr<clang::TargetInfo> target;
};

// Adds to a Clang command the flags that it can take. One that it rejects is an error, unless it is
// of a kind of which GCC has more than Clang, such as -f and -m.
llvm::Expected<FittedCommand> fitToClang(const CommandWords &command, std::vector<Flag> flags,
                                         const std::string &input);

} // namespace yieldc
