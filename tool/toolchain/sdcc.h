// Reads a file as SDCC does. Clang has none of SDCC's chips, and SDCC takes few of GCC's flags.
//
// AVR stands in for the chip: its integers have the same widths, though its pointers and enums may
// not, so sizes count as unknown. SDCC is asked for its macros and headers. Its keywords, such as
// __xdata, become macros that Clang passes over; parse/sdcc_limits.h keeps them out of coroutines.
#pragma once

#include "toolchain/compile_command.h"
#include "toolchain/user_compiler.h"

namespace yieldc {

bool isSdcc(llvm::StringRef compilerName);

// `ownHeaders` is the folder of <yieldc.h>.
llvm::Expected<ClangCommand> clangCommandForSdcc(const UserCompiler &compiler,
                                                 std::vector<Flag> flags, const std::string &input,
                                                 const std::string &ownHeaders);

} // namespace yieldc
