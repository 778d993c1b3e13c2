// Builds programs for another system or chip, and runs them on its emulator.
#pragma once

#include "support/sandbox.h"

#include <vector>

namespace yieldc::test {

struct Target {
    std::string name; // of its file in samples/toolchains
    std::string c, cxx;
    std::string objectSuffix, library, programSuffix;
    std::string linkFlags;
    std::string runner; // a shell command, with the program in $1
    bool isChip = false;
};

extern const Target windows, wasi, avr, mcs51, stm8;

// Runs the Cortex-M3 program in $1.
extern const std::string cortexRunner;

class OnTarget : public Sandbox {
protected:
    static constexpr const char *includes =
        R"( -I"$SOURCE"/runtime/include -I"$SOURCE"/tests/lowering/check )";

    // A copy of the target's runtime, which the first test to need it builds for all.
    std::string runtimeFor(const Target &target) const;

    // Takes lowered or ordinary files and objects, and gives the program's name.
    std::string link(const Target &target, const std::string &name, const std::string &files,
                     const std::string &compiler) const;

    // What the program prints on both streams, with the emulator's own words on a chip.
    [[nodiscard]] Outcome runOn(const Target &target, const std::string &programAndArguments) const;

    // Each is a file under tests/lowering/run. `options` are for yieldc.
    void expectCasesPass(const Target &target, const std::vector<std::string> &cases,
                         const std::string &options = "") const;
};

} // namespace yieldc::test
