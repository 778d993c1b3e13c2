// What GCC's flags mean for the lowering, where Clang doesn't act on them.
#pragma once

#include "model/compiler_facts.h"
#include "toolchain/flag.h"

namespace yieldc {

// Replaces the flags that Clang has under other names, such as -fsingle-precision-constant.
// `defaultStandard` is the -std flag that holds unless `flags` have one.
void translateGccFlags(std::vector<Flag> &flags, llvm::StringRef defaultStandard,
                       CompilerFacts &facts);

// Records the flags whose effect has to be looked for in each coroutine, such as -fexec-charset.
void noteUnfollowedFlags(llvm::ArrayRef<Flag> flags, CompilerFacts &facts);

// Whether a flag that Clang didn't take is known to need nothing more: it only tunes the code or
// the messages, or one of the functions above dealt with it.
bool needsNoReading(const Flag &flag);

} // namespace yieldc
