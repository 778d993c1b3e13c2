// Lets Clang read the system headers that the user's compiler reads.
//
// The exception is the compiler's own folder. Its <immintrin.h> or <stdatomic.h> use built-ins that
// only it has, so Clang's folder goes just before it, and it serves what Clang lacks:
//
//     /usr/include/c++/12                          <vector>
//     /usr/lib/clang/19/include                    <immintrin.h>
//     /usr/lib/gcc/x86_64-linux-gnu/12/include     <quadmath.h>, and <stdint.h> for GCC's types
//     /usr/include                                 <stdio.h>
#pragma once

#include "toolchain/flag.h"

#include <llvm/Support/VirtualFileSystem.h>

namespace yieldc {

// `folders` are the compiler's search list, and replace Clang's.
CommandWords flagsForSystemFolders(llvm::ArrayRef<std::string> folders);

// With no compiler to ask: adds the own folder of the GCC whose libraries `command` would use.
CommandWords flagsForInstalledGcc(const CommandWords &command);

// Whether `command` found this header among the system's, or through -isystem.
bool isInSystemFolder(llvm::StringRef header, const CommandWords &command);

// The files as `command` must see them, without the headers that the order above would get wrong.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> fileSystemFor(const CommandWords &command);

} // namespace yieldc
