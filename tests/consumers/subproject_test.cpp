#include "consumers/consumer.h"

namespace yieldc::test {
namespace {

class Subproject : public Consumer {
protected:
    Subproject() {
        writeSources();
        sh("mkdir vendor; cd \"$SOURCE\"; cp -r CMakeLists.txt docs runtime tool "
           "\"$OLDPWD/vendor\"");
    }
};
using ExtendedSubproject = Subproject;

// The one test that compiles the tool again, so it also tries the other supported LLVM, and Clang,
// which does it in less than half of GCC's time.
TEST_F(ExtendedSubproject, FetchContentBuildsTheToolAgainstLlvm22) {
    sh("cd vendor; git init -q -b main; git add .;"
       "git -c user.name=test -c user.email=test@localhost commit -qm all");
    writeProject(R"(include(FetchContent)
FetchContent_Declare(yieldc GIT_REPOSITORY file://${PROJECT_SOURCE_DIR}/vendor GIT_TAG main)
FetchContent_MakeAvailable(yieldc)
)" + app);
    sh("CXX=clang++-19 cmake -B build -G Ninja -DYIELDC_LLVM_CONFIG=llvm-config-22 "
       "-DYIELDC_WERROR=ON");
    EXPECT_EQ(sh(buildAndRun), "0 1 2 ");
    const std::string fetched = "build/_deps/yieldc-build/bin/yieldc";
    EXPECT_THAT(sh("touch " + fetched + "; cmake --build build"),
                HasSubstr("Lowering src/count.c"));

    EXPECT_THAT(sh(fetched + " --version"), HasSubstr("(LLVM 22."));
    sh("for case in \"$SOURCE\"/tests/lowering/run/{calls,cleanup,control,expressions,fallback,"
       "locals,macros}/*.c; do"
       "  set -- \"$case\" -- -I\"$SOURCE/tests/lowering/check\";"
       "  yieldc -o ours.c \"$@\"; " +
       fetched + " -o theirs.c \"$@\"; diff ours.c theirs.c; done");
}

TEST_F(Subproject, AddSubdirectoryTakesAGivenToolAndNeedsNoLlvm) {
    writeProject("add_subdirectory(vendor)\n" + app);
    sh("cmake -B build -G Ninja -DYIELDC_EXECUTABLE=\"$(command -v yieldc)\"");
    EXPECT_EQ(sh(buildAndRun), "0 1 2 ");
    EXPECT_THAT(read("build/CMakeCache.txt"), Not(HasSubstr("LLVM_CONFIG")));
    EXPECT_THAT(sh("grep -F count.yc.c build/compile_commands.json"), Not(HasSubstr("-Wall")));
}

TEST_F(ExtendedSubproject, AddSubdirectoryCrossCompilesWithTheHostsTool) {
    writeProject("add_subdirectory(vendor)\nadd_library(counting)\n"
                 "yieldc_sources(counting PRIVATE src/count.c)\n");
    sh("cmake -B build -G Ninja --toolchain \"$SOURCE/samples/firmware/cortex-m3.cmake\";"
       "cmake --build build");
    EXPECT_THAT(sh("arm-none-eabi-objdump -f build/libcounting.a"), HasSubstr("elf32-littlearm"));
}

TEST_F(ExtendedSubproject, AddSubdirectoryBuildsTheRuntimeForAnotherLinux) {
    write("src/count.c",
          read("src/count.c") + "yc_handle new_count(void) { return yc_new(count); }");
    writeProject("add_subdirectory(vendor)\n" + app);
    sh("CC=aarch64-linux-gnu-gcc CXX=aarch64-linux-gnu-g++ cmake -B build -G Ninja"
       " -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64; cmake --build build -j2");
    EXPECT_EQ(sh("qemu-aarch64 -L /usr/aarch64-linux-gnu build/app"), "0 1 2 ");
}

} // namespace
} // namespace yieldc::test
