// What later stages must know about the user's compiler, beyond what a Clang command can say.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace yieldc {

// What a flag does that the lowering can't follow.
enum class FlagEffect : std::uint8_t {
    Unknown,
    RecodesNonAsciiText,  // -fexec-charset=ISO-8859-1
    RecodesAllText,       // -fexec-charset=IBM1047
    RecodesWideText,      // -fwide-exec-charset=UTF-16LE
    UnsignedBitFields,    // -funsigned-bitfields
    ReordersStructBytes,  // -fsso-struct=big-endian
    PacksStructs,         // -fpack-struct, which packs frames too
    FillsLocals,          // -ftrivial-auto-var-init=zero, which doesn't reach into frames
    KeepsExcessPrecision, // ISO C on the x87, where a temporary would round a value early
};

struct UnfollowedFlag {
    std::string spelling;
    FlagEffect effect = FlagEffect::Unknown;
};

struct CompilerFacts {
    std::string whySizesAreUnknown; // empty if Clang lays out types as the compiler does
    std::vector<UnfollowedFlag> unfollowedFlags;
    std::string targetWithoutFibers; // its name; empty if the runtime has fibers there
    bool passesStructs = true;       // by value, to and from functions, which SDCC can't
    bool hasConceptsInCxx17 = false; // Clang has them only in C++20, so it parses as that
    // Has the compiler check the input. Empty if no compiler is named.
    std::function<bool()> acceptsInput;

    [[nodiscard]] bool knowsSizes() const { return whySizesAreUnknown.empty(); }
};

} // namespace yieldc
