// Asks a compiler what it assumes without being told, by having it preprocess an empty file:
//
//     $ arm-none-eabi-gcc -mcpu=cortex-m0 -E -dM -v -xc /dev/null
//     Target: arm-none-eabi                                    the triple
//     COLLECT_GCC_OPTIONS='-mcpu=cortex-m0' '-mthumb' ...      flags that it, or a wrapper, added
//     #include <...> search starts here:
//      /usr/lib/gcc/arm-none-eabi/12.2.1/include               its system folders
//     #define __INT32_TYPE__ long int                          its types and standard
#pragma once

#include "toolchain/user_compiler.h"

#include <map>

namespace yieldc {

enum class SourceLanguage : std::uint8_t { C, Cxx };

struct CompilerAnswer {
    std::string triple;
    std::vector<Flag> addedFlags;
    std::vector<std::string> systemFolders;
    // A function-like macro's name includes its parameters, as in "__INT8_C(c)".
    std::map<std::string, std::string> macros;

    // Empty if it is not defined.
    [[nodiscard]] std::string macro(const std::string &name) const;
};

llvm::Expected<CompilerAnswer> probe(const UserCompiler &compiler, llvm::ArrayRef<Flag> flags,
                                     SourceLanguage language);

} // namespace yieldc
