#include "cli/toolchain.h"

namespace yieldc::test {
namespace {

using Flags = Toolchain;

TEST_F(Flags, ReachTheParser) {
    require("N == 2 && __STDC_VERSION__ == 201112 && (char)-1 > 0 && __OPTIMIZE__");
    sh("yieldc a.c -- -D N=2 -std=c11 -funsigned-char -O2");
    EXPECT_EQ(run("yieldc a.c -- -D N=3 -std=c11 -funsigned-char -O2").status, 1);
}

TEST_F(Flags, OfGccAloneAreDroppedQuietlyAndTheRestKept) {
    require("sizeof(enum small) == 1");
    const Outcome outcome =
        run("yieldc a.c -- -Werror -fanalyzer -Wlogical-op -fconserve-stack -flto=4 -fshort-enums "
            "-fsanitize=bounds-strict -mthumb-interwork --param max-inline-insns-auto=5 "
            "-specs=nano.specs -fplugin=none.so -gstatement-frontiers -Wl,--gc-sections -lm");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
}

TEST_F(Flags, AnUnknownProcessorDrawsAWarning) {
    const Outcome outcome = run("yieldc range.c -- -march=tomorrow");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("warning: reading the source without -march=tomorrow"));
}

TEST_F(Flags, ThatWriteFilesWriteNone) {
    sh("yieldc range.c -- -c -o a.o -MD -MF a.d -Wp,-MMD,b.d -save-temps --coverage -ftime-trace");
    EXPECT_EQ(sh("ls -A"), "range.c\n");
}

TEST_F(Flags, ThatAreWrongAreAWrongCall) {
    expectWrongCall("yieldc range.c -- -std=c98", "c98");
    expectWrongCall("yieldc range.c -- --bogus", "--bogus");
    expectWrongCall("yieldc range.c -- -I", "'-I' needs a value");
    expectWrongCall("yieldc range.c -- gcc -O2", "--compiler");
}

TEST_F(Flags, WarningsAreLeftToTheCompilerButErrorsAreNot) {
    write("a.c", "int f(void) { int unused; return 0; }\n");
    EXPECT_EQ(sh("yieldc a.c -o o.c -- -Wall -Werror 2>&1"), "");
    write("a.c", "int f(void) { return unknown; }\n");
    EXPECT_THAT(failureOf("yieldc a.c"), HasSubstr("undeclared identifier 'unknown'"));
}

TEST_F(Flags, AnUnknownExtensionIsC) {
    EXPECT_THAT(sh("mv range.c range.co; yieldc range.co"), HasSubstr("yc_frame_range"));
}

TEST_F(Flags, DatabasePathsAreRelativeToItsDirectory) {
    write("build/generated/config.h", "#define N 2\n");
    write("build/forced.h", "#include <config.h>\n");
    write("build/more.rsp", "-DM=3");
    require("N == 2 && M == 3 && K == 4");
    writeDatabase("ccache cc -Igenerated -include forced.h @more.rsp -o a.o -c ../a.c");
    sh("yieldc a.c -p build -- -DK=4");
    sh("yieldc a.c -p build/compile_commands.json -- -DK=4");
}

TEST_F(Flags, DatabaseMayListTheOutputInstead) {
    require("N == 2");
    writeDatabase("cc -DN=2 -c a.yc.c", "a.yc.c");
    sh("yieldc a.c -o build/a.yc.c -p build");
}

TEST_F(Flags, DatabaseLeavesTheInputsSpelling) {
    writeDatabase("cc -c ../range.c", "../range.c");
    EXPECT_EQ(sh("yieldc range.c -p build"), sh("yieldc range.c"));
}

TEST_F(Flags, AreNeverGuessedFromAnotherFile) {
    expectWrongCall("yieldc range.c -p build", "CMAKE_EXPORT_COMPILE_COMMANDS");
    writeDatabase("cc -c ../a.c");
    expectWrongCall("yieldc range.c -p build", "has no command for 'range.c'");
    write("build/compile_commands.json", "[{");
    EXPECT_EQ(run("yieldc range.c -p build").status, 2);
}

TEST_F(Flags, ForThePreprocessorComeLastAndWriteNothing) {
    require("N == 2 && M == 3");
    sh("yieldc a.c -- -Wp,-MD,a.d,-DN=2 -UN -Xpreprocessor -D -Xpreprocessor M=3");
    EXPECT_FALSE(exists("a.d"));
}

TEST_F(Flags, SinglePrecisionConstantsAreHonoured) {
    writeCoroutine("a.c", "__auto_type x = 0.1; char a[] = {[sizeof 0.1] = 0}; yc_yield();"
                          "return sizeof x + sizeof a;");
    EXPECT_EQ(statusOf("a.c", "gcc", "-fsingle-precision-constant"), 9);
}

TEST_F(Flags, ConceptsAreHonouredInCxx17) {
    writeCoroutine("a.cpp",
                   "std::string s = u8\"ab\"; auto n = pick(1); yc_yield();"
                   "return sizeof n + s.size();",
                   "#include <string>\nstatic_assert(__cplusplus == 201703);\n"
                   "template <class T> concept Small = sizeof(T) < 8;\n"
                   "template <Small T> char pick(T) { return 0; }\n"
                   "template <class T> long pick(T) { return 0; }");
    EXPECT_EQ(statusOf("a.cpp", "g++", "-std=c++17 -fconcepts"), 3);
}

TEST_F(Flags, ACharacterSetIsAnErrorOnlyWhereItWouldChangeACoroutine) {
    const std::string latin1 = "-fexec-charset=ISO-8859-1";
    writeCoroutine("a.c", "char a[4] = \"é\", b[] = \"\\xE9\"; const char *p[] = {\"é\"};"
                          "yc_yield(); return sizeof \"é\" + (*a == *b) + (**p == *b);");
    EXPECT_EQ(statusOf("a.c", "gcc", latin1), 4);
    for (const std::string code : {"char s[] = \"é\";", "char *s = (char[]){\"\\u00E9\"};",
                                   "char s[] = {[length] = 0};", "while (length == 3) {}"}) {
        writeCoroutine("a.c", code + "yc_yield(); return 0;", "enum { length = sizeof \"é\" };");
        EXPECT_THAT(failureOf("yieldc a.c -- " + latin1),
                    ::testing::ContainsRegex("a.c:2:[0-9]+: error: .*" + latin1));
        sh("yieldc a.c -- -fexec-charset=UTF-8 -fwide-exec-charset=UTF-32LE");
    }
}

#ifdef __x86_64__
TEST_F(Flags, ExcessPrecisionDrawsAWarningOnlyWhereATemporaryWouldLoseIt) {
    const std::string above = "double big = 1e16; YC_COROUTINE double next(void);";
    const std::string lower = "yieldc a.c -o o.c --compiler gcc 2>&1 -- ";
    writeCoroutine("a.c", "return (big ? big + 1 : next()) > big;", above);
    EXPECT_THAT(sh(lower + "-std=c11 -mfpmath=387"),
                ::testing::ContainsRegex("a.c:2:[0-9]+: warning: .*excess-precision"));
    EXPECT_EQ(sh(lower + "-std=c11"), "");
    writeCoroutine("a.c", "big = big ? big + 1 : next(); return (big ? big : next()) > 1;", above);
    EXPECT_EQ(sh(lower + "-std=c11 -mfpmath=387"), "");
}
#endif

TEST_F(Flags, ThatTheLoweringCannotFollowAreDiagnosed) {
    const std::string bits = "struct { int whole : 32, part : 3; } bits;";
    writeCoroutine("a.c", "int a[2]; a[0] = bits.whole; yc_yield(); return a[0];", bits);
    for (const std::string flag : {"-funsigned-bitfields", "-fsso-struct=big-endian"})
        EXPECT_THAT(failureOf("yieldc a.c -- " + flag),
                    ::testing::ContainsRegex("error: .*" + flag));
    for (const std::string flag : {"-fpack-struct", "-ftrivial-auto-var-init=zero", "-ftomorrow"})
        EXPECT_THAT(sh("yieldc a.c -o o.c -- " + flag + " 2>&1"),
                    ::testing::ContainsRegex("a.c:2:[0-9]+: warning: .*" + flag));
    writeCoroutine("a.c", "int n; n = bits.part; yc_yield(); return n;", bits);
    EXPECT_EQ(statusOf("a.c", "gcc", "-funsigned-bitfields -ftrivial-auto-var-init=zero"), 0);
}

TEST_F(Flags, EveryOptimisationOfGccIsKnown) {
    const std::string flags = sh("gcc -Q --help=optimizers | grep -oE '^  -f[a-z0-9-]+\\s' |"
                                 "grep -vE 'non-call-exc|handle-exc|pack-struct' | xargs echo -n");
    EXPECT_THAT(flags, HasSubstr("-ftree-pre"));
    EXPECT_EQ(sh("yieldc range.c -o o.c -- " + flags + " 2>&1"), "");
}

} // namespace
} // namespace yieldc::test
