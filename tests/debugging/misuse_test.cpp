// What -DYC_DEBUG makes of a frame that is misused, and of one that is not.
#include "support/sandbox.h"

#include <csignal>
#include <map>

namespace yieldc::test {
namespace {

const std::string headers = " -Wall -Wextra -Werror -I\"$SOURCE/runtime/include\"";
const std::string runtime = " \"$BUILD/runtime/libyieldc.a\"";

class Misuse : public Sandbox {
protected:
    void expectAbort(const std::string &command, const std::string &message) const {
        const Outcome outcome = run(command + " || exit");
        EXPECT_EQ(outcome.status, 128 + SIGABRT) << command;
        EXPECT_THAT(outcome.err, ::testing::ContainsRegex(message)) << command;
    }
};

TEST_F(Misuse, AbortsAtTheCallersLineAndSparesCorrectUses) {
    sh("cp \"$SOURCE/tests/debugging/misuse.c\" .; yieldc misuse.c -o out.c");
    for (const std::string compiler : {"gcc -O2 -std=c99 -pedantic", "clang-19 -O0"}) {
        SCOPED_TRACE(compiler);
        sh(compiler + " -DYC_DEBUG out.c -o program" + headers + runtime + "; ./program");
        for (const auto &[name, problem] : std::map<std::string, std::string>{
                 {"resume_running", "resumed while it is running"},
                 {"resume_handle", "resumed while it is running"},
                 {"destroy_running", "destroyed while it is running"},
                 {"init_running", "initialised while it is running"},
                 {"move", "moved or copied"},
                 {"garbage", "holds garbage"},
                 {"no_init", "has no arguments"},
                 {"init_suspended", "initialised while it is suspended"}}) {
            const std::string line =
                sh("grep -nF '/* " + name + " */' misuse.c | cut -d: -f1 | tr -d '\\n'");
            expectAbort("./program " + name, "misuse.c:" + line +
                                                 ": yieldc: misuse of '(counter|repeat)': .*" +
                                                 problem);
        }
    }
}

TEST_F(Misuse, ChecksLeaveNoTraceWithoutTheFlag) {
    sh(R"(yieldc "$SOURCE/tests/debugging/misuse.c" -o checked.c
          sed -E 's/YC_(CHECK_[A-Z]+|NOTE_FINISHED|FRAME_CHECKS)\([^()]*\)//; s/YC_RESUMER/YC_STATIC/' \
              checked.c > plain.c)");
    ASSERT_NE(read("checked.c"), read("plain.c"));
    const std::string compile = "gcc -O0 -S -o - -xc -" + headers;
    EXPECT_TRUE(sh(compile + " < checked.c") == sh(compile + " < plain.c"));
    EXPECT_EQ(sh("gcc -c checked.c" + headers + "; nm checked.o | grep -c check || true"), "0\n");
}

// Each frame starts in one file and goes on in the other.
TEST_F(Misuse, FilesWithAndWithoutTheFlagShareFrames) {
    write("inline.in.h", "#include <yieldc.h>\n"
                         "YC_COROUTINE static void in_header(void) { yc_yield(); yc_yield(); }\n");
    write("owner.c", R"(#include "inline.h"
YC_COROUTINE void exported(void) { yc_yield(); yc_yield(); }
int resume_both(yc_frame(exported) *a, yc_frame(in_header) *b) {
    return yc_resume(exported, a) + yc_resume(in_header, b);
})");
    write("user.c", R"(#include "inline.h"
#include "owner.h"
int resume_both(yc_frame(exported) *a, yc_frame(in_header) *b);
int main(int argc, char **argv) {
    yc_frame(exported) a[2];
    yc_frame(in_header) b;
    yc_init(exported, a);
    yc_init(in_header, &b);
    resume_both(a, &b);
    a[1] = a[0];
    if (argv[argc - 1][0] == 'm')
        yc_destroy(exported, &a[1]);
    return yc_resume(exported, a) != YC_YIELDED || yc_resume(in_header, &b) != YC_YIELDED ||
           resume_both(a, &b) != YC_DONE;
})");
    sh("yieldc inline.in.h -o inline.h; yieldc owner.c -o owner.yc.c --header owner.h");
    for (const std::string file : {"owner.yc.c", "user.c"})
        sh("gcc -c " + file + " -o " + file + ".plain.o" + headers + "\ngcc -c -DYC_DEBUG " + file +
           " -o " + file + ".checked.o" + headers);
    sh("gcc owner.*.plain.o user.*.checked.o" + runtime + "; ./a.out");
    sh("gcc owner.*.checked.o user.*.plain.o" + runtime + "; ./a.out");
    sh("gcc *.checked.o" + runtime + "; ./a.out");
    expectAbort("./a.out move", "user.c:12: yieldc: misuse of 'exported': .*moved");
}

TEST_F(Misuse, FreestandingCodeCallsAHookAndNeedsNoLibrary) {
    write("in.c", R"(#include <yieldc.h>
static void again(void);
YC_COROUTINE static void task(void) { again(); yc_yield(); }
static yc_frame(task) frame;
static void again(void) { yc_resume(task, &frame); }
void start(void) { again(); })");
    write("main.c", R"(#include <stdio.h>
#include <stdlib.h>
void start(void);
void on_misuse(const char *file, int line, const char *coroutine, const char *problem) {
    printf("%s %d %s %s", file, line, coroutine, problem);
    exit(0);
}
int main(void) { start(); return 1; })");
    const std::string compile = "gcc -O1 -ffreestanding -fno-pie -DYC_DEBUG -c out.c" + headers;
    EXPECT_EQ(sh("yieldc in.c -o out.c\n" + compile + "\nnm --undefined-only out.o"), "");
    EXPECT_GT(run("gcc -no-pie main.c out.o; ./a.out || exit").status, 128); // it traps
    EXPECT_EQ(sh(compile + " -DYC_MISUSE_HOOK=on_misuse; gcc -no-pie main.c out.o; ./a.out"),
              "in.c 5 task it is resumed while it is running");
}

TEST_F(Misuse, ARunningCxxFrameIsCheckedToo) {
    // Given a word that starts with c, its cleanup does what d does.
    write("in.cpp", R"(#include <yieldc.h>
static void interrupt(char how);
YC_COROUTINE static void task(char how) { yc_defer(interrupt(how + 1)); interrupt(how); yc_yield(); }
static yc_frame(task) frame;
static void interrupt(char how) {
    if (how == 'r') yc_resume(task, &frame);
    if (how == 'd') yc_destroy(task, &frame);
    if (how == 't') throw 0;
}
int main(int, char **argv) {
    yc_init(task, &frame, argv[1][0]);
    try { yc_resume(task, &frame); } catch (int) {}
    return yc_resume(task, &frame);
})");
    sh("yieldc in.cpp -o out.cpp; g++ -O1 -DYC_DEBUG out.cpp" + headers + runtime +
       "; ./a.out none; ./a.out cleanup; ./a.out throw");
    expectAbort("./a.out resume",
                "in.cpp:6: yieldc: misuse of .*task.*resumed while it is running");
    expectAbort("./a.out destroy",
                "in.cpp:7: yieldc: misuse of .*task.*destroyed while it was running");
}

} // namespace
} // namespace yieldc::test
