// C++ that was never lowered passes a syntax check, and fails to build with a word about yieldc.
#include "lowering.h"

namespace yieldc::test {
namespace {

class UnloweredCxx : public Sandbox {
protected:
    void expectRefusal(const std::string &text) const {
        write("in.cpp", "#include <yieldc.hpp>\n" + text);
        for (const std::string compiler : {"g++ -std=c++14", "clang++-19 -std=c++14 -O2"}) {
            const std::string command = compiler + warnings + includes + " in.cpp";
            sh(command + " -fsyntax-only");
            // The headers' own paths must not count as a mention.
            EXPECT_THAT(failureOf(command + libraries),
                        ::testing::ContainsRegex("(error|undefined)[^/\n]*yieldc"))
                << compiler;
        }
    }
};

TEST_F(UnloweredCxx, CannotSuspend) {
    expectRefusal("yc::generator<int> one() { yc_yield(1); return {}; }\n"
                  "int main() { return *one().begin(); }\n");
}

TEST_F(UnloweredCxx, CannotDrive) {
    expectRefusal("struct Counter { YC_GENERATOR(int) void count(int) {} } counter;\n"
                  "int main() { return yc_frame(Counter::count)(&counter, 1).resume(); }\n");
}

// The compiler would tell whoever lowered these to lower them.
TEST_F(UnloweredCxx, AFrameThatStaysUnloweredIsAnErrorOfYieldc) {
    for (const std::string use : {"yc_frame(T::elsewhere) frame;", "(void)yc_new(T::ordinary);"}) {
        write("in.cpp",
              "#include <yieldc.h>\n"
              "struct S { YC_COROUTINE static void elsewhere(); static void ordinary() {} };\n"
              "template <class T> void drive() { " +
                  use +
                  " }\n"
                  "int main() { drive<S>(); }\n");
        EXPECT_THAT(failureOf("yieldc in.cpp -o out.cpp"),
                    ::testing::ContainsRegex("in.cpp:3:[0-9]+: error: .*frame is not known"));
    }
}

TEST_F(UnloweredCxx, Cxx11GetsOneMessage) {
    write("in.cpp", "#include <yieldc.hpp>\n"
                    "yc::generator<int> one() { yc_yield(1); yc_yield_from(one()); return {}; }\n"
                    "int main() { for (int each : one()) return each; }\n");
    for (const std::string command :
         {"g++ -fsyntax-only in.cpp", "clang++-19 -fsyntax-only in.cpp", "yieldc in.cpp -o out --"})
        EXPECT_THAT(sh(command + includes + " -std=c++11 2>&1 | grep error: || true"),
                    ::testing::MatchesRegex("[^\n]*needs C\\+\\+14[^\n]*\n"))
            << command;
}

} // namespace
} // namespace yieldc::test
