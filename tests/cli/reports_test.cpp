#include "cli/cli.h"

namespace yieldc::test {
namespace {

class Reports : public Cli {
protected:
    Reports() {
        write("two.c", R"(#include <yieldc.h>
void use(char *);
YC_COROUTINE static void pause_once(void) { yc_yield(); }
YC_COROUTINE void outer(int again) {
    char buffer[100];
    use(buffer);
    do
        pause_once();
    while (again--);
    yc_yield();
    use(buffer);
}
)");
    }
};

TEST_F(Reports, EachStageCanBeDumped) {
    sh("cp two.c two.cpp");
    const auto dump = [this](const std::string &input, const std::string &stage) {
        return sh("yieldc " + input + " -o lowered --dump=" + stage + " 2>&1");
    };
    for (const std::string input : {"two.c", "two.cpp"}) {
        EXPECT_THAT(dump(input, "command"), HasSubstr(input));
        EXPECT_THAT(dump(input, "tokens"), HasSubstr(": buffer\n"));
        EXPECT_THAT(dump(input, "summaries"), HasSubstr("outer\n  calls pause_once\n"));
        EXPECT_THAT(dump(input, "plan"), HasSubstr("outer: stackless\n"));
        EXPECT_THAT(dump(input, "bodies"), HasSubstr("state 10"));
    }
    EXPECT_THAT(sh("yieldc --help"), Not(HasSubstr("--dump")));
}

TEST_F(Reports, JsonAgreesWithTheCompiler) {
    sh("yieldc two.c -o two.yc.c --report report.json");
    EXPECT_EQ(
        fromReport("[(f['name'], f['line'], f['engine'], f['allocates']) for f in functions]"),
        "[('pause_once', 3, 'stackless', False), ('outer', 4, 'stackless', False)]");
    const std::string checks = fromReport(
        R"py(''.join(f'CHECK({x["path"]}, {x["offset"]}, {x["bytes"]})' for x in functions[1]['fields']))py");
    EXPECT_THAT(checks, HasSubstr("buffer"));
    write("check.c", R"(#include "two.yc.c"
yc_frame(outer) frame;
#define CHECK(path, offset, bytes) \
    _Static_assert(offsetof(yc_frame(outer), path) == offset && sizeof frame.path == bytes, #path);
)" + checks + "_Static_assert(sizeof frame == " +
                         fromReport("functions[1]['frame_bytes']") + ", \"\");");
    sh("cc -fsyntax-only -I\"$SOURCE/runtime/include\" check.c");
}

TEST_F(Reports, ExplainTellsWhatKeepsEachField) {
    const std::string text = sh("yieldc two.c -o two.yc.c --explain");
    EXPECT_THAT(text, HasSubstr("two.c:4: outer: stackless, frame of "));
    EXPECT_THAT(text, ::testing::ContainsRegex(" 100  [^\n]*'buffer'[^\n]* line [0-9]+"));
    write("plain.c", "int x;\n");
    EXPECT_EQ(sh("yieldc plain.c -o /dev/null --explain"), "plain.c: no coroutines\n");
}

TEST_F(Reports, ExplainStaysOutOfTheLoweredText) {
    const Outcome outcome = run("yieldc two.c --explain");
    EXPECT_EQ(outcome.out, sh("yieldc two.c"));
    EXPECT_THAT(outcome.err, HasSubstr("outer: stackless"));
}

TEST_F(Reports, GraphHasTheTransitions) {
    sh("yieldc two.c -o two.yc.c --graph two.dot");
    write("edges.gvpr",
          R"(E [$.tail.name == "f1_*"] { print($.tail.label, " > ", $.head.label) })");
    EXPECT_EQ(sh("gvpr -f edges.gvpr two.dot | sort"),
              R"(call pause_once\nline 8 > call pause_once\nline 8
call pause_once\nline 8 > yield\nline 10
start > call pause_once\nline 8
yield\nline 10 > done
)");
}

TEST_F(Reports, TransitionsAmongThousandsOfStatesAreBounded) {
    std::string body;
    for (int i = 0; i < 3000; i++)
        body += "if (n > " + std::to_string(i) + ") yc_yield();\n";
    write("many.c", "#include <yieldc.h>\nYC_COROUTINE void f(int n) {\n" + body + "}\n");
    sh("yieldc many.c -o many.yc.c --report report.json");
    EXPECT_EQ(fromReport("sum(len(s['next']) for s in functions[0]['states']) < 3000 * 200"),
              "True");
    EXPECT_EQ(
        fromReport(
            "[(s['next'][0], 'next_is_partial' in s) for s in functions[0]['states'][1::2998]]"),
        "[(4, True), (1, False)]");
}

TEST_F(Reports, TransitionsAreBoundedInCxxToo) {
    std::string body;
    for (int i = 0; i < 1000; i++)
        body += "if (n > " + std::to_string(i) + ") yc_yield();\n";
    write("many.cpp", "#include <yieldc.h>\nYC_COROUTINE void f(int n) {\n" + body + "}\n");
    sh("yieldc many.cpp -o many.yc.cpp --report report.json");
    EXPECT_EQ(fromReport("sum(len(s['next']) for s in functions[0]['states']) < 1000 * 200"),
              "True");
    EXPECT_EQ(
        fromReport(
            "[(s['next'][0], 'next_is_partial' in s) for s in functions[0]['states'][1::998]]"),
        "[(4, True), (1, False)]");
}

TEST_F(Reports, GraphOfAnEndlessLoopHasNoEnd) {
    write("a.c", "#include <yieldc.h>\nYC_COROUTINE void f(void) { for (;;) yc_yield(); }\n");
    EXPECT_EQ(sh("yieldc a.c -o o.c --graph - | gvpr 'N { print($.label) }'"),
              "start\nyield\\nline 2\n");
}

TEST_F(Reports, NamesStayText) {
    const std::string file = shellQuoted("a \"b\" \\c\xE9.c");
    sh("cat >" + file + R"( <<'END'
#include <yieldc.h>
YC_COROUTINE void node(void) { yc_yield(); }
YC_COROUTINE void 计数$(void) { node(); }
YC_COROUTINE YC_STACKFUL void edge(void) { yc_yield(); }
END
)");
    sh("yieldc " + file + " -o o.c --report report.json --graph o.dot");
    EXPECT_EQ(fromReport("[f['name'] for f in functions]"), "['node', '计数$', 'edge']");
    const Outcome drawing = run("dot -Tsvg o.dot");
    EXPECT_EQ(drawing.err, "");
    EXPECT_THAT(drawing.out, HasSubstr(">计数$<"));
    EXPECT_THAT(drawing.out, HasSubstr(">shared&#45;stack<"));
}

} // namespace
} // namespace yieldc::test
