// What yieldc learns by asking the user's compiler.
#include "cli/toolchain.h"

namespace yieldc::test {
namespace {

using Compilers = Toolchain;

TEST_F(Compilers, ANativeOneGivesItsFreestandingTypes) {
    require("sizeof(int_fast16_t) == __SIZEOF_POINTER__ && INT_FAST16_MAX == INTPTR_MAX");
    sh("gcc -fsyntax-only -ffreestanding a.c; yieldc a.c --compiler gcc -- -ffreestanding");
    EXPECT_EQ(run("yieldc a.c --compiler clang-19 -- -ffreestanding").status, 1);
}

TEST_F(Compilers, WithNoneNamedArithmeticKeepsItsTypedefs) {
    writeCoroutine("a.c",
                   "int_fast16_t big = INT_FAST16_MAX / 2; int minus = -1;\n"
                   "AUTO next = big + 1; const AUTO negated = -next; AUTO got = big + get();\n"
                   "int_fast16_t chosen = big ? big + 1 : get(), sum = same(big) + get();\n"
                   "int_fast16_t pair[] = {big++, get()}, cell[2]; cell[get()] = big--;\n"
                   "int wraps = minus++ + zero() == (uint_fast32_t)-1; yc_yield();\n"
                   "return (next == big + 1) + (negated == -big - 1) + (chosen == next) +"
                   "(sum == next) + (got == next) + wraps + (pair[0] == big) + (cell[1] == next);",
                   "#include <stdint.h>\nint_fast16_t same(int_fast16_t n) { return n; }");
    write("a.c", "#include <stdint.h>\n#include <yieldc.h>\n"
                 "YC_COROUTINE static int_fast16_t get(void) { yc_yield(); return 1; }\n"
                 "YC_COROUTINE static uint_fast32_t zero(void) { yc_yield(); return 0; }\n" +
                     read("a.c"));
    EXPECT_EQ(statusOf("a.c", "gcc", "-ffreestanding -DAUTO=__auto_type"), 8);
    EXPECT_EQ(statusOf("a.c", "clang-19", "-ffreestanding -DAUTO=__auto_type"), 8);
    sh("cp a.c a.cpp");
    EXPECT_EQ(statusOf("a.cpp", "g++", "-ffreestanding -DAUTO=auto"), 8);
}

TEST_F(Compilers, AWrapperGivesItsStandardFlagsAndHeaders) {
    write("sdk/chip.h", "#define CHIP 3\n");
    write("a.c", "#include <chip.h>\n#include <limits.h>\n#include <stdatomic.h>\n"
                 "enum small { one }; atomic_int n; int f(void) { return atomic_load(&n); }\n"
                 "_Static_assert(__STDC_VERSION__ == 201112 && sizeof(enum small) == 1 && "
                 "(char)-1 > 0 && CHIP == N && PATH_MAX, \"\");\n");
    for (const std::string compiler : {"gcc", "clang-19"}) {
        writeScript("a=b%/my-cc", "exec " + compiler +
                                      " -std=gnu11 -fshort-enums -funsigned-char -DN=3 -isystem sdk"
                                      " \"$@\"");
        EXPECT_EQ(sh("TMPDIR=a=b% yieldc a.c -o o.c --compiler a=b%/my-cc 2>&1"), "");
    }
    write("a.cpp", "static_assert(__cplusplus == 202002, \"\");\n");
    writeScript("my-cxx", "exec g++ -std=c++20 \"$@\"");
    sh("yieldc a.cpp --compiler ./my-cxx; cp a.cpp b.c; yieldc b.c --compiler ./my-cxx -- -xc++");
}

TEST_F(Compilers, RunInTheEntrysFolderBehindAnyLauncher) {
    write("build/sdk/chip.h", "\n");
    write("a.c", "#include <chip.h>\n");
    writeScript("build/wrap.sh", "exec gcc -isystem sdk \"$@\"");
    writeScript("build/launch", "shift; exec \"$@\" -isystem sdk");
    for (const std::string program :
         {"./wrap.sh", "sh wrap.sh", "env -u HOME C_INCLUDE_PATH=sdk gcc", "C_INCLUDE_PATH=sdk gcc",
          "./launch --quick gcc", "nice -n 1 ./wrap.sh", "cmake -E env C_INCLUDE_PATH=sdk cc"}) {
        writeDatabase(program + " -I /usr/lib/gcc -o cc -c ../a.c");
        EXPECT_EQ(sh("yieldc a.c -o o.c -p build 2>&1"), "") << program;
    }
    require("(char)-1 > 0");
    sh("yieldc a.c --compiler 'env LANG=de gcc -funsigned-char'");
}

TEST_F(Compilers, OneThatFailsLeavesSizesUnknown) {
    writeScript("broken-cc", "echo 'error: no licence' >&2; exit 1");
    const Outcome outcome = run("yieldc range.c -o o.c --compiler ./broken-cc --explain"
                                " --report report.json --graph o.dot");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, ::testing::ContainsRegex("warning: .*broken-cc.*no licence"));
    EXPECT_THAT(outcome.out, HasSubstr("frame of unknown size"));
    EXPECT_THAT(read("o.dot"), Not(HasSubstr("byte")));
    const std::string sizes = "[functions[0]['sizes_known'], functions[0]['frame_bytes'] > 0,"
                              " functions[0]['fields'][1]['bytes']]";
    EXPECT_EQ(fromReport(sizes), "[False, False, 0]");
    sh("yieldc range.c -o o.c --compiler gcc --report report.json");
    EXPECT_EQ(fromReport(sizes), "[True, True, 4]");
    EXPECT_THAT(failureOf("yieldc range.c --compiler ./broken-cc --max-frame=1000"),
                HasSubstr("--max-frame can't be checked"));
}

TEST_F(Compilers, OneWhoseTypesClangLacksLeavesSizesUnknown) {
    writeScript("odd-cc", "gcc \"$@\" | sed 's/__SIZEOF_DOUBLE__ 8/__SIZEOF_DOUBLE__ 4/'");
    EXPECT_THAT(failureOf("yieldc range.c --compiler ./odd-cc --max-frame=1000"),
                HasSubstr("sizeof(double) is 4 for the compiler but 8 for Clang"));
}

TEST_F(Compilers, AnAbsentOneIsKnownByItsName) {
    require("__riscv_xlen == 32");
    writeDatabase("/absent/riscv32-unknown-elf-gcc -ffreestanding -c ../a.c");
    EXPECT_THAT(sh("yieldc a.c -p build 2>&1"), HasSubstr("sizes of types are unknown"));
}

TEST_F(Compilers, ATargetThatClangLacksNeedsAStandIn) {
    writeScript("odd-cc", "gcc \"$@\" >log 2>&1 && sed 's/^Target: .*/Target: pdp11-aout/' log");
    expectWrongCall("yieldc range.c --compiler ./odd-cc", "pdp11-aout");
    sh("yieldc range.c --compiler ./odd-cc --max-frame=99 -- --target=$(gcc -dumpmachine)");
}

TEST_F(Compilers, HeadersThatOnlyGccShipsParse) {
    writeCoroutine("a.c", "omp_sched_t kind = omp_sched_auto; yc_yield(); return kind;",
                   "#include <gcov.h>\n#include <omp.h>\n#include <stdatomic.h>\n"
                   "#include <limits.h>\nchar path[PATH_MAX];\n"
                   "int count(atomic_int *n) { return atomic_load(n); }");
    EXPECT_EQ(statusOf("a.c", "gcc", "", "--max-frame=99"), 4);
    EXPECT_EQ(statusOf("a.c", "gcc", "", "--compiler gcc --header o.h"), 4);
}

TEST_F(Compilers, WhatGccWarnsOfIsAccepted) {
    writeCoroutine("a.c",
                   "long n = &target; int (*f)(int *) = odd; yc_yield(); return f((int *)n);",
                   "int target = 7; int odd(const char *p) { if (!p) return; return *p; }\n"
                   "void none(void) { return 1; }");
    EXPECT_EQ(statusOf("a.c", "gcc", "-Wall"), 7);
    writeCoroutine("a.cpp", "register long n = 7; yc_yield(); int a[] = {n}; return a[0];");
    EXPECT_EQ(statusOf("a.cpp", "g++", "-std=c++17"), 7);
}

TEST_F(Compilers, WhatOnlyTheCompilerReadsIsAcceptedApartFromCoroutines) {
    const std::string helpers =
        "int *kept; void keep(int *p) { void inner(void) { kept = p; } inner(); }\n"
        "void early(void) { late(); } void late(void) { ++*kept; }\n"
        "int wide(void) { return \"\\x100\"[0]; }";
    writeCoroutine("a.c", "int n = 6; keep(&n); yc_yield(); early(); return n;", helpers);
    EXPECT_EQ(statusOf("a.c", "gcc", "", "--compiler gcc --max-frame=99"), 7);
    EXPECT_THAT(failureOf("yieldc a.c --compiler clang-19"), HasSubstr("not allowed here"));

    writeCoroutine("a.c", "void inner(void) {} yc_yield(); return 0;");
    EXPECT_THAT(failureOf("yieldc a.c --compiler gcc"), HasSubstr("not allowed here"));
    write("a.c", read("range.c") + "void f(void) { void inner(void) { range(1, 2); } }\n");
    EXPECT_THAT(failureOf("yieldc a.c --compiler gcc"), HasSubstr("a.c:6:"));
    write("a.c", "int f(void) { return unknown; }\n");
    EXPECT_THAT(failureOf("yieldc a.c --compiler gcc"), HasSubstr("undeclared identifier"));
}

// Clang drops the statement that stores the pointer, so its tree would say that none is kept.
TEST_F(Compilers, ASystemFunctionThatClangCannotReadMayKeepAnAddress) {
    write("sdk/chip.h", "static inline void keep(int *p) { __only_in_gcc = p; }\n");
    writeCoroutine("a.c", "int n = 2, a[n]; keep(a); yc_yield(); return 0;", "#include <chip.h>");
    EXPECT_THAT(sh("yieldc a.c -o o.c --explain -- -isystem sdk"), HasSubstr("private-stack"));
}

using ExtendedCompilers = Toolchain;

TEST_F(ExtendedCompilers, ACrossCompilerGivesItsTypes) {
    if (!has("arm-none-eabi-gcc"))
        GTEST_SKIP();
    require("sizeof(void *) == 4 && sizeof(enum small) == 1 && _Generic((int32_t)0, long: 1) && "
            "sizeof(int_fast8_t) == 4");
    const std::string flags = " -mcpu=cortex-m0 -ffreestanding";
    sh("arm-none-eabi-gcc -fsyntax-only a.c" + flags);
    EXPECT_EQ(sh("yieldc a.c -o o.c --compiler arm-none-eabi-gcc --" + flags + " 2>&1"), "");
    writeDatabase("arm-none-eabi-gcc -c ../a.c" + flags);
    sh("yieldc a.c -p build");

    writeCoroutine("a.c", "uint_fast8_t a[32] = {0}; yc_yield(); return a[1];",
                   "#include <stdint.h>");
    EXPECT_THAT(failureOf("yieldc a.c --max-frame=64 -p build"), HasSubstr("takes 136 bytes"));
}

TEST_F(ExtendedCompilers, AvrLibcParses) {
    if (!has("avr-gcc"))
        GTEST_SKIP();
    writeCoroutine("a.c",
                   "double d = 1; wdt_enable(WDTO_1S); _delay_ms(1); yc_yield(); return PORTB + d;",
                   "#include <avr/wdt.h>\n#include <util/delay.h>");
    const std::string flags = " -mmcu=atmega328p -Os -DF_CPU=8000000 -fpack-struct -mrelax";
    EXPECT_EQ(sh("yieldc a.c -o o.c --max-frame=7 --compiler avr-gcc --" + flags + " 2>&1"), "");
    sh("avr-gcc -I\"$BUILD/include\" o.c" + flags);
}

} // namespace
} // namespace yieldc::test
