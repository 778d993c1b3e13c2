// Makes Clang assume what the user's compiler assumes: its machine, types and standard.
#pragma once

#include "toolchain/compiler_probe.h"

#include <optional>

namespace clang {
class TargetInfo;
} // namespace clang

namespace yieldc {

// "arm-none-eabi" from "arm-none-eabi-gcc-12", or nothing.
std::string tripleInName(llvm::StringRef name);

bool isKnownToClang(const std::string &triple);
bool isHost(const std::string &triple);
// The target's name if the runtime has no fibers there, or else nothing.
std::string nameIfWithoutFibers(const clang::TargetInfo &target);

// These go before the user's flags, which may override them.
CommandWords flagsForTypes(const CompilerAnswer &answer);
std::string flagForStandard(const CompilerAnswer &answer);

// The first basic type that Clang's target lays out otherwise than the compiler, in words.
std::optional<std::string> differenceInTypes(const CompilerAnswer &answer,
                                             const clang::TargetInfo &target);

} // namespace yieldc
