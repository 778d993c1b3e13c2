// yieldc_sources(... INFER ...)
#include "consumers/consumer.h"
#include "support/pushed_library.h"

namespace yieldc::test {
namespace {

class Inferring : public Consumer, public ::testing::WithParamInterface<std::string> {
protected:
    Inferring() {
        install("my tools");
        for (const auto &[name, text] : pushedLibrary)
            write("my app/" + name, text);
    }

    void configure(const std::string &moreSources) const {
        writeProject("find_package(yieldc REQUIRED)\nadd_executable(app)\n"
                     "target_include_directories(app PRIVATE lib)\n"
                     "yieldc_sources(app PRIVATE INFER lib/parse.c lib/read.c lib/sum.c)\n"
                     "yieldc_sources(app INFER app.c " +
                         moreSources + " OPTIONS --engine=stackless --no-twin=value)\n",
                     "my app");
        sh("cmake -S 'my app' -B 'my build' -G " + shellQuoted(GetParam()));
    }

    // The files that a build lowers after this command.
    [[nodiscard]] std::string loweredAfter(const std::string &edit) const {
        return sh("(cd 'my app';" + edit +
                  "); cmake --build 'my build' -j2 | sed -n 's/.*Lowering //p' | sort | xargs");
    }

    [[nodiscard]] std::string runApp() const {
        return sh("find 'my build' -name app -exec {} \\;");
    }
};

INSTANTIATE_TEST_SUITE_P(YieldcSources, Inferring, ::testing::Values("Ninja"));
INSTANTIATE_TEST_SUITE_P(ExtendedYieldcSources, Inferring,
                         ::testing::Values("Unix Makefiles", "Ninja Multi-Config"));

TEST_P(Inferring, LowersAgainOnlyWhatIsToldSomethingElse) {
    // app.c includes its own generated header, and so does a file that can't be scanned for that.
    sh("sed -i '1a #include \"app.yc.h\"' 'my app/app.c'");
    write("my app/driver.c", "#include \"app.yc.h\"\nyc_frame(pushed) another;\n");
    configure("driver.c");
    EXPECT_EQ(loweredAfter(":"), "app.c driver.c lib/parse.c lib/read.c lib/sum.c\n");
    EXPECT_EQ(runApp(), pushedOutput);
    EXPECT_EQ(loweredAfter(":"), "\n");
    EXPECT_EQ(loweredAfter("sed -i '1i /* moves every line */' lib/read.c"), "lib/read.c\n");
    EXPECT_EQ(loweredAfter("sed -i '1i #define READS' lib/sum.c"), "lib/parse.c lib/sum.c\n");
    EXPECT_EQ(loweredAfter(":"), "\n");
    EXPECT_EQ(loweredAfter("sed -i 1d lib/sum.c"), "lib/parse.c lib/sum.c\n");
    EXPECT_EQ(runApp(), pushedOutput);
}

} // namespace
} // namespace yieldc::test
