// avr-gcc and SDCC, with simavr and ucsim.
#include "target.h"

namespace yieldc::test {
namespace {

using ::testing::ContainsRegex;

class ExtendedChips : public OnTarget {
protected:
    [[nodiscard]] std::string refusalOfSdcc(const std::string &code) const {
        write("a.c", "#include <yieldc.h>\n" + code + "\n");
        return failureOf("yieldc a.c -o a.yc.c --compiler 'sdcc -mmcs51'");
    }
};

// The other cases count on an int of 32 bits, a heap, or parts of C that SDCC 4.2 lacks.
const std::vector<std::string> forEveryChip{"calls/embedded_without_allocation.c",
                                            "cleanup/defer_with_statics_and_labels.c",
                                            "control/goto_and_labels.c",
                                            "control/loops_and_their_clauses.c",
                                            "driving/coroutines_drive_coroutines.c",
                                            "expressions/initialisers_that_read_themselves.c",
                                            "expressions/left_to_right.c",
                                            "frames/freed_after_each_stop.c",
                                            "macros/moved_text_keeps_its_macros.c",
                                            "../../targets/chip/recursion.c"};

std::vector<std::string> forEveryChipAnd(std::vector<std::string> cases) {
    cases.insert(cases.end(), forEveryChip.begin(), forEveryChip.end());
    return cases;
}

TEST_F(ExtendedChips, CasesRunOnAvr) {
    expectCasesPass(
        avr,
        forEveryChipAnd({"calls/arguments_and_results.c", "cleanup/cleanup_attribute.c",
                         "cleanup/defer_at_every_exit.c", "cleanup/destroy_cancels_the_chain.c",
                         "control/own_switch.c", "driving/clones_go_on_alone.c",
                         "driving/handles.c", "driving/sending_and_receiving.c",
                         "expressions/sequenced_operators.c", "locals/addresses_stay_valid.c",
                         "macros/suspensions_in_arguments.c", "recursion/allocator_runs_out.c",
                         "recursion/direct_and_mutual.c", "recursion/tail_calls.c"}));
    expectCasesPass(avr, {"copies/loops_that_seldom_suspend.c", "recursion/direct_and_mutual.c"},
                    "--optimize=speed");
}

TEST_F(ExtendedChips, CasesRunOn8051) {
    expectCasesPass(mcs51, forEveryChip);
}

// SDCC miscompiles these two unless detail/warnings.h turns off some of its optimisations.
TEST_F(ExtendedChips, CasesRunOnStm8) {
    expectCasesPass(stm8, forEveryChipAnd({"driving/clones_go_on_alone.c",
                                           "copies/one_body_in_several_copies.c"}));
}

TEST_F(ExtendedChips, TheInputPassesEachCompilersCheck) {
    const std::string input = "\"$SOURCE\"/tests/targets/chip/recursion.c";
    for (const std::string standard : {"-std=gnu11", "-std=c99 -pedantic"})
        EXPECT_EQ(sh(avr.c + " -fsyntax-only -Wall " + standard + includes + input + " 2>&1"), "");
    for (const Target *target : {&mcs51, &stm8})
        sh(target->c + " -S" + includes + input);
}

TEST_F(ExtendedChips, AReportHasAvrsSizesAndSaysThatSdccsAreUnknown) {
    write("a.c", R"(#include <yieldc.h>
YC_GENERATOR(int) void count(const char *text, long limit) {
    for (int i = 0; i < limit; i++)
        yc_yield(text[i]);
}
)");
    sh("yieldc a.c -o a.yc.c --report a.json --compiler '" + avr.c + "'");
    sh("echo '_Static_assert(sizeof(yc_frame(count)) == 9, \"\");' >>a.yc.c");
    sh(avr.c + includes + "-c a.yc.c");
    EXPECT_EQ(sh("jq -c '.functions[] | [.sizes_known, .frame_bytes]' a.json"), "[true,9]\n");

    const std::string forSdcc = "yieldc a.c -o a.yc.c --compiler sdcc ";
    EXPECT_THAT(sh(forSdcc + "--report a.json --explain"), HasSubstr("unknown size"));
    EXPECT_EQ(sh("jq -c '.functions[] | [.sizes_known, .frame_bytes]' a.json"), "[false,0]\n");
    EXPECT_THAT(failureOf(forSdcc + "--max-frame=99"), HasSubstr("without the sizes"));
}

TEST_F(ExtendedChips, WhatOnlySdccKnowsIsNotGuessed) {
    const auto errorFor = [&](const std::string &body) {
        write("a.c", "#include <yieldc.h>\nYC_COROUTINE int f(char *p, char *q) {" + body + "}\n");
        return failureOf("yieldc a.c -o a.yc.c --compiler 'sdcc -mmcs51'");
    };
    EXPECT_THAT(errorFor("char u[] = {[sizeof p] = 7}; yc_yield(); return u[*q];"),
                HasSubstr("depends on a size that only SDCC knows"));
    EXPECT_THAT(errorFor("return _Generic(p - q, int: (yc_yield(), 1), long: 3);"),
                HasSubstr("depends on a size or type that only SDCC knows"));
}

// In the default memory model, with SDCC's keywords around the coroutine, and a second file.
TEST_F(ExtendedChips, ACMakeProjectRunsOnAPlain8051) {
    install();
    write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.21)
project(app C)
find_package(yieldc REQUIRED)
add_executable(app main.c)
yieldc_sources(app PRIVATE spell.c)
target_compile_options(app PRIVATE --Werror)
)");
    write("spell.c", R"(#include <8051.h>
#include <yieldc.h>
static __code const char word[] = "yield";
static volatile __bit has_ticked;
void on_timer(void) __interrupt(1) __using(1) { has_ticked = 1; }
static void strobe(void) __critical { P1_0 = !P1_0; }
YC_GENERATOR(char) void spell(unsigned char from) {
    char marks[2] = {'<', '>'};
    yc_yield(marks[0]);
    for (unsigned char i = from; word[i]; i++) {
        strobe();
        P2 = i;
        yc_yield(word[i]);
    }
    yc_yield(marks[1]);
}
)");
    write("main.c", R"(#include "spell.yc.h"
#define SIMULATOR (*(volatile __xdata char *)0xffff)
void main(void) {
    static yc_frame(spell) frame;
    char letter = 0;
    yc_init(spell, &frame, 1);
    while (yc_next(spell, &frame, &letter) == YC_VALUE) {
        SIMULATOR = 'p';
        SIMULATOR = letter;
    }
    SIMULATOR = 's';
}
)");
    sh("cmake -B build -G Ninja -DCMAKE_SYSTEM_NAME=Generic -DCMAKE_C_COMPILER=sdcc; ninja -C "
       "build");
    EXPECT_THAT(runOn(mcs51, "build/app.ihx").out, HasSubstr("<ield>"));
}

