#include "cli/cli.h"

namespace yieldc::test {
namespace {

TEST_F(Cli, HelpShowsOnlyOurOptions) {
    EXPECT_EQ(
        sh("yieldc --help | grep -oE '^  --?[a-z-]+' | xargs"),
        "-o --header --partial-header --depfile --depfile-style -p --compiler --engine "
        "--infer --states --optimize --no-line --mark-copy --max-frame --explain --report --graph "
        "--scan --no-twin --program --saves --old-saves --cc --help --version\n");
    EXPECT_EQ(sh("yieldc -h"), sh("yieldc --help"));
}

TEST_F(Cli, VersionNamesLlvmToo) {
    EXPECT_THAT(sh("yieldc --version"),
                ::testing::MatchesRegex("yieldc [0-9.]+ \\(LLVM [0-9]+.*\\)\n"));
}

TEST_F(Cli, WrongCallsSayWhatIsWrong) {
    expectWrongCall("yieldc", "no input file");
    expectWrongCall("yieldc missing.c", "cannot read 'missing.c': No such file");
    expectWrongCall("yieldc .", "not a regular file");
    expectWrongCall("yieldc -", "standard input");
    expectWrongCall("yieldc range.c other.c", "two input files");
    expectWrongCall("yieldc range.c --expalin", "did you mean '--explain'?");
    expectWrongCall("yieldc range.c -Iinclude", "compiler flags go after '--'");
    expectWrongCall("yieldc range.c --print-after-all", "unknown option"); // one of LLVM's
    expectWrongCall("yieldc range.c -o", "'-o' needs a value");
    expectWrongCall("yieldc range.c -o --explain", "'-o' needs a value");
    expectWrongCall("yieldc range.c --report=", "'--report' needs a value");
    expectWrongCall("yieldc range.c -o a.c -o b.c", "given twice");
    expectWrongCall("yieldc range.c --no-line=1", "takes no value");
    expectWrongCall("yieldc range.c --engine=fast", "auto|stackless|stackful");
    expectWrongCall("yieldc range.c --states=few", "line|dense");
    expectWrongCall("yieldc range.c --max-frame=-1", "takes BYTES");
    expectWrongCall("yieldc range.c --max-frame=4k", "takes BYTES");
    expectWrongCall("yieldc range.c --partial-header", "needs '--header'");
    expectWrongCall("yieldc range.c --depfile range.d", "needs '-o'");
    expectWrongCall("yieldc range.c --compiler arm-none-eabi-gc", "cannot run 'arm-none-eabi-gc'");
    expectWrongCall("yieldc range.c --compiler ./absent", "cannot run './absent'");
    expectWrongCall("yieldc @missing.rsp", "no response file 'missing.rsp'");
}

TEST_F(Cli, SourceErrorsHaveStatusOneAndACaret) {
    write("bad.c", "int main(void) { return missing; }\n");
    const Outcome outcome = run("yieldc bad.c");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("bad.c:1:25: error: "));
    EXPECT_THAT(outcome.err, HasSubstr("^"));
    EXPECT_EQ(outcome.out, "");
}

TEST_F(Cli, ValuesMayBeJoinedOrSeparate) {
    EXPECT_EQ(sh("yieldc --states dense range.c"), sh("yieldc range.c --states=dense"));
    EXPECT_NE(sh("yieldc --states dense range.c"), sh("yieldc range.c"));
}

TEST_F(Cli, ResponseFilesNestAndQuote) {
    write("my file.c", "_Static_assert(sizeof TEXT == 4, \"\");\n");
    write("outer.rsp", "\"my file.c\"\r\n-o 'out put.c' -- @flags.rsp\r\n");
    write("flags.rsp", R"('-DTEXT="a b"')");
    sh("yieldc @outer.rsp");
    EXPECT_THAT(read("out put.c"), HasSubstr("sizeof TEXT"));
}

TEST_F(Cli, EngineOptionChoosesTheEngine) {
    sh("yieldc range.c --report report.json --engine=stackful");
    EXPECT_EQ(fromReport("functions[0]['engine']"), "shared-stack");
    sh("yieldc range.c --report report.json --engine=stackful --engine=stackless");
    EXPECT_EQ(fromReport("functions[0]['engine']"), "stackless");
}

TEST_F(Cli, OptimizeFollowsTheCompilerFlagsUnlessItIsGiven) {
    write("maybe.c",
          "#include <yieldc.h>\nYC_COROUTINE void maybe(int n) { if (n) yc_yield(); }\n");
    const auto hasStart = [this](const std::string &arguments) {
        return sh("yieldc maybe.c " + arguments).find("yc_start_maybe") != std::string::npos;
    };
    EXPECT_TRUE(hasStart(""));
    EXPECT_TRUE(hasStart("-- -Os -O2"));
    EXPECT_TRUE(hasStart("--optimize=speed -- -Os"));
    EXPECT_FALSE(hasStart("-- -Os"));
    EXPECT_FALSE(hasStart("-- -Oz"));
    EXPECT_FALSE(hasStart("--optimize=size -- -O2"));
    expectWrongCall("yieldc maybe.c --optimize=fast", "takes speed|size");
}

TEST_F(Cli, LineDirectivesKeepTheUsersSpelling) {
    sh("mkdir src && mv range.c src");
    const std::string lowered = sh("yieldc src/range.c --header range.yc.h; cat range.yc.h");
    EXPECT_THAT(lowered, HasSubstr(" \"src/range.c\"\n"));
    EXPECT_THAT(lowered, Not(HasSubstr(folder().string())));
    EXPECT_THAT(lowered, Not(HasSubstr("\"/")));
    EXPECT_THAT(sh("yieldc src/range.c --no-line"), Not(HasSubstr("#line")));
}

TEST_F(Cli, MaxFrameAllowsExactlyThatSize) {
    sh("yieldc range.c --report report.json");
    const int bytes = std::stoi(fromReport("functions[0]['frame_bytes']"));
    sh("yieldc range.c --max-frame=" + std::to_string(bytes));
    const Outcome outcome = run("yieldc range.c --max-frame=" + std::to_string(bytes - 1));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("range.c:2:"));
}

} // namespace
} // namespace yieldc::test
