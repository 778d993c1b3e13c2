#include "consumers/consumer.h"

namespace yieldc::test {
namespace {

using Package = Consumer;
using ExtendedPackage = Consumer;

TEST_F(Package, InstallsTheDocumentedTree) {
    install();
    for (const std::string file :
         {"bin/yieldc", "include/yieldc.h", "include/yieldc.hpp", "include/yieldc/fiber.h",
          "include/yieldc/scheduler.h", "lib/libyieldc.a", "lib/cmake/yieldc/yieldcConfig.cmake",
          "lib/pkgconfig/yieldc.pc", "share/man/man1/yieldc.1", "share/yieldc/yieldc-gdb.py"})
        EXPECT_TRUE(exists("prefix/" + file)) << file;
    EXPECT_EQ(run("grep -rIlF -e \"$SOURCE\" -e \"$BUILD\" -e \"$PWD\" prefix").out, "");
}

TEST_F(Package, AMovedToolUsesTheHeadersBesideItEvenThroughALink) {
    install();
    write("a.c", "#include <stdarg.h>\n#include <yieldc.h>\n");
    sh("ln -s prefix/bin/yieldc link; env -i ./link a.c -o a.yc.c --depfile a.d");
    EXPECT_THAT(read("a.d"), HasSubstr(folder().string() + "/prefix/include/yieldc.h"));
}

TEST_F(Package, MakefileSampleRebuildsOnlyAfterAnEdit) {
    install();
    sh("cp \"$SOURCE\"/samples/makefile/{Makefile,limit.h,main.c,sieve.c} .; make -j2");
    EXPECT_EQ(sh("./primes"), "2 3 5 7 11 13 17 19 23 29 \n");
    sh("make --question");
    EXPECT_EQ(sh("sed -i s/30/40/ limit.h; make -j2 >&2; ./primes"),
              "2 3 5 7 11 13 17 19 23 29 31 37 \n");
    sh("make --question");
}

TEST_F(Package, CommittedOutputBuildsWithTheRuntimeAlone) {
    writeSources("author");
    write("author/src/count.c",
          generator("count") + "YC_COROUTINE YC_STACKFUL void on_a_stack(void) { yc_yield(); }\n");
    sh("cd author; yieldc src/count.c -o src/count.yc.c --header src/count.yc.h; rm src/count.c");
    sh("mv author reader; cp -r \"$SOURCE/runtime\" runtime;"
       "cmake -S runtime -B build -G Ninja; cmake --build build -j2");
    EXPECT_EQ(sh("cd reader; cc -I../runtime/include -Isrc main.c src/count.yc.c"
                 " ../build/libyieldc.a; ./a.out"),
              "0 1 2 ");
}

TEST_F(ExtendedPackage, DebianPackageDeclaresWhatItNeedsAndWorks) {
    sh("cpack --config \"$BUILD/CPackConfig.cmake\" -B \"$PWD/out\"; dpkg-deb -x out/*.deb root");
    const std::string depends = sh("dpkg-deb -f out/*.deb Depends");
    for (const std::string package : {"libclang-cpp", "libllvm", "libclang-common-", "libc6"})
        EXPECT_THAT(depends, HasSubstr(package));
    writeSources();
    writeProject("find_package(yieldc REQUIRED)\n" + app);
    EXPECT_EQ(sh("export CMAKE_PREFIX_PATH=$PWD/root/usr; " + buildAndRun), "0 1 2 ");
    EXPECT_THAT(read("build/build.ninja"), HasSubstr("/root/usr/bin/yieldc"));
}

} // namespace
} // namespace yieldc::test