TEST_F(ExtendedChips, WhatSdccCannotDoIsALocatedError) {
    EXPECT_THAT(refusalOfSdcc("struct p { int x; };\nYC_RECEIVER(struct p) void f(void) {}"),
                ContainsRegex("a.c:3:.* error: 'f' yields or receives a struct"));
    EXPECT_THAT(refusalOfSdcc("YC_COROUTINE void f(void) {}\nvoid g(void) { yc_new(f); }"),
                ContainsRegex("a.c:3:.* error: yc_new gives a struct"));
    EXPECT_THAT(refusalOfSdcc("#define ATOMIC __critical\n"
                              "YC_COROUTINE void f(void) { ATOMIC { yc_yield(); } }"),
                ContainsRegex("a.c:3:.* error: SDCC's __critical can't stand in a coroutine"));
    EXPECT_THAT(refusalOfSdcc("YC_COROUTINE YC_STACKFUL void f(void) {}"),
                ContainsRegex("a.c:2:.* error: .* no fibers on SDCC's targets"));
}

TEST_F(ExtendedChips, ARecursionOnThe8051AsksForStackAuto) {
    sh("yieldc \"$SOURCE\"/tests/targets/chip/recursion.c -o a.c --compiler sdcc --" +
       std::string(includes));
    EXPECT_THAT(failureOf("sdcc -c a.c" + std::string(includes)),
                HasSubstr("yieldc_needs_stack_auto"));
}

} // namespace
} // namespace yieldc::test
