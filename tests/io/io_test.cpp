// Lowers, builds and runs the programs in programs/, which check themselves.
#include "support/sandbox.h"

namespace yieldc::test {
namespace {

const std::string headers = " -I\"$SOURCE\"/runtime/include -I\"$SOURCE\"/tests/io/programs ";
const std::string library = " \"$BUILD\"/runtime/libyieldc.a ";
const std::string strict = " -g -Wall -Wextra -Werror ";
const std::string memoryCheckers = " -fsanitize=address,undefined -fno-sanitize-recover=all ";

class Io : public Sandbox {
protected:
    struct Build {
        std::string source, compiler, flags, libraries;
        std::string engine = "stackless";
    };

    void expectPasses(const Build &build) const {
        const std::string output = "lowered_" + build.source;
        EXPECT_EQ(sh("yieldc \"$SOURCE\"/tests/io/programs/" + build.source + " -o " + output +
                     " --engine=" + build.engine + " -- " + build.flags + headers + "2>&1"),
                  "");
        sh(build.compiler + strict + build.flags + headers + output + library + build.libraries);
        EXPECT_EQ(sh("timeout 300 ./a.out 2>&1"), "passed\n");
    }
};

const std::string countsChecks = " -pthread -Wl,--wrap=epoll_ctl";
const std::string failsAllocations = " -luv -pthread -Wl,--wrap=malloc";

TEST_F(Io, Descriptors) {
    expectPasses({"descriptors.c", "gcc" + memoryCheckers, "-D_GNU_SOURCE", countsChecks});
}

TEST_F(Io, DescriptorsAreRefusedOnOtherSystems) {
    write("wait.c", "#include <yieldc/scheduler.h>\n"
                    "int main(void) { return yc_task_wait_fd(0, YC_READABLE); }\n");
    EXPECT_THAT(
        failureOf("clang-19 --target=thumbv7m-none-eabi -ffreestanding -c wait.c" + headers),
        HasSubstr("yieldc_waits_for_descriptors_only_on_linux"));
}

TEST_F(Io, Libuv) {
    expectPasses({"uv.c", "gcc" + memoryCheckers, "-D_GNU_SOURCE", failsAllocations});
}

TEST_F(Io, LibuvHeaderSuitsStrictCAndCxx) {
    write("use.c", "#include <yieldc/uv.h>\n");
    const std::string flags = strict + headers + "-D_GNU_SOURCE -pedantic -fsyntax-only use.c";
    sh("gcc -std=c99 -Wdeclaration-after-statement -Wshadow -Wconversion" + flags);
    sh("clang-19 -xc++ -std=c++14" + flags);
}

class ExtendedIo : public Io {};

TEST_F(ExtendedIo, DescriptorsOnStacks) {
    expectPasses({"descriptors.c", "clang-19 -O1", "-D_GNU_SOURCE", countsChecks, "stackful"});
}

TEST_F(ExtendedIo, LibuvOnStacks) {
    expectPasses({"uv.c", "clang-19 -O1", "-D_GNU_SOURCE", failsAllocations, "stackful"});
}

TEST_F(ExtendedIo, StandaloneAsioInCxx14) {
    expectPasses({"asio.cpp", "g++" + memoryCheckers, "-std=c++14", " -pthread"});
}

TEST_F(ExtendedIo, BoostAsioUnderThreadSanitizer) {
    expectPasses(
        {"asio.cpp", "clang++-19 -fsanitize=thread", "-std=c++20 -DWITH_BOOST", " -pthread"});
}

} // namespace
} // namespace yieldc::test
