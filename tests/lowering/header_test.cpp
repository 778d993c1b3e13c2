// What --header refuses, and what happens when its output is stale.
#include "program.h"

namespace yieldc::test {
namespace {

using Header = Program;

std::string holding(const std::string &array) {
    return prologue + "YC_GENERATOR(int) void numbers(void) {\n    " + array +
           " = {7};\n    yc_yield(held[0]);\n    yc_yield((int)sizeof held + held[1]);\n}\n";
}

TEST_F(Header, AStaleLayoutFailsToLink) {
    write("user.c",
          prologue + "YC_GENERATOR(int) void numbers(void);\n#include \"out.h\"" + printNumbers);
    const std::string buildUser = "yieldc user.c -o user.yc.c; gcc -c user.yc.c" + includes;
    lower(holding("char held[2]"), "--header out.h");
    sh(buildUser);
    EXPECT_EQ(outputWith("gcc", "out.c user.yc.o"), "7 2 ");

    lower(holding("char held[200]"), "--header out.h");
    EXPECT_THAT(failureOf(compile("gcc", "out.c user.yc.o")),
                ::testing::ContainsRegex("undefined reference to .*numbers"));
    sh(buildUser);
    EXPECT_EQ(outputWith("gcc", "out.c user.yc.o"), "7 200 ");
}

// The header itself stores the arguments, so their order is part of the layout.
TEST_F(Header, AStaleInlineFormFailsToLink) {
    const auto taking = [](const std::string &parameters) {
        return prologue + "YC_GENERATOR(int) void pair(" + parameters +
               ") { yc_yield(a); yc_yield(b); }\n";
    };
    write("user.c", "#include \"out.h\"\nyc_frame(pair) frame;\n"
                    "int main(void) { yc_init(pair, &frame, 1, 2); }\n");
    lower(taking("int a, int b"), "--header out.h");
    sh("gcc -O2 -c user.c" + includes);
    sh(compile("gcc", "out.c user.o"));

    lower(taking("int b, int a"), "--header out.h");
    EXPECT_THAT(failureOf(compile("gcc", "out.c user.o")),
                ::testing::ContainsRegex("undefined reference to .yc_init_pair"));
}

TEST_F(Header, ATypeThatOnlyTheSourceKnowsIsALocatedError) {
    write("in.c", prologue + R"(struct secret { int a, b; };
void look(struct secret *);
YC_COROUTINE void keeps(void) {
    struct secret local = {1, 2};
    look(&local);
    yc_yield();
    look(&local);
})");
    const Outcome outcome = run("yieldc in.c -o out.c --header out.h");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, ::testing::ContainsRegex("in.c:[0-9]+:[0-9]+: error: .*secret"));
    EXPECT_THAT(outcome.err, HasSubstr("header"));
    EXPECT_FALSE(exists("out.c") || exists("out.h"));
}

const std::string bufferHeader = "#ifndef CAPACITY\n#define CAPACITY 4\n#endif\n"
                                 "typedef char buffer[CAPACITY];\n";

TEST_F(Header, AnIncludeThatAMacroAboveItAltersIsRefused) {
    write("buffer.h", bufferHeader);
    write("in.c", "#define CAPACITY 100\n#include \"buffer.h\"\n" + holding("buffer held"));
    EXPECT_THAT(failureOf("yieldc in.c -o out.c --header out.h"),
                ::testing::ContainsRegex("in.c:5:[0-9]+: error: .*precedes its #include"));
    sh("yieldc in.c -o out.c --header out.h --partial-header");
    write("user.c", "#include \"out.h\"\nyc_frame(numbers) frame;\n");
    for (const std::string reader : {"gcc -c -I\"$SOURCE/runtime/include\"", "yieldc"})
        EXPECT_THAT(failureOf(reader + " user.c"),
                    ::testing::ContainsRegex("user.c:2:.*yieldc: the frame of 'numbers' uses"));
}

TEST_F(Header, ABoundThatDependsOnTheCompilerIsRefused) {
    write("in.c", "#if __GNUC__ >= 5\n#define CHUNK 256\n#else\n#define CHUNK 16\n#endif\n" +
                      holding("char held[CHUNK]"));
    EXPECT_THAT(failureOf("yieldc in.c -o out.c --header out.h"),
                HasSubstr("'CHUNK', which depends on the compiler"));
}

TEST_F(Header, AnIncludeThatNeedsAnEarlierOneIsRefused) {
    write("buffer.h", "typedef uint8_t buffer[4];\n");
    write("in.c", "#include <stdint.h>\n#include \"buffer.h\"\n" + holding("buffer held"));
    EXPECT_THAT(failureOf("yieldc in.c -o out.c --header out.h"),
                HasSubstr("precedes its #include"));
}

TEST_F(Header, AMacroThatAltersNoFrameIsNoObstacleAndNorIsItsOwnHeader) {
    write("buffer.h", bufferHeader);
    write("user.c", prologue + "#include \"out.h\"" + printNumbers);
    for (int run = 0; run < 2; ++run) {
        lower("#define _GNU_SOURCE\n#include \"out.h\"\n#include \"buffer.h\"\n" +
                  holding("buffer held"),
              "--header out.h --max-frame=8");
        EXPECT_EQ(outputWith("gcc", "out.c user.c"), "7 4 ");
    }
}

TEST_F(Header, APrivateTypeThatIsOnlyMeasuredIsRefused) {
    write("opaque.h", "extern struct secret *shared;\n");
    write("in.c", "#include \"opaque.h\"\nstruct secret { char name[8]; };\n" +
                      holding("char held[sizeof shared->name]"));
    EXPECT_THAT(failureOf("yieldc in.c -o out.c --header out.h"), HasSubstr("uses 'secret'"));
}

} // namespace
} // namespace yieldc::test
