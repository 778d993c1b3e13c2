// gdb, with the installed script, on lowered C++.
#include "support/sandbox.h"

namespace yieldc::test {
namespace {

using ::testing::ContainsRegex;

class CxxDebugging : public Sandbox, public ::testing::WithParamInterface<std::string> {
protected:
    CxxDebugging() {
        install();
        sh("cp \"$SOURCE/tests/debugging/program.cpp\" .; yieldc program.cpp -o lowered.cpp; " +
           GetParam() + " -g lowered.cpp $(pkg-config --cflags --libs yieldc) -o program");
    }

    [[nodiscard]] std::string at(const std::string &comment) const {
        return "program.cpp:" +
               sh("grep -nF '/* " + comment + " */' program.cpp | cut -d: -f1 | tr -d '\\n'");
    }

    // All that gdb prints, from where the program stops at the line with that comment.
    [[nodiscard]] std::string gdb(const std::string &comment, const std::string &commands) const {
        write("script", "source prefix/share/yieldc/yieldc-gdb.py\ntbreak " + at(comment) +
                            "\nrun\necho ===\\n\n" + commands + "\n");
        return sh("gdb -nx -batch -iex 'set debuginfod enabled off' -x script program 2>&1 |"
                  " sed \"1,/^===$/d; s|$PWD/||\"");
    }

    void expectOriginalNames() const {
        EXPECT_THAT(gdb("inner yield", "backtrace\nyc-locals"),
                    ContainsRegex("^#0  countdown \\(\\) at " + at("inner yield") +
                                  "\n#[^\n]* Rocket::launch [^\n]* at " + at("call") +
                                  "\n#[^\n]* main \\(\\) at " + at("first resume") +
                                  "\ninner = .letter = 1.\nleft = 3\n$"));
        EXPECT_THAT(gdb("element", "python print(gdb.selected_frame().name())\nbacktrace 1"),
                    ContainsRegex("^[^\n]*numbers[^\n]*\n#0  numbers \\(count=3\\)"));
    }

    void expectSteadySteps() const {
        const std::string steps = gdb("inner yield", "next\nstep\nnext");
        EXPECT_THAT(steps,
                    ContainsRegex("^main at " + at("second resume") + "\n[^\n]*\ncountdown at " +
                                  at("resumed") + "\n[^\n]*\n[^\n]*while[^\n]*\n$"));
    }

    void expectSuspendedFrames() const {
        const std::string indent = "\n        ";
        const std::string recursion = "descend at " + at("recursion") + indent + "depth = ";
        const std::string bottom = "#0  descend at " + at("bottom") + indent + "depth = 0\n";
        const std::string frame = "#0  countdown at " + at("inner yield") + indent + "left = 1" +
                                  indent + "inner = {letter = 2}\n#1  Rocket::launch at " +
                                  at("call") + indent + "name = {letter = 2}" + indent +
                                  "round = 1\n";
        const std::string handle = bottom + "#1  " + recursion + "1\n#2  " + recursion + "2\n";
        const std::string member = bottom + "#1  Guard::patrol at " + at("patrol") + "\n";
        const std::string generator = "#0  numbers at " + at("element") + indent + "count = 3" +
                                      indent + "own = {letter = 4}" + indent +
                                      "i = 1\n#1  relayed at " + at("delegation") + indent +
                                      "source = {node_ = 0x0}\n";
        const std::string task = "#0  Worker::work at " + at("work") + indent +
                                 "size = 5\n#1  Worker::manage at " + at("await") + "\n";
        EXPECT_EQ(gdb("suspended", "yc-backtrace frame\nyc-backtrace deep\n"
                                   "yc-backtrace &guard.script\nyc-backtrace generator\n"
                                   "yc-backtrace task\nyc-backtrace borrowed"),
                  frame + handle + member + generator + task + task);
    }
};

INSTANTIATE_TEST_SUITE_P(Debugging, CxxDebugging, ::testing::Values("g++"));
INSTANTIATE_TEST_SUITE_P(ExtendedDebugging, CxxDebugging, ::testing::Values("clang++-19"));

// One test, since the build takes most of its time.
TEST_P(CxxDebugging, ShowsTheOriginal) {
    expectOriginalNames();
    expectSteadySteps();
    expectSuspendedFrames();
}

} // namespace
} // namespace yieldc::test
