#include "cli/toolchain.h"

#include <csignal>

namespace yieldc::test {
namespace {

// src/app.c has a coroutine, and prints "0 1 2 src/app.c src/near.h". plain.c has none.
class Launcher : public Toolchain {
protected:
    Launcher() {
        write("src/near.h", "static const char *const near = __FILE__;\n#define LIMIT 3\n");
        write("src/app.c", R"(#include "near.h"
#include <stdio.h>
#include <yieldc.h>
YC_GENERATOR(int) static void count(void) {
    for (int i = 0; i < LIMIT; i++)
        yc_yield(i);
    printf("%s %s", __FILE__, near);
}
int main(void) {
    yc_frame(count) frame;
    int value;
    yc_init(count, &frame);
    while (yc_next(count, &frame, &value) == YC_VALUE)
        printf("%d ", value);
    return 0;
}
)");
        write("plain.c", "#include <stdio.h>\nint plain(void) { return EOF; }\n");
        writeScript("spy", R"(echo "$@" >>calls; exec gcc "$@")");
    }

    [[nodiscard]] std::string filesIn(const std::string &folder) const {
        return sh("ls -A " + folder + " | xargs");
    }

    const std::string printed = "0 1 2 src/app.c src/near.h";
};

class EachCompiler : public Launcher, public ::testing::WithParamInterface<std::string> {
protected:
    const std::string cc = "yieldc --cc " + GetParam();
};

INSTANTIATE_TEST_SUITE_P(Launcher, EachCompiler, ::testing::Values("gcc", "clang-19"));

TEST_P(EachCompiler, MakesTheObjectOfTheOriginalsNameAndLeavesNothingElse) {
    sh("mkdir tmp; export TMPDIR=$PWD/tmp;" + cc + " -g3 -Wall -Werror -c src/app.c");
    EXPECT_EQ(sh(cc + " app.o -o app && ./app"), printed);
    EXPECT_EQ(filesIn("src") + filesIn("tmp"), "app.c near.h\n\n");
    EXPECT_THAT(sh("readelf --debug-dump=info app.o | grep -m1 DW_AT_name || true"),
                HasSubstr("src/app.c"));
    EXPECT_EQ(run("grep -aE 'yieldc-[0-9a-f]+-0' app.o").status, 1);

    sh("mv app.o first.o;" + cc + " -g3 -Wall -Werror -c src/app.c; cmp app.o first.o");
    sh(cc + " -S -g -ffile-prefix-map=src=mapped src/app.c");
    EXPECT_THAT(read("app.s"), ::testing::AllOf(HasSubstr("mapped"), Not(HasSubstr("src/app"))));
}

TEST_P(EachCompiler, WritesTheDepfileOfTheOriginal) {
    sh("mkdir out");
    for (const std::string flags :
         {"-MD -MP -o out/a.o", "-MMD", "-MMD -MF out/a.d -MT '$(A)' -MQ '$(B)' -o b.o",
          "-Wp,-MMD,out/a.d"}) {
        const std::string rest =
            " -isystem $BUILD/include -c src/app.c " + flags + "; cat $(find -name '*.d')";
        const std::string ours = sh(cc + rest + "; find -name '*.d' -print -delete");
        EXPECT_EQ(ours,
                  sh(GetParam() + " -fsyntax-only" + rest + "; find -name '*.d' -print -delete"));
        EXPECT_THAT(ours, HasSubstr("src/near.h"));
    }
}

TEST_P(EachCompiler, TakesSeveralSourcesAndLinks) {
    sh("cp range.c range.inc");
    EXPECT_EQ(sh(cc + " src/app.c -x c range.inc -x none plain.c -lm -o app 2>&1; ./app"), printed);
    write("flags", "-c 'src/app.c'\nrange.c plain.c -DTEXT=\\\"a\\ b\\\"");
    EXPECT_EQ(sh(cc + " @flags;" + cc + " app.o range.o plain.o; ./a.out"), printed);

    write("bad.c", "#include <yieldc.h>\nvoid f(void) { yc_yield(); }\n");
    const Outcome outcome = run("rm *.o;" + cc + " -c bad.c range.c plain.c");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("bad.c:2:16: error"));
    EXPECT_EQ(filesIn("*.o"), "plain.o range.o\n");
    EXPECT_EQ(run(cc + " bad.c src/app.c -o never").status, 1);
    EXPECT_FALSE(exists("never"));
}

TEST_P(EachCompiler, LeavesWarningsAndErrorsToTheCompiler) {
    sh("sed -i 's/^    int value;/    int value, unused;/' src/app.c");
    const Outcome warned = run(cc + " -Wall -Werror -c src/app.c");
    EXPECT_EQ(warned.status, 1);
    EXPECT_THAT(warned.err, ::testing::ContainsRegex("src/app.c:11:16: error: unused variable"));
    EXPECT_EQ(filesIn("src"), "app.c near.h\n");

    sh("sed -i 's/LIMIT/MISSING/' src/app.c");
    const std::string rest = " -I$BUILD/include -c src/app.c";
    EXPECT_EQ(failureOf(cc + rest), failureOf(GetParam() + rest));
}

TEST_P(EachCompiler, FindsTheHeadersThatTheOriginalFinds) {
    write("include/library.h", "#include \"config.h\"\n");
    write("build/config.h", "#define RIGHT\n");
    write("src/config.h", "#error only src/app.c could mean this\n");
    write("above.h", "#define ABOVE\n");
    sh(R"(printf '%s\n' '#include <library.h>' '#define NAME "../above.h"' '#include NAME' \
          '#if !defined RIGHT || !defined ABOVE || !__has_include("near.h")' '#error' '#endif' \
          >>src/app.c)");
    EXPECT_EQ(sh(cc + " -Iinclude -Ibuild src/app.c; ./a.out"), printed);
}

TEST_F(Launcher, NamesTheNotesForCoverageAsGccDoes) {
    sh("yieldc --cc gcc --coverage src/app.c -o one; yieldc --cc gcc --coverage -c src/app.c");
    EXPECT_EQ(filesIn("*.gcno"), "app.gcno one-app.gcno\n");
    EXPECT_THAT(sh("./one; gcov -t one-app.gcda"), ::testing::ContainsRegex("1: +7: +printf"));
}

TEST_F(Launcher, CompilesInAFolderThatCannotBeWrittenTo) {
    // Without this power, root has to heed permissions too.
    const std::string cc = "$([ $UID != 0 ] || echo setpriv --bounding-set=-dac_override) "
                           "yieldc --cc gcc -Iinclude -Ibuild ";
    write("include/library.h", "#include \"config.h\"\n");
    write("build/config.h", "\n");
    write("src/config.h", "#define LIMIT 5\n");
    sh("(echo '#include <library.h>'; cat range.c) >src/other.c; chmod a-w src");
    EXPECT_EQ(sh(cc + "src/app.c; ./a.out"), printed);
    EXPECT_THAT(failureOf(cc + "-c src/other.c"), HasSubstr("would include other headers"));
    sh("chmod u+w src");
}

TEST_F(Launcher, RunsEverythingElseOnceAndAsWritten) {
    write("nested.c",
          "int f(int n) { struct { int a[n]; } s; int g(void) { return n; } return g(); }");
    write("flags", "-c plain.c");
    for (const std::string flags : {"-c plain.c -MD", "-c nested.c", "-shared plain.o -o a.so",
                                    "--version", "-E plain.c", "-E -xc -", "@flags"}) {
        EXPECT_EQ(sh("yieldc --cc ./spy " + flags), sh("gcc " + flags));
        EXPECT_EQ(sh("cat calls; rm calls"), flags + "\n");
    }
    for (const std::string flags :
         {"-c missing.c", "", "-c range.c -o", "-c range.c plain.c -o a", "range.c -o range.c"})
        EXPECT_EQ(failureOf("yieldc --cc gcc " + flags), failureOf("gcc " + flags));
    EXPECT_THAT(sh("yieldc --cc gcc -E range.c"), HasSubstr("void range(int lo, int hi)"));
}

TEST_F(Launcher, PassesOnAFileThatOnlyGccReadsUnlessItHasCoroutines) {
    const std::string onlyForGcc = "#include <yieldc.h>\n_Decimal32 price;\n";
    write("a.c", onlyForGcc);
    EXPECT_EQ(sh("yieldc --cc gcc -c a.c 2>&1; nm a.o | grep -c price"), "1\n");
    write("a.c", onlyForGcc + "YC_COROUTINE void f(void) {}\n");
    EXPECT_THAT(failureOf("yieldc --cc gcc -c a.c"), HasSubstr("a.c:2:1: error"));
}

TEST_F(Launcher, SeesCoroutinesBehindMacrosAndComputedIncludes) {
    write("include/tasks.h",
          "#include <yieldc.h>\n#define TASK YC_COROUTINE\n#define PAUSE yc_yield\n");
    write("a.c", "#include HEADER\nTASK void f(void) { PAUSE(); }\n");
    sh("yieldc --cc gcc -Iinclude '-DHEADER=<tasks.h>' -c a.c");
    write("b.c", "TASK void f(void) { PAUSE(); }\n");
    sh("yieldc --cc gcc -Iinclude -include tasks.h -c b.c");
    EXPECT_THAT(sh("nm a.o b.o"), Not(HasSubstr("needs_yieldc")));
}

TEST_F(Launcher, PassesOnStatusAndSignals) {
    const std::string whenCompiling = R"(case "$*" in *.yieldc-*) ;; *) exec gcc "$@";; esac; )";
    writeScript("failing", whenCompiling + "exit 42");
    EXPECT_EQ(run("yieldc --cc ./failing -c src/app.c").status, 42);
    writeScript("crashing", whenCompiling + "kill -USR1 $$");
    EXPECT_EQ(sh("yieldc --cc ./crashing -c src/app.c || echo $?"),
              std::to_string(128 + SIGUSR1) + "\n");
    writeScript("slow", whenCompiling + "echo $$ >pid; kill $PPID; exec sleep 100");
    EXPECT_EQ(sh("yieldc --cc ./slow -c src/app.c || echo $?"),
              std::to_string(128 + SIGTERM) + "\n");
    EXPECT_NE(run("test -e /proc/$(cat pid)").status, 0);
    EXPECT_EQ(filesIn("src"), "app.c near.h\n");

    writeScript("hangup", "kill -HUP $$; exec gcc \"$@\"");
    sh("trap '' HUP; yieldc --cc ./hangup -c plain.c src/app.c; yieldc --cc ./hangup -c plain.c");
}

TEST_F(Launcher, TakesItsOwnOptions) {
    EXPECT_THAT(sh("yieldc --explain --report=report.json --header=range.h --cc gcc -c range.c"),
                HasSubstr("range: stackless"));
    EXPECT_EQ(fromReport("functions[0]['name']"), "range");
    EXPECT_THAT(read("range.h"), HasSubstr("yc_frame_range"));
    EXPECT_EQ(run("yieldc --max-frame=1 --cc gcc -c range.c").status, 1);
    expectWrongCall("yieldc --cc", "needs a value");
    expectWrongCall("yieldc --cc no-such-cc -c plain.c", "cannot run 'no-such-cc'");
    expectWrongCall("yieldc range.c --cc gcc", "stands before '--cc'");
    expectWrongCall("yieldc -o a.c --cc gcc range.c", "'-o' doesn't go with '--cc'");
}

TEST_F(Launcher, ServesMakesBuiltInRulesAndOtherCompilers) {
    EXPECT_EQ(sh("make -s src/app range.o CC='yieldc --cc gcc'; src/app"), printed);
    EXPECT_EQ(sh("cd src; yieldc --cc tcc -I$BUILD/include app.c -o tiny; ./tiny"),
              "0 1 2 app.c near.h");
}

} // namespace
} // namespace yieldc::test
