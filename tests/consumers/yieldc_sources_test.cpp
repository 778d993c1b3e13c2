#include "consumers/consumer.h"

namespace yieldc::test {
namespace {

class YieldcSources : public Consumer {
protected:
    YieldcSources() {
        install("my tools");
        writeSources();
    }

    const std::string package = "find_package(yieldc 0.1 REQUIRED)\n";
};

using ExtendedYieldcSources = YieldcSources;

class EachGenerator : public YieldcSources, public ::testing::WithParamInterface<std::string> {
protected:
    void configure(const std::string &options = "") const {
        sh("cmake -S 'my app' -B 'my build' -G " + shellQuoted(GetParam()) + " " + options);
    }

    // The names of the files that a build lowers.
    [[nodiscard]] std::string build(const std::string &config = "Debug") const {
        return sh("cmake --build 'my build' -j2 --config " + config +
                  " | sed -n 's/.*Lowering //p' | sort | xargs");
    }

    [[nodiscard]] std::string runApp(const std::string &config = "Debug") const {
        return sh("'my build'/" + (GetParam() == "Ninja Multi-Config" ? config : ".") + "/app");
    }
};

INSTANTIATE_TEST_SUITE_P(YieldcSources, EachGenerator,
                         ::testing::Values("Ninja", "Unix Makefiles", "Ninja Multi-Config"));

TEST_P(EachGenerator, LowersAgainOnlyWhatChanged) {
    writeSources("my app");
    write("my app/other file.c", "int other;\n");
    writeProject(package + app + "yieldc_sources(app PRIVATE \"other file.c\")\n", "my app");
    configure();
    EXPECT_EQ(build(), "other file.c src/count.c\n");
    EXPECT_EQ(runApp(), "0 1 2 ");
    EXPECT_EQ(build(), "\n");

    write("my app/src/limit.h", limitHeader(4));
    EXPECT_EQ(build(), "src/count.c\n");
    EXPECT_EQ(runApp(), "0 1 2 3 ");

    sh("cd 'my app'; touch main.c; touch CMakeLists.txt");
    EXPECT_EQ(build(), "\n");
    sh("touch 'my tools/bin/yieldc'");
    EXPECT_EQ(build(), "other file.c src/count.c\n");
    configure("-DCMAKE_C_FLAGS=-DNEW");
    EXPECT_EQ(build(), "other file.c src/count.c\n");
    EXPECT_EQ(build(), "\n");
}

// Both yieldc and the compiler must get past the assertions.
TEST_P(EachGenerator, PassesTheCompilersFlags) {
    write("my app/system/vendor.h", "#define VENDOR 1\n");
    write("my app/forced.h", "#define FORCED 1\n");
    write("my app/main.c", "int release(void);\n#include <stdio.h>\n"
                           "int main(void) { printf(\"%d\", release()); }\n");
    write("my app/flags.c", R"(#include <vendor.h>
#include <yieldc.h>
_Static_assert(VENDOR && FORCED && GLOBAL && DIRECTORY && LATE && PER_SOURCE && ONLY_C, "macros");
_Static_assert(library_EXPORTS && __PIC__ && (char)-1 > 0, "code generation");
_Static_assert(__STDC_VERSION__ == 201112 && __STRICT_ANSI__, "standard");
_Static_assert(sizeof TEXT == sizeof "a \"$b\"", "quoting");
YC_GENERATOR(int) static void configuration(void) {
#ifdef NDEBUG
    yc_yield(1);
#else
    yc_yield(0);
#endif
}
int release(void) {
    static yc_frame(configuration) frame;
    int value = -1;
    yc_next(configuration, &frame, &value);
    return value;
}
)");
    writeProject(package + R"(
add_library(vendor INTERFACE IMPORTED)
target_include_directories(vendor INTERFACE "${PROJECT_SOURCE_DIR}/system")
target_compile_options(vendor INTERFACE -funsigned-char -fconserve-stack)
add_definitions(-DDIRECTORY)
add_library(library SHARED)
yieldc_sources(library PRIVATE flags.c)
target_link_libraries(library vendor)
set_target_properties(library PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF)
target_compile_definitions(library PRIVATE LATE $<$<COMPILE_LANGUAGE:C>:ONLY_C> [[TEXT="a \"$b\""]])
target_precompile_headers(library PRIVATE forced.h)
set_source_files_properties(flags.c PROPERTIES COMPILE_DEFINITIONS PER_SOURCE)
add_executable(app main.c)
target_link_libraries(app library)
)",
                 "my app");
    for (const std::string config : {"Debug", "Release"}) {
        configure("-DCMAKE_C_FLAGS=-DGLOBAL -DCMAKE_BUILD_TYPE=" + config);
        EXPECT_EQ(build(config), "flags.c\n");
        EXPECT_EQ(runApp(config), config == "Release" ? "1" : "0");
    }
}

TEST_P(EachGenerator, OrdersAFirstBuild) {
    writeSources("my app");
    sh("cd 'my app'; mv src/limit.h limit.in");
    writeProject(package + R"(
add_custom_command(OUTPUT limit.h COMMAND sleep 0.2
                   COMMAND cp "${PROJECT_SOURCE_DIR}/limit.in" limit.h VERBATIM)
add_executable(app main.c limit.h)
target_include_directories(app PRIVATE "${PROJECT_BINARY_DIR}")
yieldc_sources(app PRIVATE main.c src/count.c)
)",
                 "my app");
    configure();
    EXPECT_EQ(build(), "main.c src/count.c\n");
    EXPECT_EQ(runApp(), "0 1 2 ");
}

