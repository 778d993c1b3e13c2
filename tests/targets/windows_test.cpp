// MinGW and clang-cl, under Wine.
#include "target.h"

namespace yieldc::test {
namespace {

using ::testing::ContainsRegex;

class ExtendedWindows : public OnTarget {
protected:
    const std::string programs = " \"$SOURCE\"/tests/runtime/programs/";
};

// With the C++ library in its DLL.
TEST_F(ExtendedWindows, TheRuntimePassesItsTests) {
    sh("cmake -S \"$SOURCE\"/tests/runtime/api -B . -G Ninja -DCMAKE_EXE_LINKER_FLAGS= --toolchain "
       "\"$SOURCE\"/samples/toolchains/mingw.cmake; ninja -j2");
    // pthread_exit doesn't unwind there, and MinGW frees a thread_local before it destroys it.
    const std::string leftOut = "'*ThreadExit.*:*.ACancellationWhile*:ThreadEnd.*ThreadLocal*'";
    const Outcome outcome =
        runOn(windows, "runtime_test.exe --gtest_brief=1 --gtest_filter=-" + leftOut);
    EXPECT_THAT(outcome.out, ContainsRegex("PASSED  . [1-9][0-9]+ tests"));
    EXPECT_EQ(outcome.status, 0) << outcome.out;
}

TEST_F(ExtendedWindows, FibersGrowThrowAndEndAsThreadsDo) {
    const std::string runtime = " " + runtimeFor(windows);
    link(windows, "stress", programs + "stress.c" + runtime, windows.c);
    link(windows, "scenes", "-O1 -static \"$SOURCE\"/tests/targets/fibers_on_windows.cpp" + runtime,
         windows.cxx);
    sh(windows.c + includes + "-shared -o plugin.dll" + programs + "plugin.c" + runtime);

    const auto scene = [&](const std::string &name) {
        return runOn(windows, "scenes.exe " + name).out;
    };
    EXPECT_EQ(runOn(windows, "stress.exe").out, "intact\n");
    EXPECT_EQ(scene("grow"),
              "caught 8192\ncaught 4096\ncaught 16384\nand on the thread's own stack\n");
    EXPECT_EQ(scene("commit"), "32 MiB reserved, little committed\n");
    EXPECT_THAT(
        scene("overflow"),
        ContainsRegex("^yieldc: a fiber overflowed its stack of 256 KiB.*\nstack overflow"));
    EXPECT_EQ(scene("throw"), "terminate\n");
    EXPECT_EQ(scene("fault"), "another exception\n");
    EXPECT_EQ(scene("threads"), "std::thread 1\nCreateThread 1\nexit 1\n");
    EXPECT_THAT(scene("exit"), HasSubstr("yieldc: a thread ended inside a fiber"));
    EXPECT_EQ(scene("unload"), "30 cleanups, unloaded\n");
}

TEST_F(ExtendedWindows, CasesRunOnBothEngines) {
    expectCasesPass(windows,
                    {"fallback/callbacks.c", "fallback/engines_call_each_other.c",
                     "fallback/varargs_and_computed_goto.c", "jumps/copied_buffer_takes_a_stack.c",
                     "waiting/races_among_tasks.c", "locals/over_aligned.c",
                     "recursion/direct_and_mutual.c", "cxx/guards_see_cancellation.cpp"});
    expectCasesPass(windows, {"cleanup/defer_at_every_exit.c", "cxx/exceptions.cpp"},
                    "--engine=stackful");
}

// No SDK is at hand, so the cases include no C library, and MinGW links them.
TEST_F(ExtendedWindows, OutputBuildsUnderClangClWithFlagsFromADatabase) {
    const std::string flags = " /nologo /W4 /WX /O2 /Ob2 /std:c11 /GS- /Zl /I" +
                              sourceFolder().string() + "/tests/lowering/check -imsvc " +
                              sourceFolder().string() + "/runtime/include ";
    const std::string support = " check.o " + runtimeFor(windows);
    sh(windows.c + includes + "-c \"$SOURCE\"/tests/lowering/check/check.c");
    const std::vector<std::string> cases{"control/own_switch", "cleanup/defer_at_every_exit",
                                         "recursion/direct_and_mutual",
                                         "../../targets/chip/recursion"};
    for (std::size_t i = 0; i < cases.size(); i++) {
        const std::string name = "case" + std::to_string(i);
        sh("cp \"$SOURCE\"/tests/lowering/run/" + cases[i] + ".c a.c");
        write("compile_commands.json", R"([{"directory": ")" + folder().string() +
                                           R"(", "file": "a.c", "command": "clang-cl-19)" + flags +
                                           R"(/Foa.obj /showIncludes -c -- a.c"}])");
        EXPECT_EQ(sh("yieldc a.c -o a.yc.c -p . 2>&1"), "");
        sh("clang-cl-19" + flags + "/Zs a.c; clang-cl-19" + flags + "/c a.yc.c");
        link(windows, name, "a.yc.obj" + support, windows.c);
    }
    for (std::size_t i = 0; i < cases.size(); i++)
        EXPECT_EQ(runOn(windows, "case" + std::to_string(i) + ".exe").out, "passed\n") << cases[i];
}

TEST_F(ExtendedWindows, ADebugDllForThePlainest386HasItsMacrosAndSizes) {
    write("a.c", R"(#include <yieldc.h>
#if !defined(_DEBUG) || defined(_DLL) || _M_IX86_FP != 0
#error
#endif
YC_COROUTINE void f(char *text) { yc_yield(); *text = 0; }
)");
    sh("yieldc a.c -o a.yc.c --report a.json --compiler clang-cl-19 -- -m32 /arch:IA32 /LDd");
    EXPECT_EQ(sh("jq -c '.functions[] | [.sizes_known, .frame_bytes]' a.json"), "[true,8]\n");
}

TEST_F(ExtendedWindows, ClFlagsSayWhatTheSourceMeans) {
    write("forced.h", "typedef long forced;\n");
    write("a.c", R"(#include <yieldc.h>
#if !defined(_MSC_VER) || !defined(_DLL) || !defined(_DEBUG) || defined(GONE) || __STDC_VERSION__ != 201710
#error
#endif
_Static_assert((char)-1 > 0, "/J");
void use(forced *);
YC_COROUTINE void f(void) {
    forced kept[COUNT];
    use(kept);
    yc_yield();
    use(kept);
}
)");
    const std::string flags = " /DCOUNT=3 /D GONE /UGONE /FIforced.h /J /MDd /std:c17 /ZI /Gy";
    const std::string lower = "yieldc a.c -o a.yc.c --report a.json --compiler ";
    EXPECT_EQ(sh(lower + "clang-cl-19 --" + flags + " 2>&1"), "");
    EXPECT_EQ(sh("jq .functions[].frame_bytes a.json"), "16\n"); // a long has 4 bytes

    // MSVC itself can't be run here, and then only the flags speak.
    write("compile_commands.json", R"([{"directory": ")" + folder().string() +
                                       R"(", "file": "a.c", "command": "cl.exe)" + flags +
                                       R"( /c a.c"}])");
    EXPECT_THAT(sh("yieldc a.c -o a.yc.c -p . 2>&1"), HasSubstr("sizes of types are unknown"));
}

} // namespace
} // namespace yieldc::test
