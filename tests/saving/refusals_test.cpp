// What can't be saved, when that is found, and what it costs not to save.
#include "saving/saving_fixture.h"

namespace yieldc::test {
namespace {

using testing::ContainsRegex;

const std::string header = "#include <yieldc/archive.h>\n";

std::string saverOf(const std::string &name) {
    return "int save_" + name + "(yc_frame(" + name + ") *frame, yc_archive *archive) {\n" +
           "    return yc_save(" + name + ", frame, archive); }\n";
}

TEST_F(Saving, LimitsAreNamedAndAnyDepthTakesLittleStack) {
    sh("cp $SOURCE/tests/saving/programs/limits.c .");
    build("limits");
    const std::string errors = sh("ulimit -s 64; ./limits");
    for (const char *expected : {
             R"(limits.c:30: can't save 'holder': 'function' \(line 26\) points to a function)",
             R"(limits.c:30: can't save 'holder': 'bag.slots\[1\]' \(line 29\) points to memory)",
             "the save needs [0-9]{2,3} bytes",
             "points outside its memory",
             "points to the function 'abs', which is not bound",
             "can't load 'holder': the save is cut short",
             "its checksum is wrong",
             "these bytes are not a save",
             "where one array ends and another starts",
             "no room to bind",
             "can't save 'saves_itself': it is running",
             "'second' .* declare the owner first",
             "'pointer' .* is neither bound nor",
             "more than the 7000000 bytes",
             "'third' .* is outside the range of a double",
         })
        EXPECT_THAT(errors, ContainsRegex(expected));
}

TEST_F(Saving, ASleepIsMadeAgainAndAnyOtherWaitIsNamed) {
    sh("cp $SOURCE/tests/saving/programs/waits.c .");
    build("waits");
    EXPECT_THAT(
        sh("./waits"),
        ContainsRegex("arm 1 wins\nwaits.c:16: can't save 'sleeper': its yc_await is receiving"));
}

TEST_F(Saving, WhatCanBeToldAtBuildTimeIsAnErrorThen) {
    write("a.c", header + R"(#include <setjmp.h>
union cell { int number; float part; };
YC_COROUTINE static int dead(void) { union cell c = {1}; int n = c.number; yc_yield(); return n; }
YC_COROUTINE static int inner(void) {
    struct { union cell cells[2]; } row = {{{1}}};
    yc_yield();
    return row.cells[0].number; }
YC_COROUTINE static int outer(void) { return inner(); }
YC_COROUTINE YC_STACKFUL static void stacked(void) { yc_yield(); }
YC_COROUTINE static void frames(void) { yc_frame(dead) many[2];
    yc_init(dead, many); yc_yield(); yc_resume(dead, many); }
void keep(jmp_buf);
YC_COROUTINE static void jumps(void) { jmp_buf place; keep(place); yc_yield(); } jmp_buf outside; YC_COROUTINE static void lands(void) { if (!setjmp(outside)) yc_yield(); }
)" + saverOf("dead") +
                     saverOf("outer") + saverOf("stacked") + saverOf("frames") + saverOf("jumps") +
                     saverOf("lands"));
    const std::string errors = failureOf("yieldc a.c");
    EXPECT_THAT(errors, Not(HasSubstr("'dead' can't")));
    EXPECT_THAT(errors,
                HasSubstr("a.c:18:20: error: 'outer' can't be saved: it calls 'inner', which "
                          "keeps 'row.cells[0]', which is a union"));
    EXPECT_THAT(errors, HasSubstr("a.c:6:37: note: the cause is here"));
    EXPECT_THAT(errors,
                HasSubstr("a.c:20:20: error: 'stacked' can't be saved: it runs on a stack"));
    EXPECT_THAT(errors, HasSubstr("'many[0]', which is a frame that is no variable of its own"));
    EXPECT_THAT(errors, HasSubstr("'place', which is a jmp_buf"));
    EXPECT_THAT(errors, HasSubstr("'lands' can't be saved: it calls setjmp"));
}

TEST_F(Saving, ACheckpointNamesOneSuspension) {
    write("a.c", R"(#include <yieldc.h>
YC_COROUTINE void f(const char *name) {
    yc_checkpoint(name); yc_yield();
    if (name) yc_checkpoint("a"); yc_yield();
    yc_checkpoint("b"); yc_yield();
    yc_checkpoint("b"); yc_yield();
    yc_checkpoint("last");
}
void g(void) { yc_checkpoint("c"); }
)");
    write("b.c", R"(#include <yieldc.h>
YC_COROUTINE int f(int n) {
    yc_checkpoint("none"); n++;
    yc_checkpoint("two"); n = f(1) + f(2);
    yc_checkpoint("outer"); { yc_checkpoint("inner"); yc_yield(); }
    return n;
}
)");
    const std::string errors = failureOf("yieldc a.c") + failureOf("yieldc b.c");
    for (const char *expected :
         {"a.c:3:.*string literal", "a.c:4:.*statement of a block", "a.c:6:.*another checkpoint",
          "a.c:7:.*statement of a block", "a.c:9:.*must stand in a coroutine",
          "b.c:3:.*names nothing", "b.c:4:.*only one suspension", "b.c:5:.*the same suspension"})
        EXPECT_THAT(errors, ContainsRegex(expected));
}

TEST_F(Saving, CxxMaySaveOnlyACCoroutine) {
    write("f.c", header + "YC_COROUTINE void f(void) { yc_yield(); }\n");
    write("a.cpp", header + "#include \"f.yc.h\"\n" + saverOf("f") +
                       "YC_COROUTINE void g() { yc_checkpoint(\"a\"); yc_yield(); }\n" +
                       saverOf("g"));
    const std::string errors = failureOf("yieldc f.c -o f.yc.c --header=f.yc.h && yieldc a.cpp");
    EXPECT_THAT(errors, ContainsRegex("a.cpp:7:[0-9]+: error: only a C coroutine"));
    EXPECT_THAT(errors, Not(HasSubstr("a.cpp:4:")));
}

TEST_F(Saving, UnloweredInputPassesASyntaxCheckAndFailsToBuild) {
    write("a.c", header + "YC_COROUTINE void f(void) { yc_checkpoint(\"a\"); }\n" + saverOf("f"));
    sh("gcc -fsyntax-only" + strictC + "a.c && clang-19 -fsyntax-only" + strictC + "a.c");
    EXPECT_THAT(failureOf("gcc -c" + strictC + "a.c"), HasSubstr("run this file through yieldc"));
}

TEST_F(Saving, AFileThatOffersNoTablesIsNamed) {
    const std::string caller = "YC_COROUTINE void caller(void) { plain(); }\n";
    const std::string main = "int main(void) { return 0; }\n";
    write("plain.c", "#include <yieldc.h>\nYC_COROUTINE void plain(void) { yc_yield(); }\n");
    write("seen.c", header + "#include \"plain.yc.h\"\n" + caller + saverOf("caller"));
    write("unseen.c",
          header + "YC_COROUTINE void plain(void);\n" + caller + saverOf("caller") + main);
    write("offers.c", header + "YC_COROUTINE void plain(void);\n" + caller);
    write("main.c", header + R"(#include "offers.yc.h"
int puts(const char *);
int main(void) {
    yc_frame(caller) frame;
    yc_archive archive;
    yc_archive_init(&archive, NULL, 0);
    yc_init(caller, &frame);
    yc_resume(caller, &frame);
    return yc_save(caller, &frame, &archive) || puts(yc_archive_error(&archive)) < 0;
})");
    sh("for name in plain unseen offers; do yieldc $name.c -o $name.yc.c --header=$name.yc.h; "
       "done");
    EXPECT_THAT(failureOf("yieldc seen.c"),
                HasSubstr("calls 'plain', which comes from a file that doesn't include"));
    EXPECT_THAT(failureOf("gcc" + strictC + "{plain,unseen}.yc.c" + runtimeLibrary),
                HasSubstr("yc_to_save_plain_include_archive_h_in_its_file"));
    EXPECT_THAT(
        sh("gcc" + strictC + "{plain,offers}.yc.c main.c" + runtimeLibrary + "&& ./a.out"),
        HasSubstr("offers.c:3: can't save 'caller': it calls a coroutine from a file that"));
}

TEST_F(Saving, ALoweredHeaderBringsItsTables) {
    write("tools.in.h", "#ifndef TOOLS\n#define TOOLS\n" + header + R"(struct pair { int a, b; };
YC_COROUTINE static int tool(void) { struct pair p = {1, 2}; yc_yield(); return p.b; }
#endif
#define b not_a_member
)");
    write("main.c", R"(#include "tools.h"
#include "tools.h"
YC_COROUTINE static int user(void) { return tool(); }
int main(void) {
    yc_frame(user) frame, copy;
    unsigned char bytes[200];
    int result = 0;
    yc_archive archive;
    yc_archive_init(&archive, bytes, sizeof bytes);
    yc_init(user, &frame);
    yc_resume(user, &frame);
    yc_save(user, &frame, &archive);
    yc_archive_init(&archive, bytes, yc_archive_size(&archive));
    if (yc_load(user, &copy, &archive) && yc_resume(user, &copy) == YC_DONE)
        yc_result(user, &copy, &result);
    return result != 2;
})");
    sh("yieldc tools.in.h -o tools.h");
    build("main");
    sh("./main");
}

TEST_F(Saving, AMemberThatOtherFlagsAddIsNotLeftOut) {
    write("a.c", header + R"(struct entry { long key; char tag;
#ifdef TRACED
    char trace;
#endif
};
YC_COROUTINE int f(struct entry entry) { yc_yield(); return entry.tag; }
)");
    sh("yieldc a.c -o a.yc.c && gcc -c" + strictC + "a.yc.c");
    EXPECT_THAT(failureOf("gcc -c -DTRACED" + strictC + "a.yc.c"),
                HasSubstr("another 'struct entry'"));
}

TEST_F(Saving, CodeThatDoesNotSavePaysNothing) {
    const std::string unsaved = R"(
YC_COROUTINE static void f(char **out) { char line[99]; *out = line; yc_yield(); }
int run(char **out) { static yc_frame(f) frame; yc_init(f, &frame, out); return yc_resume(f, &frame); }
)";
    sh("mkdir with without");
    write("without/a.c", "#include <yieldc.h>" + unsaved);
    write("with/a.c", "#include <yieldc/archive.h>" + unsaved);
    sh("for each in with without; do (cd $each; yieldc a.c -o a.yc.c; gcc -S" + strictC +
       "a.yc.c); done; cmp with*/a.yc.s");
}

} // namespace
} // namespace yieldc::test
