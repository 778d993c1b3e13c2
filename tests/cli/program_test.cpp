#include "cli/toolchain.h"
#include "support/pushed_library.h"

namespace yieldc::test {
namespace {

class Program : public Toolchain {
protected:
    Program() {
        for (const auto &[name, text] : pushedLibrary)
            write(name, text);
    }

    const std::string sources = " lib/parse.c lib/read.c lib/sum.c app.c ";
    const std::string scan = "yieldc --scan" + sources + "-o program.json -- -Ilib";
    const std::string cc = "yieldc --program=program.json --engine=stackless --cc gcc -Ilib ";
    const std::string runtime = " $BUILD/runtime/libyieldc.a ";
};

TEST_F(Program, MakesAnUneditedLibraryPause) {
    sh(scan + ";" + cc + "-Wall -Wextra -Werror -Wmissing-prototypes -c" + sources);
    EXPECT_EQ(sh("gcc *.o" + runtime + "; ./a.out"), pushedOutput);
    EXPECT_EQ(sh("yieldc lib/sum.c --program=program.json"), read("lib/sum.c"));
    EXPECT_THAT(sh("yieldc lib/read.c -o /dev/null --program=program.json --explain"),
                HasSubstr("pushed -> parse -> read_digit"));

    // The library's own tests are not in the scan, and are linked without app.o.
    write("test.c", "#include \"parse.h\"\nstatic int end(void) { return 0; }\n"
                    "int main(void) { return parse(end); }\n");
    sh(cc + "test.c parse.o read.o sum.o" + runtime + "; ./a.out");
}

TEST_F(Program, CallsOldStyleMisdeclaredAndWeakFunctionsAsTheLinkerWould) {
    write("old.c", R"(int next(int);
int scaled(letter, factor) char letter; float factor; { return next(letter) * factor; }
int misdeclared(int value) { return next(value); }
int twice(int value) { return 2 * next(value); }
int (*doubler)(int) = twice;
__attribute__((weak)) int hook(int value) { return -1; }
int hooked(void) { return hook(5); })");
    write("main.c", R"(#include <stdio.h>
#include <yieldc.h>
int scaled(), hooked(void);
void misdeclared(int);
extern int (*doubler)(int);
int next(int value) { if (value > 1) yc_yield(); return value; }
int hook(int value) { return next(value); }
static int twice(int value) { return next(value) + 100; }
YC_COROUTINE static void top(void) {
    for (int i = 0; i < 40; i++)
        misdeclared(i);
    printf("%d %d %d %d\n", scaled(4, 1.5), doubler(3), twice(3), hooked());
}
int main(void) {
    yc_frame(top) frame;
    yc_init(top, &frame);
    while (yc_resume(top, &frame) > YC_DONE) {}
})");
    EXPECT_THAT(sh("yieldc --scan old.c main.c -o program.json;"
                   "yieldc --program=program.json --cc gcc old.c main.c" +
                   runtime + "2>&1"),
                HasSubstr("'misdeclared' takes a stack for each call that may pause: it is "
                          "declared with another type"));
    EXPECT_EQ(sh("./a.out"), "6 6 103 5\n");
}

TEST_F(Program, SeesAJumpBufferCopiedInAnotherFile) {
    write("keep.c", R"(#include <setjmp.h>
#include <string.h>
jmp_buf handler, kept;
void keep(void) { memcpy(kept, handler, sizeof kept); })");
    write("main.c", R"(#include <setjmp.h>
#include <yieldc.h>
extern jmp_buf handler, kept;
void keep(void);
YC_COROUTINE void top(void) {
    if (setjmp(handler) == 0) { keep(); yc_yield(); longjmp(kept, 1); }
})");
    EXPECT_THAT(sh("yieldc --scan keep.c main.c -o program.json;"
                   "yieldc --program=program.json main.c -o main.yc.c 2>&1"),
                HasSubstr("calls setjmp, and 'keep' copies a jmp_buf"));
}

TEST_F(Program, IsTheSameInAnyOrderAndFromParts) {
    sh(scan +
       "; yieldc --scan app.c lib/sum.c lib/read.c app.c lib/parse.c -o other.json -- -Ilib");
    EXPECT_EQ(read("other.json"), read("program.json"));
    sh("mkdir parts; yieldc --scan app.c -o parts/app.json -- -Ilib &"
       "yieldc --scan lib/parse.c lib/read.c -o parts/lib.json; wait $!;"
       "yieldc --scan parts/*.json lib/sum.c -o other.json");
    EXPECT_EQ(read("other.json"), read("program.json"));
    EXPECT_EQ(sh("jq -c '[.index.files[].path]' program.json"),
              R"(["app.c","lib/parse.c","lib/read.c","lib/sum.c"])"
              "\n");
    sh("mkdir moved; mv lib app.c program.json moved; yieldc moved/lib/read.c "
       "--program=moved/program.json");
}

TEST_F(Program, ScansAWholeDatabase) {
    write("other.cpp", "class other;\n");
    write("start.S", "");
    sh("mkdir build; for file in" + sources + R"sh(app.c other.cpp start.S; do
           jq -n --arg dir $PWD/build --arg file ../$file \
               '{directory: $dir, file: $file, command: "gcc -I../lib -c \($file)"}'
       done | jq -s >build/compile_commands.json)sh");
    sh("yieldc --scan -p build -o program.json");
    EXPECT_EQ(sh("jq '.index.files | length' program.json"), "4\n");
    EXPECT_THAT(sh("yieldc lib/read.c -p build --program=program.json"), HasSubstr("yc_step_"));
}

TEST_F(Program, GivesNoTwinToAFunctionThatIsSaidNeverToPause) {
    const std::string lower = "yieldc lib/sum.c --program=program.json -- -DREADS";
    EXPECT_THAT(sh(scan + " -DREADS;" + lower), HasSubstr("yc_step_"));
    sh("yieldc --scan program.json --no-twin=sum -o program.json;"
       "yieldc --scan program.json -o program.json");
    EXPECT_EQ(sh(lower), read("lib/sum.c"));
    EXPECT_THAT(failureOf(cc + "-DREADS" + sources + runtime + "; ./a.out"), HasSubstr("app.c:"));
    expectWrongCall("yieldc --scan program.json --no-twin=sum,next", "--no-twin names 'next'");
    expectWrongCall(lower.substr(0, lower.find(" -- ")) + " --no-twin=sum", "needs '--scan'");
}

TEST_F(Program, RefusesAStaleScan) {
    const std::string lower = "yieldc lib/read.c -o read.yc.c --program=program.json";
    sh(scan + "; cp program.json old.json; echo >>lib/sum.c");
    expectWrongCall(lower, "lib/sum.c' has changed; run 'yieldc --scan' again");
    expectWrongCall(cc + "-c lib/read.c", "'program.json' is stale");
    expectWrongCall("yieldc --scan old.json -o new.json", "'old.json' is stale");
    sh("yieldc --scan program.json lib/sum.c -o program.json;" + lower);
    sh("mv lib/parse.h gone.h");
    expectWrongCall(lower, "lib/parse.h' is gone");
}

TEST_F(Program, AcceptsOtherFlagsOnlyIfTheAnswersHold) {
    const std::string lower = "yieldc lib/sum.c -o sum.yc.c --program=program.json -- ";
    sh(scan + ";" + lower + "-DCHECKED");
    expectWrongCall(lower + "-DREADS", "'lib/sum.c' makes other calls than when it was scanned");
    EXPECT_EQ(read("sum.yc.c"), read("lib/sum.c"));
}

TEST_F(Program, RefusesAForeignScan) {
    const std::string lower = "yieldc lib/sum.c --program=";
    sh(scan + "; echo {} >empty.json; head -n3 program.json >short.json;"
              "sed '1s/yieldc [0-9]/yieldc 99/' program.json >later.json");
    expectWrongCall(lower + "none.json", "cannot read 'none.json'");
    expectWrongCall(lower + "empty.json", "'empty.json' is not a scan");
    expectWrongCall(lower + "short.json", "has been altered");
    expectWrongCall(lower + "later.json", "the scan of another yieldc");
    expectWrongCall("yieldc range.c --program=program.json", "has no scan of 'range.c'");
    expectWrongCall(cc + "-c range.c", "has no scan of 'range.c'");
    expectWrongCall("rm program.json;" + cc + "-c app.c", "cannot read 'program.json'");
}

TEST_F(Program, WrongScansLoseNothing) {
    const std::string before = sh(scan + "; cat program.json app.c lib/*");
    write("bad.c", "int x = y;\n");
    write("a.cpp", "");
    EXPECT_EQ(run("yieldc --scan bad.c lib/sum.c -o program.json").status, 1);
    expectWrongCall("yieldc --scan -o program.json", "needs files");
    expectWrongCall("yieldc --scan none.c -o program.json", "cannot read 'none.c'");
    expectWrongCall("yieldc --scan a.cpp -o program.json", "only C is scanned");
    expectWrongCall("yieldc --scan -o app.c lib/sum.c", "which is not a scan");
    expectWrongCall("yieldc --scan lib/sum.c -o a.json --depfile lib/parse.h", "would overwrite");
    expectWrongCall("yieldc --scan lib/sum.c --explain", "doesn't go with '--scan'");
    expectWrongCall("yieldc lib/sum.c -o program.json --program=program.json", "would overwrite");
    EXPECT_EQ(sh("cat program.json app.c lib/*"), before);
}

TEST_F(Program, MakeCompilesAgainOnlyWhatIsToldSomethingElse) {
    write("Makefile",
          "CC = " + cc + "-MMD\nall: $(patsubst %.c,%.o," + sources + ")\n-include *.d lib/*.d\n");
    const std::string build = scan + "; make | sed -n 's/.* \\(.*\\.c\\)$/\\1/p' | xargs";
    sh("make lib/read.o"); // before there is a scan, as ordinary code
    EXPECT_EQ(sh(build), "lib/parse.c lib/read.c lib/sum.c app.c\n");
    EXPECT_EQ(sh(build), "\n");
    EXPECT_EQ(sh("sed -i '1i /* moves every line */' lib/read.c;" + build), "lib/read.c\n");
    EXPECT_EQ(sh("sed -i '1i #define READS' lib/sum.c;" + build), "lib/parse.c lib/sum.c\n");
}

} // namespace
} // namespace yieldc::test
