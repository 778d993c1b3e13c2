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

} // namespace
} // namespace yieldc::test
