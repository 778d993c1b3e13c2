// What only a whole program shows of the scheduler: what it links, how it ends, and other threads.
#include "programs_fixture.h"

namespace yieldc::test {
namespace {

class SchedulerPrograms : public RuntimePrograms {
protected:
    void buildLowered(const std::string &text, const std::string &flags = "") const {
        write("main.c", "#include <yieldc.h>\n#include <yieldc/sync.h>\n" + text);
        sh("yieldc main.c -o main.yc.c --" + headers);
        sh("cc " + flags + headers + "main.yc.c" + library);
    }
};

using ExtendedSchedulerPrograms = SchedulerPrograms;

TEST_F(SchedulerPrograms, CoroutineTasksLinkNoFibersAndStillEndWithTheProcess) {
    buildLowered(R"(
        YC_COROUTINE static void nap(void) {
            yc_defer(puts("cleanup"););
            yc_await(yc_task_park());
        }
        int main(void) {
            yc_task_spawn_handle(yc_new(nap));
            return yc_task_sleep(1000);
        })");
    EXPECT_EQ(sh("./a.out"), "cleanup\n");
    const std::string symbols = sh("nm -C a.out");
    EXPECT_THAT(symbols, HasSubstr("yc_task_sleep_at"));
    EXPECT_THAT(symbols, Not(ContainsRegex("yc_fiber_|yc_switch|start_engine|yc_bell_|yc_group_")));
}

// `scribble` stands for whatever uses the stack after `main`.
TEST_F(SchedulerPrograms, ExitTouchesNoLockOrFrameThatWasALocalOfMain) {
    buildLowered(R"(
        #include <string.h>
        YC_COROUTINE static void wait_for(yc_event *event, yc_channel *channel) {
            yc_defer(puts("cleanup"););
            yc_race(yc_await(yc_event_wait(event)), yc_await(yc_channel_receive(channel, NULL)),
                    yc_await(yc_task_sleep(YC_FOREVER - 1)));
        }
        static void start(void) {
            yc_channel *channel = yc_channel_create(0, 1);
            yc_event event = YC_EVENT_INIT;
            yc_frame(wait_for) task, driven;
            yc_init(wait_for, &task, &event, channel);
            yc_init(wait_for, &driven, &event, channel);
            yc_task_spawn_handle(yc_new(wait_for, &event, channel));
            yc_task_spawn_handle(yc_handle_of(wait_for, &task));
            yc_task_spawn_handle(yc_new(wait_for, &event, channel));
            yc_resume(wait_for, &driven);
            yc_task_yield();
        }
        static void scribble(void) {
            char bytes[4096];
            memset(bytes, 0xA5, sizeof bytes);
        }
        int main(void) {
            start();
            scribble();
        })",
                 "-O0");
    EXPECT_EQ(sh("./a.out"), "cleanup\ncleanup\n");
}

TEST_F(SchedulerPrograms, AStatusThatAnAwaitedHelperDropsAborts) {
    buildLowered(R"(
        static yc_task_status careless(void) { yc_task_sleep(1000); return YC_TASK_OK; }
        YC_COROUTINE static void task(void) { yc_await(careless()); }
        int main(void) { return yc_task_join(yc_task_spawn_handle(yc_new(task)), NULL); })");
    EXPECT_THAT(failureOf("./a.out"), ContainsRegex("main.c:4: yieldc: this wait was dropped"));
}

// yieldc can't see where the pointer leads.
TEST_F(SchedulerPrograms, AnAwaitedHelperThatWaitsWithItsOwnLocalAborts) {
    buildLowered(R"(
        static yc_task_status skip(yc_channel *channel) {
            int value, *place = &value; return yc_channel_receive(channel, place);
        }
        YC_COROUTINE static void task(void) { yc_await(skip(yc_channel_create(sizeof(int), 1))); }
        int main(void) { return yc_task_join(yc_task_spawn_handle(yc_new(task)), NULL); })");
    EXPECT_THAT(failureOf("./a.out"), HasSubstr("main.c:5: yieldc: this wait was given a local"));
}

TEST_F(SchedulerPrograms, ATaskThatWasNotLoweredDrawsAWarningEvenIfItNeverSuspends) {
    write("body.cpp", "#include <yieldc.hpp>\nint n;\nyc::task<> count() { n++; return {}; }\n");
    write("holder.cpp", "#include <yieldc.hpp>\nvoid clear(yc::task<> &task) { task = {}; }\n");
    for (const std::string compiler : {"g++ -O2", "clang++-19"}) {
        const std::string compile = compiler + " -Werror -c" + headers;
        EXPECT_THAT(failureOf(compile + "body.cpp"), HasSubstr("run this file through yieldc"));
        sh(compile + "-DYC_NO_UNLOWERED_TASKS holder.cpp");
    }
    sh("yieldc --cc g++ -Werror -c holder.cpp" + headers);
}

TEST_F(SchedulerPrograms, NoRingFromAnotherThreadIsLost) {
    build("cc -O2", "bells");
    EXPECT_EQ(sh("timeout 60 ./bells"), "600 600 600 YC_TASK_OK\n");
}

// The runtime is instrumented too.
TEST_F(ExtendedSchedulerPrograms, RingsAreCleanUnderThreadSanitizer) {
    sh("echo" + runtimeSources + "| xargs printf '#include \"%s\"\\n' >runtime.cpp");
    sh("clang++-19 -std=c++17 -g -fsanitize=thread -c runtime.cpp" + headers);
    sh("clang-19 -g -fsanitize=thread runtime.o" + headers + source("bells"));
    const Outcome outcome = run("timeout 100 setarch -R ./a.out");
    EXPECT_EQ(outcome.out + outcome.err, "600 600 600 YC_TASK_OK\n");
}

TEST_F(SchedulerPrograms, ABoardsClockMayWrapAndItsInterruptsComeAtAnyTime) {
    sh("printf '#include \"%s\"\\n' \"$SOURCE\"/runtime/src/scheduler/{,bare/}*.cpp >bare.cpp");
    sh("c++ -std=c++14 -ffreestanding -fno-exceptions -U__linux__ -c bare.cpp" + headers);
    EXPECT_EQ(sh("nm -u bare.o | grep -v _GLOBAL_OFFSET_TABLE_ || true"), "");
    sh("yieldc" + source("board") + "-o board.yc.c --" + headers);
    sh("cc board.yc.c bare.o" + headers);
    EXPECT_EQ(sh("timeout 60 ./a.out"), "done\n");
}

} // namespace
} // namespace yieldc::test
