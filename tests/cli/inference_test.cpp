// What yieldc says of twins and of calls through pointers. tests/lowering has what they do.
#include "cli/cli.h"

namespace yieldc::test {
namespace {

class Inference : public Cli {
protected:
    // The messages about a source with errors, which must leave no output.
    [[nodiscard]] std::string refusalOf(const std::string &source,
                                        const std::string &options) const {
        write("in.c", "#include <yieldc.h>\n" + source);
        const Outcome outcome = run("yieldc in.c -o refused.c " + options);
        EXPECT_EQ(outcome.status, 1) << options;
        EXPECT_FALSE(exists("refused.c")) << options;
        return outcome.err;
    }
};

TEST_F(Inference, ReportsEachTwinWithItsPath) {
    write("library.h", R"(static int check(int n) { return n; }
static int parse(int (*read)(void)) { return check(read()); }
static int parse_twice(int (*read)(void)) { return parse(read) + parse(read); }
)");
    write("in.c", R"(#include "library.h"
#include <yieldc.h>
YC_COROUTINE static int next(void) { yc_yield(); return 1; }
YC_COROUTINE int top(void) { return parse(next); }
)");
    const std::string text = sh("yieldc --infer in.c -o out.c --explain --report=report.json");
    EXPECT_THAT(text, ::testing::ContainsRegex("library.h:2: parse: stackless[^\n]*\n"
                                               "  inferred from top -> parse -> next\n"));
    EXPECT_EQ(fromReport("[(f['name'], f['inferred'], f.get('file'), f.get('path')) "
                         "for f in functions]"),
              "[('parse', True, 'library.h', 'top -> parse -> next'), "
              "('next', False, None, None), ('top', False, None, None)]");
}

TEST_F(Inference, AHookOfTheSameTypeDragsNothingIn) {
    write("in.c", R"(#include <yieldc.h>
struct hooks { void *(*allocate)(int), *(*read)(int); };
static void *grow(struct hooks *hooks) { return hooks->allocate(8); }
static void *fill(struct hooks *hooks) { return hooks->read(8); }
static void *no_memory(int size) { return 0; }
YC_COROUTINE static void *wait_for(int size) { yc_yield(); return 0; }
YC_COROUTINE void top(void) {
    struct hooks hooks = {no_memory, wait_for};
    grow(&hooks), fill(&hooks);
}
)");
    sh("yieldc --infer in.c -o out.c --engine=stackless --report=report.json");
    EXPECT_EQ(fromReport("[f['name'] for f in functions if f['inferred']]"), "['fill']");
}

TEST_F(Inference, ClashingTypesShowBothPaths) {
    const std::string said = refusalOf(R"(YC_GENERATOR(int) static void whole(void) { yc_yield(1); }
YC_GENERATOR(double) static void half(void) { yc_yield(0.5); }
static void fraction(void) { half(); }
static void number(int is_whole) { is_whole ? whole() : fraction(); }
YC_GENERATOR(int) void top(void) { number(1); }
)",
                                       "--infer");
    EXPECT_THAT(said, HasSubstr("in.c:6:24: error: 'top' yields 'int' but leads to 'half'"));
    EXPECT_THAT(said, HasSubstr("yields 'double': top -> number -> fraction -> half\n"));
    EXPECT_THAT(said, HasSubstr("yields 'int': top -> number -> whole\n"));
}

TEST_F(Inference, StacklessRefusesASuspensionThatNothingDrives) {
    const std::string said = refusalOf(R"(static void give_way(void) { yc_yield(); }
static void work(void) { give_way(); }
int main(void) { work(); }
)",
                                       "--infer --engine=stackless");
    EXPECT_THAT(said, HasSubstr("in.c:4:5: error: this program is bound to abort"));
    EXPECT_THAT(said, HasSubstr("main -> work -> give_way\n"));
    EXPECT_THAT(sh("yieldc --infer in.c -o out.c 2>&1"),
                HasSubstr("warning: this program is bound"));
    sh("sed -i 's/yc_yield()/if (yc_can_suspend()) &/' in.c;"
       "yieldc --infer --engine=stackless --cc cc in.c && ./a.out");
}

TEST_F(Inference, StacklessRefusesACallbackThatHasNoStack) {
    for (const std::string options : {"--engine=stackless", "--engine=stackless --infer"})
        EXPECT_THAT(refusalOf(R"(#include <stdlib.h>
YC_COROUTINE static int compare(const void *a, const void *b) { yc_yield(); return 0; }
int main(void) { char text[] = "ba"; qsort(text, 2, 1, compare); }
)",
                              options),
                    ::testing::ContainsRegex("in.c:4:56: error: [^\n]*bound to abort"));
}

TEST_F(Inference, ACallbackInDeadCodeIsNotBoundToAbort) {
    const std::string source = R"(static void give_way(void) { yc_yield(); }
static void work(void) { void (*step)(void) = give_way; step(); }
int main(void) { work(); }
)";
    EXPECT_THAT(refusalOf(source, "--infer --engine=stackless"), HasSubstr("bound to abort"));
    EXPECT_EQ(sh("sed -i 's/{ work(); }/{}/' in.c;"
                 "yieldc --infer --engine=stackless in.c -o out.c 2>&1"),
              "");
}

// A stack for each would take a mapping for each, of which Linux allows some 65,000.
TEST_F(Inference, ACommandTableServesAMillionConnections) {
    write("in.c", R"(#include <stdio.h>
#include <yieldc.h>
static long served[2];
YC_COROUTINE static void get(int fd) { yc_yield(); served[0] += fd % 2 == 0; }
YC_COROUTINE static void set(int fd) { yc_yield(); served[1] += fd % 2 == 1; }
static void (*const commands[])(int) = {get, set};
YC_COROUTINE static void serve(int fd) { commands[fd % 2](fd); }
enum { COUNT = 1000000 };
static yc_frame(serve) connections[COUNT];
int main(void) {
    int waiting = 0;
    for (int fd = 0; fd < COUNT; fd++) {
        yc_init(serve, &connections[fd], fd);
        waiting += yc_resume(serve, &connections[fd]) == YC_YIELDED;
    }
    for (int fd = 0; fd < COUNT; fd++)
        yc_resume(serve, &connections[fd]);
    printf("%d %ld %ld", waiting, served[0], served[1]);
}
)");
    EXPECT_EQ(sh("yieldc --engine=stackless --cc cc in.c && ./a.out"), "1000000 500000 500000");
}

} // namespace
} // namespace yieldc::test
