// Projects that know nothing of yieldc, built with --cc in the compiler's place.
#include "support/sandbox.h"

namespace yieldc::test {
namespace {

// The program prints "0 1 2 a b". It has a C file and a C++ file with coroutines.
class ExtendedBuildSystems : public Sandbox {
protected:
    ExtendedBuildSystems() {
        write("app/src/limit.h", "#define LIMIT 3\n");
        write("app/src/count.c", R"(#include "limit.h"
#include <stdio.h>
#include <yieldc.h>
YC_GENERATOR(int) static void count(void) {
    for (int i = 0; i < LIMIT; i++)
        yc_yield(i);
}
void print_numbers(void) {
    yc_frame(count) frame;
    int value;
    yc_init(count, &frame);
    while (yc_next(count, &frame, &value) == YC_VALUE)
        printf("%d ", value);
}
)");
        write("app/main.cpp", R"(#include <stdio.h>
#include <yieldc.h>
extern "C" void print_numbers(void);
YC_GENERATOR(char) static void letters() { yc_yield('a'); yc_yield(' '); yc_yield('b'); }
int main() {
    print_numbers();
    yc_frame(letters) frame;
    char letter;
    yc_init(letters, &frame);
    while (yc_next(letters, &frame, &letter) == YC_VALUE)
        putchar(letter);
}
)");
    }

    void expectBuildsAndFollowsHeaders(const std::string &build) const {
        EXPECT_EQ(sh(build + " >&2; build/app"), "0 1 2 a b");
        EXPECT_THAT(sh(build), Not(HasSubstr("count.c")));
        write("app/src/limit.h", "#define LIMIT 2\n");
        EXPECT_THAT(sh(build), ::testing::AllOf(HasSubstr("count.c"), Not(HasSubstr("main.cpp"))));
        EXPECT_EQ(sh("build/app"), "0 1 a b");
    }

    const std::string compilers = "CC='yieldc --cc gcc' CXX='yieldc --cc g++' ";
    const std::string runtime = "$BUILD/runtime/libyieldc.a";
};

TEST_F(ExtendedBuildSystems, Automake) {
    write("app/configure.ac", "AC_INIT([app], [1])\nAM_INIT_AUTOMAKE([foreign subdir-objects])\n"
                              "AC_PROG_CC\nAC_PROG_CXX\nAC_CONFIG_FILES([Makefile])\nAC_OUTPUT\n");
    write("app/Makefile.am", "bin_PROGRAMS = app\napp_SOURCES = main.cpp src/count.c\n");
    EXPECT_THAT(sh("autoreconf -i app; mkdir build; cd build; ../app/configure " + compilers +
                   "LIBS=" + runtime),
                HasSubstr("dependency style of yieldc --cc gcc... gcc3"));
    expectBuildsAndFollowsHeaders("make -C build");
}

TEST_F(ExtendedBuildSystems, Meson) {
    write("app/meson.build",
          "project('app', 'c', 'cpp')\nexecutable('app', 'main.cpp', 'src/count.c')\n");
    sh(compilers + "LDFLAGS=" + runtime + " meson setup build app");
    expectBuildsAndFollowsHeaders("ninja -C build");
}

TEST_F(ExtendedBuildSystems, CMakeLauncher) {
    write("app/CMakeLists.txt", "cmake_minimum_required(VERSION 3.21)\nproject(app C CXX)\n"
                                "add_executable(app main.cpp src/count.c)\n");
    sh("CC=gcc CXX=clang++-19 cmake -S app -B build '-DCMAKE_C_COMPILER_LAUNCHER=yieldc;--cc' "
       "'-DCMAKE_CXX_COMPILER_LAUNCHER=yieldc;--cc' -DCMAKE_CXX_STANDARD_LIBRARIES=" +
       runtime);
    expectBuildsAndFollowsHeaders("cmake --build build");
}

} // namespace
} // namespace yieldc::test
