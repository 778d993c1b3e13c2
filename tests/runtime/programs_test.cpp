// C programs that use the runtime: how they are built, how they fail, and what tools see in them.
#include "programs_fixture.h"

namespace yieldc::test {
namespace {

TEST_F(RuntimePrograms, ExchangeSamplePassesValuesBothWays) {
    EXPECT_EQ(sh("\"$BUILD\"/samples/fibers/exchange"),
              "producer: sends 1\nconsumer: takes 1\nmain: sees 1\n"
              "producer: hears that the total is 1\n"
              "producer: sends 4\nconsumer: takes 4\nmain: sees 5\n"
              "producer: hears that the total is 5\n"
              "producer: sends 9\nconsumer: takes 9\nmain: sees 14\n"
              "producer: hears that the total is 14\n"
              "main: the result is 14\n");
}

TEST_F(RuntimePrograms, MillionSampleJoinsThemAll) {
    EXPECT_EQ(sh("\"$BUILD\"/samples/fibers/million"), "1500003\n");
}

TEST_F(RuntimePrograms, MillionSampleReportsALackOfMemory) {
    const Outcome outcome = run("ulimit -v 160000; \"$BUILD\"/samples/fibers/million");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.err, "million: YC_TASK_NO_MEMORY\n");
}

TEST_F(RuntimePrograms, FibersAreIntactAfterTheSystemRefusesMemory) {
    build("cc -O2", "exhaust");
    EXPECT_EQ(sh("ulimit -v 80000; ./exhaust"), "intact\n");
}

TEST_F(RuntimePrograms, TheHeadersAreStrictC99AndCxx11) {
    write("use.c", "#include <yieldc/scheduler.h>\nint main(void) { return yc_task_yield(); }\n");
    for (const std::string compiler : {"gcc -std=c99", "clang-19 -std=c99", "g++ -std=c++11"})
        EXPECT_EQ(run(compiler + " -Wall -Wextra -pedantic" + headers + "use.c" + library).err, "");
}

TEST_F(RuntimePrograms, ASignalHandlerCanWalkTheStackAtAnyInstruction) {
    build("cc -O2", "stress");
    EXPECT_EQ(sh("./stress signals"), "intact\n");
}

TEST_F(RuntimePrograms, ItWorksInALibraryThatIsLoadedLate) {
    build("cc -O2 -shared -fPIC", "stress");
    EXPECT_EQ(sh("cc" + source("loader") + "-o loader && ./loader ./stress"), "intact\n");
}

TEST_F(RuntimePrograms, ItWorksInAStaticProgram) {
    build("cc -O2 -static -Wl,--fatal-warnings", "stress");
    EXPECT_EQ(sh("./stress"), "intact\n");
}

TEST_F(RuntimePrograms, AStackSizeThatIsNoSizeIsRefused) {
    build("cc", "faults");
    for (const std::string size : {"big", "0", "-1", "12X", "1MM"})
        EXPECT_THAT(failureOf("YC_STACK_SIZE=" + size + " ./faults hold shared"),
                    HasSubstr("YC_STACK_SIZE must be a size"));
}

TEST_F(RuntimePrograms, AddressSanitizerFindsNothingInCorrectCode) {
    for (const std::string compiler : {"gcc", "clang-19"}) {
        build(compiler + " -O1 -fsanitize=address,undefined", "stress");
        for (const std::string fake_stacks : {"0", "1"}) {
            const Outcome outcome =
                run("ASAN_OPTIONS=detect_stack_use_after_return=" + fake_stacks + " ./stress");
            EXPECT_EQ(outcome.out + outcome.err, "intact\n") << compiler << fake_stacks;
        }
    }
}

TEST_F(RuntimePrograms, ValgrindFindsNothingInCorrectCode) {
    build("cc -O2", "stress");
    const Outcome outcome = run("valgrind -q --leak-check=full ./stress");
    EXPECT_EQ(outcome.out + outcome.err, "intact\n");
}

class RuntimeFaults : public RuntimePrograms, public ::testing::WithParamInterface<std::string> {
protected:
    static std::string commit(const std::string &fault) {
        return "./faults " + fault + " " + GetParam();
    }
};

INSTANTIATE_TEST_SUITE_P(On, RuntimeFaults, ::testing::Values("shared", "private"),
                         [](const auto &info) { return info.param; });

TEST_P(RuntimeFaults, AnOverflowSaysHowToRaiseTheSizeAndThatWorks) {
    build("cc -O2", "faults");
    EXPECT_THAT(failureOf(commit("overflow")),
                ContainsRegex("a fiber overflowed its stack of 32768 KiB.*YC_STACK_SIZE"));
    EXPECT_THAT(failureOf("YC_STACK_SIZE=100k " + commit("overflow")), HasSubstr("of 100 KiB"));
    EXPECT_EQ(sh("YC_STACK_SIZE=80M " + commit("overflow")), "survived\n");
}

TEST_P(RuntimeFaults, ASignalThatFindsNoRoomIsAnOverflow) {
    build("cc -O2", "faults");
    const Outcome outcome = run(commit("signal") + " || echo $?");
    EXPECT_EQ(outcome.out, "139\n");
    EXPECT_THAT(outcome.err, HasSubstr("a fiber overflowed its stack"));
}

TEST_P(RuntimeFaults, OtherCrashesAndTheProgramsOwnHandlerAreLeftAlone) {
    build("cc -O2", "faults");
    const Outcome crash = run(commit("null") + " || echo $?");
    EXPECT_EQ(crash.out, "139\n");
    EXPECT_THAT(crash.err, Not(HasSubstr("overflowed")));
    EXPECT_EQ(run("OWN_HANDLER=1 " + commit("null")).status, 41);
    EXPECT_EQ(run("OWN_HANDLER=1 " + commit("overflow")).status, 41);
}

TEST_P(RuntimeFaults, AddressSanitizerStillReportsThem) {
    build("gcc -fsanitize=address", "faults");
    EXPECT_THAT(failureOf(commit("overrun")),
                ContainsRegex("stack-buffer-overflow.* in overrun_a_local .* in commit_fault "));
    EXPECT_THAT(failureOf(commit("freed")),
                ContainsRegex("heap-use-after-free.* in use_after_free "));
}

TEST_P(RuntimeFaults, LeakSanitizerSeesEveryStackAndOnlyRealLeaks) {
    for (const std::string compiler :
         {"gcc -fsanitize=address", "clang-19 -fsanitize=address", "gcc -fsanitize=leak"}) {
        build(compiler, "faults");
        EXPECT_EQ(sh(commit("hold")), "survived\n") << compiler;
        EXPECT_EQ(sh(commit("exit")), "survived\n") << compiler;
        // Without AddressSanitizer, GCC's ignores whatever a fiber allocates.
        if (compiler.ends_with("address")) {
            EXPECT_THAT(failureOf(commit("leak")), ContainsRegex("Direct leak .* leak_and_exit "));
        }
    }
}

TEST_P(RuntimeFaults, ValgrindStillReportsThem) {
    build("cc", "faults");
    const std::string valgrind = "valgrind -q --error-exitcode=1 --leak-check=full ";
    EXPECT_THAT(failureOf(valgrind + commit("freed")),
                ContainsRegex("Invalid write.*use_after_free"));
    EXPECT_THAT(failureOf(valgrind + commit("uninitialised")),
                ContainsRegex("uninitialised value.*read_uninitialised"));
    EXPECT_EQ(sh(valgrind + commit("hold")), "survived\n");
}

TEST_P(RuntimeFaults, GdbShowsTheFibersCallsAndStopsAtItsBase) {
    build("cc", "faults");
    const std::string session =
        sh("gdb -nx -batch -ex run -ex bt --args " + commit("null") + " 2>&1");
    EXPECT_THAT(session, ContainsRegex("#0 .* write_to_null .*\n#1 .* commit_fault .*\n#2 .* yc_"));
    EXPECT_THAT(session, Not(ContainsRegex("#3|Backtrace stopped")));
}

const Toolchain toolchains[] = {
    {"GccO0", "gcc", "g++", "-O0 -fno-pie -no-pie"},
    {"GccO3Lto", "gcc", "g++", "-O3 -flto -march=native -fPIC" + hardened},
    {"ClangO0", "clang-19", "clang++-19", "-O0"},
    {"ClangO3Lto", "clang-19", "clang++-19", "-O3 -flto -fPIC" + hardened},
    {"PortableGccO2Lto", "gcc", "g++", "-DYC_PORTABLE_FIBERS -O2 -flto" + hardened},
    {"PortableClangO1", "clang-19", "clang++-19", "-DYC_PORTABLE_FIBERS -O1"}};

INSTANTIATE_TEST_SUITE_P(Extended, RuntimeFlags, ::testing::ValuesIn(toolchains),
                         [](const auto &info) { return info.param.name; });

TEST_P(RuntimeFlags, FibersWork) {
    expectFibersWork();
}

} // namespace
} // namespace yieldc::test
