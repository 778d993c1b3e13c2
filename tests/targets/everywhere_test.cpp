// One unchanged program, built as a user would with the installed package.
#include "target.h"

namespace yieldc::test {
namespace {

struct Machine {
    std::string name;
    std::string toolchain; // under samples, or empty for the host
    std::string program;
    const std::string *runner;
};

void PrintTo(const Machine &machine, std::ostream *out) {
    *out << machine.name;
}

const std::string directly = "\"$1\"";
// simavr colours each line, and shows its end as dots.
const std::string avrOutput = R"(timeout 60 simavr -m atmega1284p -f 16000000 "$1" 2>&1 |
                                 sed -n 's/.*\[32m\(.*[^.]\)\.*$/\1/p')";

class Everywhere : public OnTarget, public ::testing::WithParamInterface<Machine> {};

INSTANTIATE_TEST_SUITE_P(
    Extended, Everywhere,
    ::testing::Values(Machine{"Linux", "", "everywhere", &directly},
                      Machine{"CortexM3", "firmware/cortex-m3.cmake", "everywhere", &cortexRunner},
                      Machine{"Avr", "toolchains/avr.cmake", "everywhere", &avrOutput},
                      Machine{"WebAssembly", "toolchains/wasi.cmake", "everywhere", &wasi.runner},
                      Machine{"Windows", "toolchains/mingw.cmake", "everywhere.exe",
                              &windows.runner}),
    [](const auto &info) { return info.param.name; });

TEST_P(Everywhere, TasksTimersAChannelAndARecursionGiveTheSameOutput) {
    const Machine &machine = GetParam();
    install();
    sh("cmake -S \"$SOURCE\"/tests/targets/everywhere -B build -G Ninja" +
       (machine.toolchain.empty() ? "" : " --toolchain \"$SOURCE\"/samples/" + machine.toolchain) +
       "; cmake --build build -j2");
    EXPECT_EQ(sh("set -- build/" + machine.program + "\n" + *machine.runner),
              "disc 1 from A to C\ndisc 2 from A to B\ndisc 1 from C to B\ndisc 3 from A to C\n"
              "disc 1 from B to A\ndisc 2 from B to C\ndisc 1 from A to C\n"
              "YC_TASK_OK\n7 moves\nYC_TASK_TIMED_OUT\nthe watch is over\nYC_TASK_CANCELLED\n");
}

using ExtendedBareMetal = OnTarget;

TEST_F(ExtendedBareMetal, TheRuntimeCallsNoLibrary) {
    for (const std::string type : {"Debug", "Release"}) {
        sh("cmake -S \"$SOURCE\"/runtime -B " + type + " -G Ninja -DCMAKE_BUILD_TYPE=" + type +
           " --toolchain \"$SOURCE\"/samples/firmware/cortex-m3.cmake; ninja -j2 -C " + type);
        // Only the compiler's own helpers, such as for a 64-bit division.
        sh("arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb -nostdlib -Wl,-e,0,--whole-archive " + type +
           "/libyieldc.a -Wl,--no-whole-archive -lgcc");
        EXPECT_THAT(sh("arm-none-eabi-nm a.out"), HasSubstr(" T yc_scheduler_run\n"));
    }
}

TEST_F(ExtendedBareMetal, ASaveGoesOnWithNoLibraryAndNoHeap) {
    sh(R"(yieldc --cc arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb -Os -ffreestanding -nostdlib \
        -Wall -Wextra -Werror -ffunction-sections -fdata-sections -Wl,--gc-sections \
        -I"$SOURCE"/runtime/include -T"$SOURCE"/tests/targets/everywhere/cortex_m3.ld \
        "$SOURCE"/tests/targets/saving_on_cortex_m3.c "$SOURCE"/runtime/src/archive/*.c -lgcc)");
    EXPECT_THAT(sh("arm-none-eabi-nm a.out"), Not(HasSubstr("alloc")));
    EXPECT_EQ(sh("set -- a.out\n" + cortexRunner), "bcd");
}

} // namespace
} // namespace yieldc::test
