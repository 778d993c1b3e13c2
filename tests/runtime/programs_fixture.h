// Builds the C programs in programs/, and the tests in api/.
#pragma once

#include "support/sandbox.h"

namespace yieldc::test {

using ::testing::ContainsRegex;

inline const std::string headers = " -I\"$SOURCE\"/runtime/include ";
inline const std::string library = " \"$BUILD\"/runtime/libyieldc.a ";
// The runtime for Linux. Its C files are C++ too.
inline const std::string runtimeSources =
    " $(find \"$SOURCE\"/runtime/src -name '*.c' -o -name '*.cpp' |"
    "   grep -vE '/platform/(windows|wasi|bare)/') ";
// The same without saving and descriptors, for the tests of fibers that compile it again.
inline const std::string fiberSources =
    " $(printf '%s\\n'" + runtimeSources + "| grep -vE '/src/(archive|descriptors)/') ";

inline std::string source(const std::string &program) {
    return " \"$SOURCE\"/tests/runtime/programs/" + program + ".c ";
}

class RuntimePrograms : public Sandbox {
protected:
    void build(const std::string &compiler, const std::string &program) const {
        sh(compiler + " -g" + headers + source(program) + library + "-o " + program);
    }

    [[nodiscard]] bool has(const std::string &programs) const {
        return run("type " + programs).status == 0;
    }

    // Expects ./endings to have been built.
    void expectThreadExitRunsEverything(const std::string &runner) const {
        const Outcome outcome = run(runner + " ./endings pthread_exit");
        EXPECT_EQ(outcome.out + outcome.err, "inner, outer, handler, task, fiber, atexit\n");
        EXPECT_EQ(outcome.status, 4);
    }
};

class ExtendedRuntime : public RuntimePrograms {
protected:
    void buildApiTests(const std::string &options) const {
        sh("cmake -S \"$SOURCE\"/tests/runtime/api -B . -G Ninja " + options + " && ninja");
    }

    void expectAllPass(const std::string &command) const {
        EXPECT_THAT(sh(command), ContainsRegex("PASSED  . [1-9][0-9]+ tests"));
    }
};

struct Toolchain {
    std::string name, c, cxx, flags;
    std::string runner{};
};

inline void PrintTo(const Toolchain &toolchain, std::ostream *out) {
    *out << toolchain.name;
}

inline const std::string hardened =
    " -fstack-protector-all -fstack-clash-protection -D_FORTIFY_SOURCE=2";

// The runtime itself is compiled with the flags too, and linked by the C compiler.
class RuntimeFlags : public RuntimePrograms, public ::testing::WithParamInterface<Toolchain> {
protected:
    void expectFibersWork() const {
        const Toolchain &tools = GetParam();
        sh(tools.cxx + " -xc++ -std=c++17 -c " + tools.flags + headers + fiberSources);
        for (const std::string program : {"stress", "endings"})
            sh(tools.c + " " + tools.flags + headers + source(program) + "*.o -o " + program);
        EXPECT_EQ(sh(tools.runner + " ./stress"), "intact\n");
        expectThreadExitRunsEverything(tools.runner);
    }
};

} // namespace yieldc::test
