// The runtime inside another's process: being unloaded, and the process's end.
#include "programs_fixture.h"

namespace yieldc::test {
namespace {

class RuntimeAsAGuest : public RuntimePrograms {};

TEST_F(RuntimeAsAGuest, APluginLeavesNothingBehind) {
    build("cc -shared -fPIC", "plugin");
    sh("cp plugin first.so && cp plugin second.so && cc" + source("host") + "-o host");
    for (const std::string scenario : {"main", "thread", "two"})
        EXPECT_EQ(sh("./host " + scenario), "clean\n") << scenario;
}

TEST_F(RuntimeAsAGuest, AtExitALibraryLeavesOtherThreadsAlone) {
    build("cc -shared -fPIC", "busy_at_exit");
    EXPECT_EQ(sh("cc" + source("loader") + "-o loader && ./loader ./busy_at_exit"),
              "still there\n");
}

TEST_F(RuntimeAsAGuest, TheProcessesEndRunsTheCleanupsOfSuspendedFibers) {
    for (const std::string flags : {"", "-static", "-fsanitize=address"}) {
        build("cc " + flags, "endings");
        EXPECT_EQ(sh("./endings return"), "task, fiber, atexit\n") << flags;
        const Outcome outcome = run("./endings exit");
        EXPECT_EQ(outcome.out + outcome.err, "task, fiber, atexit\n") << flags;
        EXPECT_EQ(outcome.status, 3) << flags;
    }
}

TEST_F(RuntimeAsAGuest, PthreadExitInAFiberRunsEveryCleanupInC) {
    for (const std::string flags : {"", "-static", "-fexceptions"}) {
        build("cc " + flags, "endings");
        expectThreadExitRunsEverything("");
    }
}

TEST_F(RuntimeAsAGuest, CodeWithoutUnwindTablesLosesNoCleanupAndNoStack) {
    build("cc -fno-asynchronous-unwind-tables", "endings");
    const Outcome outcome = run("./endings pthread_exit");
    EXPECT_EQ(outcome.out + outcome.err, "handler, inner, outer, task, fiber, atexit\n");
    EXPECT_EQ(outcome.status, 4);
}

TEST_F(RuntimeAsAGuest, ACleanupThatUnwindingOverwritesIsReportedAndNotRun) {
    write("leave.cpp", R"(
        #include <cstdio>
        #include <pthread.h>
        #include <yieldc/fiber.h>
        struct Local { ~Local() { std::puts("destructor"); } };
        void leave() {
            yc_fiber_cleanup cleanup;
            yc_fiber_push_cleanup(&cleanup, [](void *) { std::puts("cleanup"); }, nullptr);
            pthread_exit(nullptr);
        }
        void *body(void *) { Local local; leave(); return nullptr; }
        int main() { yc_fiber_resume(yc_fiber_create(body, nullptr), nullptr, nullptr); return 1; }
    )");
    const Outcome outcome = run("c++ leave.cpp" + headers + library + "&& ./a.out");
    EXPECT_EQ(outcome.out, "destructor\n");
    EXPECT_THAT(outcome.err, HasSubstr("a fiber whose cleanups can't run"));
    EXPECT_EQ(outcome.status, 0);
}

class RuntimeBuilds : public RuntimePrograms {
protected:
    void buildLibrary(const std::string &options) const {
        sh("cmake -S \"$SOURCE\"/runtime -B . -G Ninja " + options + " && ninja");
    }
};

TEST_F(RuntimeBuilds, AFortifiedUnityBuildWorks) {
    buildLibrary("-DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 "
                 "-DCMAKE_{C,CXX}_FLAGS='-O2 -D_FORTIFY_SOURCE=2'");
    EXPECT_EQ(sh("cc" + headers + source("stress") + "libyieldc.a && ./a.out"), "intact\n");

    // CMake leaves the switch out of its unity file.
    sh("for file in" + runtimeSources +
       "; do echo \"#include \\\"$file\\\"\"; done "
       "| sort -r >all.cpp");
    sh("c++ -c -O2 -D_FORTIFY_SOURCE=2 -DYC_PORTABLE_FIBERS all.cpp" + headers);
    EXPECT_EQ(sh("cc" + headers + source("stress") + "all.o && ./a.out"), "intact\n");
}

#ifdef __x86_64__
TEST_F(RuntimeBuilds, IntelSyntaxWorks) {
    const std::string flags = " -O1 -flto -masm=intel ";
    buildLibrary("-DCMAKE_{C,CXX}_FLAGS='" + flags + "'");
    EXPECT_EQ(sh("cc" + flags + headers + source("stress") + "libyieldc.a && ./a.out"), "intact\n");
}

TEST_F(RuntimeBuilds, OnlyAProgramWithoutFibersIsMarkedAsFitForShadowStacks) {
    buildLibrary("-DCMAKE_{C,CXX}_FLAGS=-fcf-protection=full");
    const auto notesWith = [&](const std::string &function) {
        return sh("ld -r -u " + function + " libyieldc.a -o part.o && readelf -n part.o");
    };
    EXPECT_THAT(notesWith("yc_allocate"), HasSubstr("SHSTK"));
    EXPECT_THAT(notesWith("yc_fiber_resume"), Not(HasSubstr("SHSTK")));
}
#endif

} // namespace
} // namespace yieldc::test
