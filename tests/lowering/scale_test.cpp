// Very large and very deep functions. The benchmarks measure how time and memory grow.
#include "program.h"

#include <functional>

namespace yieldc::test {
namespace {

// `text` so many times, with 0, 1, 2 and so on in place of each '@'.
std::string repeated(const std::string &text, int count) {
    std::string result;
    for (int i = 0; i < count; i++)
        for (const char c : text)
            result += c == '@' ? std::to_string(i) : std::string(1, c);
    return result;
}

std::string generator(const std::string &body, const std::string &before = "") {
    return prologue + before + "YC_GENERATOR(int) static void numbers(void) {\n" + body + "}" +
           printNumbers;
}

class Scale : public Program {
protected:
    // The program of each size must yield 0, 1, 2 and so on.
    void expectProportional(int size, const std::function<std::string(int)> &program) const {
        const size_t tenth = lower(program(size / 10)).size();
        EXPECT_LE(lower(program(size)).size(), 12 * tenth);
        EXPECT_TRUE(sh("tcc" + includes + " -run out.c") == repeated("@ ", size));
    }

    void expectTooDeep(const std::string &body) const {
        write("in.c", generator("int n = 0;\n" + body));
        const Outcome outcome = run("yieldc in.c -o out.c");
        const std::string firstLine = outcome.err.substr(0, outcome.err.find('\n'));
        EXPECT_EQ(outcome.status, 1) << body.substr(0, 40);
        EXPECT_THAT(firstLine, ::testing::ContainsRegex("^in.c:[0-9]+:[0-9]+: .*error: .*nest"));
        EXPECT_FALSE(exists("out.c"));
    }
};

TEST_F(Scale, TenThousandSuspensions) {
    expectProportional(10'000, [](int size) {
        return generator("int n = 0;\n" + repeated("if (n == @) yc_yield(n++);\n", size));
    });
}

TEST_F(Scale, TenThousandSuspensionsOnOneLine) {
    expectProportional(10'000, [](int size) { return generator(repeated("yc_yield(@); ", size)); });
}

TEST_F(Scale, LocalsThatAreAllLiveAtEverySuspension) {
    expectProportional(2000, [](int size) {
        return generator(repeated("int v@ = @;\n", size) + repeated("yc_yield(v@);\n", size));
    });
}

TEST_F(Scale, CleanupsThatAreAllPendingAtEveryExit) {
    expectProportional(1000, [](int size) {
        return generator("int n = 0;\n" +
                         repeated("yc_defer(n--;);\nif (n < 0) return;\nyc_yield(n++);\n", size));
    });
}

TEST_F(Scale, ManyCallees) {
    expectProportional(2000, [](int size) {
        return generator(
            repeated("f@();\n", size),
            repeated("YC_GENERATOR(int) static void f@(void) { yc_yield(@); }\n", size));
    });
}

TEST_F(Scale, LongChainsOfElseIf) {
    expectProportional(2000, [](int size) {
        return generator("for (int n = 0;; n++)\n" +
                         repeated("if (n == @) yc_yield(n); else\n", size) + "break;\n");
    });
}

TEST_F(Scale, LongChainsOfOperators) {
    const std::string relay = "YC_GENERATOR(int) static int f(int n) { yc_yield(n); return 1; }\n";
    for (const std::string operation : {"+", "&&", ","}) {
        SCOPED_TRACE(operation);
        expectProportional(1000, [&](int size) {
            return generator("(void)(" + repeated("f(@) " + operation + "\n", size) + "1);", relay);
        });
    }
}

TEST_F(Scale, DeepBlocks) {
    expectProportional(200, [](int size) {
        return generator(repeated("{ int n = @; yc_yield(n);\n", size) + repeated("}", size));
    });
}

TEST_F(Scale, NestingPastTheLimitIsRefused) {
    constexpr int depth = 200'000;
    expectTooDeep(repeated("{\n", depth) + "yc_yield(n);" + repeated("}\n", depth));
    expectTooDeep("yc_yield" + repeated("(\n", depth) + "n" + repeated(")\n", depth) + ";");
    expectTooDeep(repeated("if (n) n++; else\n", depth) + "yc_yield(n);");
    expectTooDeep(repeated("while (n)\n", depth) + "yc_yield(n);");
    expectTooDeep("yc_yield(" + repeated("n +\n", depth) + "n);");
    expectTooDeep("yc_yield(" + repeated("!\n", depth) + "n);");
    expectTooDeep("yc_yield(" + repeated("n ? 1 :\n", depth) + "n);");
}

} // namespace
} // namespace yieldc::test