TEST_P(EachGenerator, SurvivesAnIncludeThatComesAndGoes) {
    writeSources("my app");
    write("my app/first.c", "int first;\n");
    writeProject(package + "add_executable(app main.c)\nyieldc_sources(app first.c src/count.c)\n",
                 "my app");
    configure();
    EXPECT_EQ(build(), "first.c src/count.c\n");
    write("my app/first.c", "#include \"count.yc.h\"\n");
    EXPECT_EQ(build(), "first.c\n");
    EXPECT_EQ(build(), "\n");
    configure();
    EXPECT_EQ(build(), "\n");
    write("my app/first.c", "int first;\n");
    configure();
    EXPECT_EQ(build(), "first.c\n");
    EXPECT_EQ(build(), "\n");
}

// Between them, the three generators also try both compilers and three standards.
TEST_P(EachGenerator, LowersSourcesAndHeadersInAProjectWithOnlyCxx) {
    write("my app/lib/limit.h", limitHeader(2));
    write("my app/lib/count.hpp", R"(#pragma once
#include "limit.h"
#include <yieldc.hpp>
static_assert(__cplusplus / 100 % 100 == STANDARD, "");
template <class T> yc::generator<T> count() {
    for (T i = 0; i < LIMIT; i++)
        yc_yield(i);
    return {};
}
)");
    write("my app/lib/twice.h", R"(#pragma once
#include "count.yc.hpp"
inline yc::generator<int> twice() {
    yc_yield_from(count<int>());
    yc_yield_from(count<int>());
    return {};
}
)");
    write("my app/count.cc", R"(#include "twice.yc.h"
yc::generator<int> tens() {
    for (int value : twice())
        yc_yield(10 * value);
    return {};
}
)");
    write("my app/main.cpp", R"(#include "lib/count.yc.hpp"
#include <cstdio>
yc::generator<int> tens();
int main() {
    for (long value : count<long>())
        std::printf("%ld ", value);
    for (int value : tens())
        std::printf("%d ", value);
}
)");
    write("my app/CMakeLists.txt",
          "cmake_minimum_required(VERSION 3.21)\nproject(app CXX)\n" + package + R"(
add_compile_options(-Wall -Wextra -pedantic -Werror -DSTANDARD=${CMAKE_CXX_STANDARD})
add_library(counting)
yieldc_sources(counting PUBLIC lib/twice.h lib/count.hpp OPTIONS --engine=stackless)
add_executable(app main.cpp)
yieldc_sources(app PRIVATE count.cc)
target_link_libraries(app PRIVATE counting)
)");
    const bool isMake = GetParam() == "Unix Makefiles";
    configure("-DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_CXX_STANDARD=" +
              std::string(GetParam() == "Ninja" ? "20 -DCMAKE_CXX_COMPILER=clang++-19"
                          : isMake              ? "14 -DCMAKE_CXX_COMPILER=g++"
                                                : "17 -DCMAKE_CXX_COMPILER=g++"));
    const std::string all = "count.cc lib/count.hpp lib/twice.h\n";
    EXPECT_EQ(build(), all);
    EXPECT_EQ(runApp(), "0 1 0 10 0 10 ");
    EXPECT_EQ(build(), "\n");
    if (isMake) {
        write("my app/lib/limit.h", limitHeader(1));
        EXPECT_EQ(build(), all);
        EXPECT_EQ(runApp(), "0 0 0 ");
    }
}

