// The text that goes in, as people save it, and the text that comes out.
#include "program.h"

namespace yieldc::test {
namespace {

using Text = Program;
using ExtendedText = Program;

std::string replaced(std::string text, const std::string &from, const std::string &to) {
    for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

const std::string readable = prologue + R"(#define TWICE(x) ((x) + (x))
#define EMIT(x) \
    yc_yield(x)

/* WORD before */
YC_GENERATOR(int) static void numbers(void) {
    char text[] = "WORD"; // WORD beside
    for (int count = 1; count <= 2; count++) {
        /* WORD inside */
        EMIT(text[0] != 0);
        yc_yield(TWICE(count));
    }
    yc_yield(__LINE__);
    puts(text);
}
)" + printNumbers;

std::string printedBy(const std::string &word) {
    return "1 2 1 4 15 " + word + "\n";
}

TEST_F(Text, SavedInAnyWayLowersTheSame) {
    const std::vector<std::pair<std::string, std::string>> variants{
        {"CRLF", replaced(readable, "\n", "\r\n")},
        {"BOM", "\xEF\xBB\xBF" + readable},
        {"tabs", replaced(readable, "    ", "\t")},
        {"form feeds", replaced(readable, "\n\n", "\n\f\n")},
        {"no final newline", readable.substr(0, readable.size() - 1)},
        {"a final comment", readable + "// no newline"},
        {"digraphs", replaced(replaced(readable, "{", "<%"), "}", "%>")},
    };
    for (const auto &[name, text] : variants) {
        SCOPED_TRACE(name);
        lower(text);
        EXPECT_EQ(outputWith("gcc -std=c99"), printedBy("WORD"));
    }
}

TEST_F(Text, KeepsBytesOutsideAscii) {
    for (const std::string word : {"\xE5\x8D\x8F\xE7\xA8\x8B", "d\xE9j\xE0"}) {
        EXPECT_THAT(lower(replaced(readable, "WORD", word)), HasSubstr(word + " inside"));
        EXPECT_EQ(outputWith("gcc -std=c99"), printedBy(word));
    }
}

TEST_F(Text, ContinuationsMaySplitAnyToken) {
    const std::string text = prologue + R"(YC_GENE\
RATOR(int) static void num\
bers(void) {
    int val\
ues[2] = {1\
0, 20};
    for (int i = 0; i < 2; i+\
+) // a comment that goes on \
        yc_yield(-1);
        yc_yi\
eld(va\
lues[i]);
    yc_yield(__LINE__);
    ret\
urn;
}
)" + printNumbers;
    for (const char *newline : {"\n", "\r\n"}) {
        lower(replaced(text, "\n", newline));
        EXPECT_EQ(outputWith("gcc -std=c99 -Wno-comment"), "10 20 15 ");
    }
}

TEST_F(Text, OddPathsStayText) {
    const std::string path = "my files/a \"b\" \\n */ ?\?- caf\xC3\xA9.c";
    write(path, prologue + "YC_GENERATOR(int) void numbers(void) { yc_yield(1); puts(__FILE__); }" +
                    printNumbers);
    sh("yieldc " + shellQuoted(path) + " -o out.c");
    EXPECT_EQ(outputWith("gcc -std=c99"), "1 " + path + "\n");
}

TEST_F(Text, WithoutCoroutinesPassesThrough) {
    for (const std::string &text : {std::string(), prologue + "int x; /* yc_yield(); */\n",
                                    std::string("\xEF\xBB\xBFint  y ;\r\n\t// \xE9")})
        EXPECT_EQ(lower(text), text);
}

TEST_F(Text, OutputReadsLikeTheInput) {
    const std::string output = lower(readable);
    for (const char *kept : {"/* WORD before */", "// WORD beside", "/* WORD inside */",
                             "TWICE(count)", "count <= 2; count++) {", "switch (", "#line "})
        EXPECT_THAT(output, HasSubstr(kept));
    EXPECT_THAT(lower(readable, "--no-line"), Not(HasSubstr("#line")));
}

// Without #line the statements are spread out, and compilers check their indentation.
TEST_F(Text, OutputWithoutLinesRunsWithoutWarnings) {
    for (const char *name : {"control/loops_and_their_clauses", "control/own_switch",
                             "cleanup/defer_at_every_exit", "dialects/statement_expressions",
                             "locals/types_declared_inside", "recursion/direct_and_mutual"}) {
        for (const char *engine : {"auto", "stackful"}) {
            SCOPED_TRACE(std::string(name) + " " + engine);
            sh(std::string("yieldc \"$SOURCE\"/tests/lowering/run/") + name +
               ".c -o out.c --no-line --engine=" + engine + " --" + includes);
            EXPECT_EQ(outputWith("gcc -Wno-implicit-fallthrough"), "passed\n");
        }
    }
}

TEST_F(Text, TheSameInputGivesTheSameBytes) {
    const std::string lowerAll =
        R"(for file in "$SOURCE"/tests/lowering/run/{locals,cleanup}/*.c; do
               yieldc "$file" --)" +
        includes + "; done";
    EXPECT_TRUE(sh(lowerAll) == sh("export MALLOC_PERTURB_=165 MALLOC_TOP_PAD_=1\n" + lowerAll));
}

TEST_F(ExtendedText, StacklessOutputNeedsNoLibrary) {
    lower(R"(#include <yieldc.h>
YC_RECEIVER(int) static int next(void) { int n = 0; yc_receive(&n); return n; }
YC_RECEIVER(int) YC_GENERATOR(int) static void pairs(void) {
    int last[40] = {1};
    for (;;) { last[1] = next() + next(); yc_yield(last[0] + last[1]); }
}
int feed(int n) {
    static yc_frame(pairs) frame;
    yc_send(pairs, &frame, n);
    yc_next(pairs, &frame, &n);
    return n;
})");
    EXPECT_EQ(sh("gcc -O1 -ffreestanding -nostdinc -isystem \"$(gcc -print-file-name=include)\"" +
                 warnings + includes + " -c out.c; nm --undefined-only out.o"),
              "");
    EXPECT_EQ(sh("arm-none-eabi-gcc -Og -mcpu=cortex-m0 -ffreestanding" + includes +
                 " -c out.c; nm -j --undefined-only out.o"),
              "memset\n"); // which the input's own `= {1}` needs
}

TEST_F(Text, ThatWasNotLoweredFailsToBuild) {
    write("in.c", readable);
    for (const char *compiler : {"gcc", "gcc -O2", "clang-19", "clang-19 -O2", "tcc"})
        EXPECT_THAT(failureOf(compiler + includes + " in.c"),
                    ::testing::ContainsRegex("through yieldc|needs_yieldc"));
}

TEST_F(Text, AnInactiveBranchAsksToBeLoweredAgain) {
    const std::string text = prologue + R"(YC_GENERATOR(int) static void numbers(void) {
#ifdef MORE
    yc_yield(1);
#endif
    yc_yield(2);
})" + printNumbers;
    lower(text);
    EXPECT_EQ(outputWith("gcc"), "2 ");
    EXPECT_THAT(failureOf(compile("gcc -DMORE", "out.c")),
                ::testing::ContainsRegex("#error.*lower.*again"));
    lower(text, "-- -DMORE");
    EXPECT_EQ(outputWith("gcc -DMORE"), "1 2 ");
}

} // namespace
} // namespace yieldc::test
