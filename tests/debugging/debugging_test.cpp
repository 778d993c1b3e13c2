#include "support/sandbox.h"

namespace yieldc::test {
namespace {

using ::testing::ContainsRegex;

class Debugging : public Sandbox {
protected:
    Debugging() {
        install();
        sh("cp \"$SOURCE/tests/debugging/program.c\" .");
    }

    [[nodiscard]] std::string line(const std::string &comment) const {
        return sh("grep -nF '/* " + comment + " */' program.c | cut -d: -f1 | tr -d '\\n'");
    }

    [[nodiscard]] std::string at(const std::string &comment) const {
        return "program.c:" + line(comment);
    }

    static std::string buildWith(const std::string &compiler, const std::string &options = "") {
        return "yieldc program.c -o lowered.c " + options + "; " + compiler +
               " -g lowered.c $(pkg-config --cflags --libs yieldc) -o program";
    }

    // What `commands` print once the program has stopped at the line with that comment.
    [[nodiscard]] std::string gdb(const std::string &comment, const std::string &commands) const {
        write("script", "source prefix/share/yieldc/yieldc-gdb.py\ntbreak " + at(comment) +
                            "\nrun\necho ===\\n\n" + commands + "\n");
        const Outcome outcome = run("gdb -nx -batch -iex 'set debuginfod enabled off' -x script"
                                    " program 2>&1 | sed \"s|$PWD/||\"");
        const std::size_t start = outcome.out.find("===\n");
        return start == std::string::npos ? outcome.out : outcome.out.substr(start + 4);
    }
};

class EachCompiler : public Debugging, public ::testing::WithParamInterface<std::string> {};

INSTANTIATE_TEST_SUITE_P(Debugging, EachCompiler, ::testing::Values("gcc", "clang-19"));

TEST_P(EachCompiler, BreakpointsShowLocalsByName) {
    sh(buildWith(GetParam()));
    EXPECT_EQ(gdb("resumed", "print left\nprint doubled\nprint from"), "$1 = 3\n$2 = 6\n$3 = 3\n");
}

TEST_P(EachCompiler, LocalsInTheFramePrintByName) {
    sh(buildWith(GetParam()));
    EXPECT_EQ(gdb("outer yield", "yc-locals"), "name = \"rocket\"\nround = 1\nrounds = 2\n");
    EXPECT_EQ(gdb("resumed", "up-silently\nyc-print/c name[round]\nyc-print \"name\""),
              "$1 = 111 'o'\n$2 = \"name\"\n");
    EXPECT_EQ(gdb("inner array", "yc-print cell\nyc-print box.cell"), "$1 = {3}\n$2 = 1\n");
    EXPECT_EQ(gdb("inner scalar", "yc-print cell"), "$1 = 4\n");
    EXPECT_EQ(gdb("outer array", "yc-print cell"), "$1 = {2}\n");
}

TEST_F(Debugging, StackfulCoroutinesAreOrdinaryFunctions) {
    sh(buildWith("gcc", "--engine=stackful"));
    EXPECT_THAT(gdb("resumed", "backtrace\nprint doubled"),
                ContainsRegex("^#0  countdown .from=3. at " + at("resumed") +
                              "\n#1 [^\n]* launch .rounds=2. at " + at("call") + "\n.* = 6\n$"));
}

TEST_P(EachCompiler, SteppingFollowsTheOriginal) {
    sh(buildWith(GetParam()));
    const std::string step = "python gdb.execute('next', to_string=True); "
                             "at = gdb.selected_frame().find_sal(); "
                             "print(f'@{at.symtab.filename}:{at.line}')\n";
    write("steps", gdb("resumed", step + step + step));
    EXPECT_EQ(sh("sed -n s/^@//p steps"),
              at("loop") + "\n" + at("body") + "\n" + at("inner yield") + "\n");
}

TEST_P(EachCompiler, StepPassesOverTheHelpers) {
    sh(buildWith(GetParam()));
    const std::string step =
        "python gdb.execute('step', to_string=True); print('@', gdb.selected_frame().name())\n";
    write("steps", gdb("body", step + step + step));
    const std::string functions = sh("sed -n s/^@//p steps");
    EXPECT_THAT(functions, HasSubstr("yc_step_countdown"));
    EXPECT_THAT(functions, ::testing::Not(ContainsRegex("yc_put|yc_output")));
}

TEST_P(EachCompiler, BacktraceShowsEmbeddedCallees) {
    for (const std::string states : {"--states=line", "--states=dense"}) {
        sh(buildWith(GetParam(), states));
        const std::string trace = gdb("suspended", "yc-backtrace &frame");
        EXPECT_THAT(trace, ContainsRegex("^#0  countdown at " + at("inner yield") +
                                         "\n.*left = 3\n.*#1  launch at " + at("call") + "\n"));
        EXPECT_THAT(trace, HasSubstr("name = \"rocket\"\n"));
        EXPECT_THAT(trace, Not(HasSubstr("unrelated")));
    }
}

TEST_P(EachCompiler, BacktraceFollowsAHandleThroughAllocatedFrames) {
    sh(buildWith(GetParam() + " -DYC_DEBUG"));
    EXPECT_EQ(gdb("suspended", "yc-backtrace deep"), "#0  descend at " + at("bottom") +
                                                         "\n#1  descend at " + at("recursion") +
                                                         "\n        depth = 1\n#2  descend at " +
                                                         at("recursion") + "\n        depth = 2\n");
}

TEST_F(Debugging, BacktraceShowsAnArrayOnlyWhileItLives) {
    sh(buildWith("gcc"));
    EXPECT_THAT(gdb("first stop", "yc-backtrace shadowing"), HasSubstr("  cell = {2}\n"));
    EXPECT_THAT(gdb("second stop", "yc-backtrace shadowing"), HasSubstr("  cell = {3}\n"));
}

TEST_F(Debugging, BacktraceShowsRunningArmsAndTheCalleesAboveASetjmp) {
    sh("cp \"$SOURCE/tests/debugging/arms.c\" program.c; " + buildWith("gcc"));
    const std::string descent = "descend at " + at("bottom") + "\n";
    const std::string recursion = "descend at " + at("recursion") + "\n";
    EXPECT_EQ(gdb("suspended", "yc-backtrace racing"),
              "#0  race at " + at("race") + "\n    arm 0:\n        " + descent + "        " +
                  recursion + "    arm 1.1:\n        yc_await at " + at("await") + "\n");
    EXPECT_THAT(gdb("suspended", "yc-backtrace protecting"),
                HasSubstr("#0  " + descent + "#1  " + recursion + "#2  protect at " + at("call")));
}

TEST_F(Debugging, BacktraceTellsOtherStates) {
    sh(buildWith("gcc"));
    EXPECT_EQ(gdb("fresh", "yc-backtrace frame"),
              "#0  launch at " + at("launch") + " (not started)\n        rounds = 2\n");
    EXPECT_EQ(gdb("finished", "yc-backtrace frame"), "#0  launch has finished\n");
    EXPECT_THAT(gdb("fresh", "yc-backtrace 1"), HasSubstr("not a frame or a yc_handle"));
    sh(buildWith("gcc", "--engine=stackful"));
    EXPECT_THAT(gdb("suspended", "yc-backtrace frame"), HasSubstr("on a stack of its own"));
}

TEST_F(Debugging, OptimisedCodeCarriesAMapOnlyOnRequest) {
    sh(buildWith("gcc -Og"));
    EXPECT_THAT(gdb("finished", "yc-backtrace deep"), HasSubstr("-DYC_DEBUG"));
    sh(buildWith("gcc -Og -DYC_DEBUG"));
    EXPECT_THAT(gdb("finished", "yc-backtrace deep"), HasSubstr(at("bottom")));
}

TEST_F(Debugging, CompilerMessagesPointAtTheOriginal) {
    sh("sed -i 's/from += doubled;/from += doubled << 40;/' program.c");
    EXPECT_THAT(failureOf(buildWith("gcc -Werror")),
                ContainsRegex(at("resumed") + ":[0-9]+: error"));
}

TEST_F(Debugging, SanitizerReportsPointAtTheOriginal) {
    sh("sed -i 's/from += doubled;/from += 2147483647;/' program.c");
    sh(buildWith("gcc -fsanitize=undefined -fno-sanitize-recover=all"));
    EXPECT_THAT(failureOf("./program"), ContainsRegex(at("resumed") + ":[0-9]+: runtime error"));

    sh("sed -i 's/from += 2147483647;/from += *(int *)__builtin_malloc(1);/' program.c");
    sh(buildWith("gcc -fsanitize=address"));
    EXPECT_THAT(failureOf("./program"), ContainsRegex("#0 [^\n]*" + at("resumed") + "\n"));
}

TEST_P(EachCompiler, ALineThatIsWrittenInPartsIsStillOneLine) {
    sh(buildWith(GetParam()));
    ASSERT_THAT(read("lowered.c"), HasSubstr("#line " + line("call") + "\n"));
    const std::string next = "python gdb.execute('next', to_string=True); "
                             "print(f'@{gdb.selected_frame().find_sal().line}')\n";
    write("steps", gdb("before the call", next + next));
    EXPECT_EQ(sh("sed -n s/^@//p steps | grep -nx " + line("call")), "1:" + line("call") + "\n");
}

TEST_F(Debugging, CoverageCountsTheOriginalLines) {
    sh(buildWith("gcc --coverage") + "; ./program; gcov program-lowered.gcda");
    const std::string counts = read("program.c.gcov");
    EXPECT_THAT(counts, ContainsRegex(" 7: +" + line("resumed") + ":"));
    EXPECT_THAT(counts, ContainsRegex(" #####: +" + line("never") + ":"));
}

} // namespace
} // namespace yieldc::test