TEST_F(YieldcSources, LowersAHeaderAsCInATargetWithoutCxx) {
    sh("rm src/count.c");
    write("src/count.h", R"(#include "limit.h"
#include <yieldc.h>
YC_GENERATOR(number) static inline void count(void) {
    for (number new = FIRST; new < LIMIT; new++)
        yc_yield(new);
}
)");
    writeProject(package + R"(enable_language(CXX)
add_executable(app main.c)
yieldc_sources(app PRIVATE src/count.h)
set_source_files_properties(main.c src/count.h PROPERTIES COMPILE_DEFINITIONS FIRST=1)
)");
    EXPECT_EQ(sh(buildAndRun), "1 2 ");
}

TEST_F(YieldcSources, OrdersByIncludeFoldersAndDepends) {
    write("include/api.h", "#include \"count.yc.h\"\n");
    write("far.c", "#include <api.h>\n");
    write("sub/hidden.c", "#define NAME \"count.yc.h\"\n#include NAME\n");
    write("sub/CMakeLists.txt", "yieldc_sources(app hidden.c DEPENDS ../src/count.c)\n");
    writeProject(package + R"(add_executable(app main.c)
target_include_directories(app PRIVATE include)
add_subdirectory(sub)
yieldc_sources(app far.c src/count.c)
)");
    sh("cmake -B build -G Ninja");
    for (const std::string lowered : {"far.yc.c", "sub/hidden.yc.c"})
        sh("ninja -C build clean; ninja -C build app.yc/" + lowered);
    EXPECT_EQ(sh(buildAndRun), "0 1 2 ");
}

TEST_F(YieldcSources, MessagesNameTheOriginalOfAPlainFile) {
    write("plain.c", "\xEF\xBB\xBF\nstatic int idle;\n");
    writeProject(package + app +
                 "yieldc_sources(app plain.c)\ntarget_compile_options(app PRIVATE -Wall)\n");
    EXPECT_THAT(sh("cmake -B build -G Ninja; cmake --build build"),
                ::testing::ContainsRegex("/plain\\.c:2:[0-9]+: warning"));
}

TEST_F(YieldcSources, ASharedLibraryExportsAVisibleCoroutine) {
    sh("sed -i 's/ void count/ __attribute__((visibility(\"default\")))&/' src/count.c");
    writeProject(package + R"(set(CMAKE_C_VISIBILITY_PRESET hidden)
add_library(counting SHARED)
yieldc_sources(counting PUBLIC src/count.c)
target_include_directories(counting PUBLIC src)
add_executable(app main.c)
target_link_libraries(app counting)
)");
    EXPECT_EQ(sh(buildAndRun), "0 1 2 ");
}

TEST_F(YieldcSources, KeepsEqualNamesApart) {
    write("other/limit.h", "#pragma once\ntypedef char number;\n#define LIMIT 9\n");
    write("other/count.c", generator("other") + "_Static_assert(LIMIT == 9, \"\");\n");
    write("user.c", "#include \"other/count.yc.h\"\n_Static_assert(sizeof(number) == 1, \"\");\n");
    writeProject(package + app + "yieldc_sources(app PRIVATE other/count.c user.c)\n");
    EXPECT_THAT(failureOf(buildAndRun), HasSubstr("src/count.yc.h or other/count.yc.h"));
    sh("sed -i s,count.yc.h,src/count.yc.h, main.c");
    EXPECT_EQ(sh(buildAndRun), "0 1 2 ");
}

TEST_F(YieldcSources, LeavesRelativeNamesTheirMeaning) {
    sh("mv src/* .; cp count.c template");
    writeProject(package + R"(
add_library(unlowered EXCLUDE_FROM_ALL count.c)
add_executable(app main.c limit.h)
yieldc_sources(app PRIVATE count.c)

add_custom_command(OUTPUT made.c COMMAND cp "${PROJECT_SOURCE_DIR}/template" made.c VERBATIM)
add_library(made made.c)
target_include_directories(made PRIVATE .)
yieldc_sources(made PRIVATE made.c)
)");
    EXPECT_EQ(sh(buildAndRun), "0 1 2 ");
    EXPECT_EQ(sh("ar t build/libmade.a"), "made.yc.c.o\n");
}

