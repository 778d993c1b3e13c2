// What needs a cross compiler and an emulator, or ThreadSanitizer.
#include "programs_fixture.h"

namespace yieldc::test {
namespace {

TEST_F(ExtendedRuntime, AArch64) {
    if (!has("aarch64-linux-gnu-g++ qemu-aarch64"))
        GTEST_SKIP() << "needs g++-aarch64-linux-gnu and qemu-user";
    buildApiTests("-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc "
                  "-DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++");
    expectAllPass("qemu-aarch64 -cpu cortex-a72 -L /usr/aarch64-linux-gnu ./runtime_test");
}

TEST_F(ExtendedRuntime, Arm32) {
    if (!has("arm-linux-gnueabihf-g++ qemu-arm"))
        GTEST_SKIP() << "needs g++-arm-linux-gnueabihf and qemu-user";
    buildApiTests("-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_C_COMPILER=arm-linux-gnueabihf-gcc "
                  "-DCMAKE_CXX_COMPILER=arm-linux-gnueabihf-g++");
    // Some tests recurse deeper than the default for 32-bit pointers allows.
    expectAllPass("YC_STACK_SIZE=8M qemu-arm -L /usr/arm-linux-gnueabihf ./runtime_test");
}

INSTANTIATE_TEST_SUITE_P(Extended, RuntimeFlags,
                         ::testing::Values(Toolchain{
                             "AArch64O2", "aarch64-linux-gnu-gcc", "aarch64-linux-gnu-g++",
                             "-O2 -mbranch-protection=standard" + hardened,
                             "qemu-aarch64 -cpu max,pauth-impdef=on -L /usr/aarch64-linux-gnu"}),
                         [](const auto &info) { return info.param.name; });

TEST_P(RuntimeFlags, FibersWork) {
    if (!has(GetParam().cxx + " qemu-aarch64"))
        GTEST_SKIP() << "needs g++-aarch64-linux-gnu and qemu-user";
    expectFibersWork();
}

class ThreadSanitizer : public RuntimePrograms, public ::testing::WithParamInterface<std::string> {
protected:
    void SetUp() override {
        write("empty.c", "int main(void) {}");
        if (run(compiler() + " empty.c && " + runner + "./a.out").status != 0)
            GTEST_SKIP() << "needs ThreadSanitizer for " << GetParam();
    }

    static std::string compiler() { return GetParam() + " -fsanitize=thread"; }

    // An older sanitizer can't cope with as much address randomisation as a newer kernel has.
    const std::string runner = "setarch -R ";
};

INSTANTIATE_TEST_SUITE_P(Extended, ThreadSanitizer, ::testing::Values("gcc", "clang-19"),
                         [](const auto &info) {
                             return info.param.substr(0, info.param.find('-'));
                         });

TEST_P(ThreadSanitizer, FindsNothingInCorrectCode) {
    build(compiler(), "stress");
    EXPECT_EQ(sh(runner + "./stress 2>&1"), "intact\n");

    // With the runtime instrumented too, and the switch that the sanitizer intercepts.
    sh(compiler() + " -xc++ -std=c++17 -fno-exceptions -c -DYC_PORTABLE_FIBERS" + headers +
       fiberSources);
    sh(compiler() + headers + source("stress") + "*.o -o stress");
    EXPECT_EQ(sh(runner + "./stress 2>&1"), "intact\n");
}

TEST_P(ThreadSanitizer, ShowsARaceWithOnlyTheFibersOwnCalls) {
    build(compiler(), "races");
    const std::string report = failureOf(runner + "./races");
    EXPECT_THAT(report, ContainsRegex("data race.*#0 culprit .*#0 culprit "));
    EXPECT_THAT(report, Not(HasSubstr("bystander")));
}

} // namespace
} // namespace yieldc::test
