// What C++ output asks of a compiler must grow no faster than the program. These count its work, or
// limit it; the benchmarks measure the time.
#include "program.h"

namespace yieldc::test {
namespace {

std::string heading(int level) {
    return "YC_GENERATOR(int) static int f" + std::to_string(level) + "(int n)";
}

// Each coroutine calls the one below it so many times. The program prints the first value.
std::string layers(int depth, int calls, bool callersFirst = false) {
    std::string prototypes;
    std::string bodies = heading(0) + " { yc_yield(n); return n; }\n";
    for (int level = 1; level <= depth; level++) {
        std::string body = heading(level) + " {\n";
        for (int call = 0; call < calls; call++)
            body += "n += f" + std::to_string(level - 1) + "(n + 1);\n";
        prototypes += heading(level - 1) + ";\n";
        bodies.insert(callersFirst ? 0 : bodies.size(), body + "return n; }\n");
    }
    return prologue + prototypes + bodies + "int main() { yc_frame(f" + std::to_string(depth) +
           ") frame(0); int n = 0; frame.next(&n); printf(\"%d\", n); }\n";
}

class CxxGrowth : public Program {
protected:
    void lowerCxx(const std::string &text, const std::string &options = "") const {
        write("in.cpp", text);
        sh("yieldc in.cpp -o out.cpp --engine=stackless " + options);
    }

    [[nodiscard]] int functionsIn(const std::string &text) const {
        lowerCxx(text);
        return std::stoi(
            sh("clang++-19 -c out.cpp" + includes + " && nm out.o | grep -ci ' [tw] '"));
    }
};

// There are 3^16 paths from the top to the bottom.
TEST_F(CxxGrowth, EachFrameIsMeasuredOnce) {
    lowerCxx(layers(16, 3), "--report=report.json --header=out.hpp");
    EXPECT_EQ(outputWith("clang++-19 -fconstexpr-steps=2000", "out.cpp"), "16");
}

// Without help, each call would nest several instantiations.
TEST_F(CxxGrowth, AChainNestsNoDeeperThanItsFirstFewCalls) {
    for (const bool callersFirst : {false, true}) {
        lowerCxx(layers(60, 1, callersFirst));
        sh(std::string(callersFirst ? "g++" : "clang++-19") +
           " -ftemplate-depth=128 -fsyntax-only out.cpp" + includes);
    }
}

TEST_F(CxxGrowth, FurtherCallsAndLocalsAddNoFunctions) {
    EXPECT_EQ(functionsIn(layers(2, 20)), functionsIn(layers(2, 2)));
}

using ExtendedCxxGrowth = CxxGrowth;

TEST_F(ExtendedCxxGrowth, AChainOfAThousandCallsBuilds) {
    lowerCxx(layers(1000, 1, /*callersFirst=*/true));
    EXPECT_EQ(outputWith("g++", "out.cpp"), "1000");
}

} // namespace
} // namespace yieldc::test
