// The flags of clang-cl and cl, put as GCC's, which is how everything else here knows them:
//
//     /nologo /DWIDE /Iinclude /std:c11 /MD /O1 /Foa.obj
//     --driver-mode=gcc --target=x86_64-pc-windows-msvc ... -DWIDE -Iinclude -std=c11 ... -Os
//
// clang-cl itself takes the result too, so it can be asked about its types like any Clang.
#pragma once

#include "toolchain/flag.h"

namespace yieldc {

bool takesClFlags(llvm::StringRef compilerName);

// What such a compiler assumes without being told. These go first.
CommandWords defaultsOfCl();

// Leaves out the flags that have no bearing on how a file is read.
CommandWords translateClFlags(llvm::ArrayRef<std::string> words);

} // namespace yieldc