TEST_F(YieldcSources, SharesPublicHeadersAndLinksTheRuntime) {
    write("src/count.c",
          read("src/count.c") + "yc_handle new_count(void) { return yc_new(count); }");
    write("src/CMakeLists.txt", package + "yieldc_sources(counting PUBLIC count.c)\n");
    writeProject("add_library(counting STATIC)\nadd_subdirectory(src)\n"
                 "add_executable(app main.c)\ntarget_link_libraries(app PRIVATE counting)\n");
    EXPECT_EQ(sh(buildAndRun), "0 1 2 ");
}

TEST_F(YieldcSources, ChainsALibraryACallerAndACxxDriver) {
    write("twice.c", "#include \"count.yc.h\"\n"
                     "YC_GENERATOR(number) void twice(void) { count(); count(); }\n");
    sh("sed s/count/twice/g main.c >main.cpp");
    writeProject(package + R"(enable_language(CXX)
add_library(counting)
yieldc_sources(counting PUBLIC src/count.c)
install(TARGETS counting EXPORT counting)
install(EXPORT counting DESTINATION lib/cmake)
add_executable(app main.cpp)
yieldc_sources(app PRIVATE twice.c)
target_link_libraries(app PRIVATE counting)
)");
    EXPECT_EQ(sh(buildAndRun), "0 1 2 0 1 2 ");
}

TEST_F(YieldcSources, ASourceMayIncludeItsOwnHeader) {
    write("src/count.c", "#include \"count.yc.h\"\n" + generator("count"));
    writeProject(package + app);
    EXPECT_EQ(sh(buildAndRun), "0 1 2 ");
    EXPECT_EQ(sh("cmake --build build"), "ninja: no work to do.\n");
    write("src/limit.h", limitHeader(4));
    EXPECT_EQ(sh(buildAndRun), "0 1 2 3 ");
}

TEST_F(YieldcSources, OptionsBelongToTheirCall) {
    write("src/second.c", generator("second"));
    writeProject(package + app + "yieldc_sources(app PRIVATE src/second.c OPTIONS --no-line)\n");
    sh(buildAndRun);
    EXPECT_THAT(read("build/app.yc/src/count.yc.c"), HasSubstr("#line"));
    EXPECT_THAT(read("build/app.yc/src/second.yc.c"), Not(HasSubstr("#line")));
}

TEST_F(YieldcSources, WorksWithClangAndPrecompiledHeaders) {
    writeProject(package + app + "target_precompile_headers(app PRIVATE <stdio.h>)\n");
    EXPECT_EQ(sh("export CC=clang-19; " + buildAndRun), "0 1 2 ");
}

TEST_F(YieldcSources, WorksWithTcc) {
    writeProject(package + app);
    EXPECT_EQ(sh("export CC=tcc; " + buildAndRun), "0 1 2 ");
}

TEST_F(ExtendedYieldcSources, GivesClangdTheOriginalsFlags) {
    write("src/count.c", read("src/count.c") + "int answer = ANSWER;\n");
    writeProject(package + "set(CMAKE_EXPORT_COMPILE_COMMANDS ON)\n" + app +
                 "target_compile_definitions(app PRIVATE ANSWER=42)\n");
    sh("cmake -B build -G Ninja");
    const std::string log = sh("clangd-19 --check=src/count.c --check-locations=false 2>&1");
    EXPECT_THAT(log, HasSubstr("Compile command from CDB"));
    EXPECT_THAT(log, HasSubstr(" 0 errors"));
}

TEST_F(YieldcSources, ExplainsWrongCalls) {
    const auto complaint = [&](const std::string &call) {
        writeProject(package + app + call + "\n");
        return failureOf("cmake -B build -G Ninja 2>&1 | tr -s ' \\n' ' '");
    };
    EXPECT_THAT(complaint("yieldc_sources(ap PRIVATE main.c)"), HasSubstr("no such target"));
    EXPECT_THAT(complaint("yieldc_sources(app PRIVATE)"), HasSubstr("no source is given"));
    EXPECT_THAT(complaint("yieldc_sources(app INTERFACE main.c)"), HasSubstr("use PUBLIC"));
    EXPECT_THAT(complaint("yieldc_sources(app PRIVATE ./src/count.c)"), HasSubstr("given twice"));
    EXPECT_THAT(complaint("yieldc_sources(app PRIVATE typo.c)"),
                HasSubstr("typo.c' doesn't exist"));
}

} // namespace
} // namespace yieldc::test
