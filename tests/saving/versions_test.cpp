// A save of one version of a program, loaded by another. --old-saves must foresee each outcome.
#include "saving/saving_fixture.h"

namespace yieldc::test {
namespace {

// Each case has a coroutine of its own, and all of a version's are in one program.
struct Change {
    std::string name;
    std::string before, after; // bodies, or `declarations @ body`
    std::string outcome;       // what the later version returns, or a part of its error
    std::string forecast;      // a part of what --old-saves says; empty if nothing
};

#define HERE " yc_checkpoint(\"here\"); yc_yield(); "
#define TIMES                                                                                      \
    "\n#define JOIN(a, b) a##b\n#define COUNT(n, line) for (int JOIN(i, line) = n; JOIN(i, "       \
    "line)--;)"                                                                                    \
    "\n#define TIMES(n) COUNT(n, __LINE__)\n@"

const std::vector<Change> changes{
    {"moved", "int a = 3; assert(a); yc_yield(); return a;",
     "\n\n/* new */ int a = 3;\n assert(a);\n yc_yield(); // words\n return a;", "returns 3", ""},
    {"edited", "int a = 3; yc_yield(); return a;", "int a = 3; yc_yield(); return a + 1;",
     "its code has changed", "without a yc_checkpoint"},
    {"macro", "\n#define STEP 1\n@ yc_yield(); return STEP;",
     "\n#define STEP 2\n@ yc_yield(); return STEP;", "its code has changed",
     "without a yc_checkpoint"},
    {"rewritten", "int a = 3, gone = 4;" HERE "return a + gone;",
     "int a = 9; if (a < 0) yc_yield();" HERE "int late = 10; return a + late;", "returns 13", ""},
    {"widened",
     "short a = -3; float b = 1e-40F; unsigned char c[2] = {1, 200}; unsigned d = 7;" HERE
     "return a + (b > 0) + c[1] + (int)d;",
     "long long a = 0; double b = 0; int c[2] = {0}; long d = 0;" HERE
     "return (int)a + (b == 1e-40F) + c[1] + (int)d;",
     "returns 205", ""},
    {"narrowed", "int a = 300;" HERE "return a;", "unsigned char a = 0;" HERE "return a;",
     "has a value in the save that doesn't fit", "not every value fits"},
    {"negative", "int a = -1;" HERE "return a;", "unsigned long a = 0;" HERE "return (int)a;",
     "doesn't fit", "not every value fits"},
    {"rounded", "double a = 0.1;" HERE "return a > 0;", "float a = 0;" HERE "return a > 0;",
     "doesn't fit", "not every value fits"},
    {"exact", "double a = 0.5;" HERE "return a > 0;", "float a = 0;" HERE "return a == 0.5F;",
     "returns 1", "not every value fits"},
    {"retyped", "int a = 1;" HERE "return a;", "double a = 1;" HERE "return (int)a;",
     "has another type", "'a' was int32, and is float64"},
    {"longer", "int a[2] = {1};" HERE "return a[0];", "int a[3] = {1};" HERE "return a[0];",
     "2 elements, not 3", "another type or length"},
    {"needed", "int a = 1;" HERE "return a;", "int a = 1, b = 2;" HERE "return a + b;",
     "is needed here, but is not in the save", "'b' is newly needed"},
    {"renamed", HERE "return 1;", "yc_checkpoint(\"there\"); yc_yield(); return 1;",
     "no checkpoint 'here'", "that place is gone"},
    {"reordered", "struct { int x, y, z; } s = {1, 2, 3}; int *p = &s.y;" HERE "return s.x + *p;",
     "struct { int y, x; } s = {0, 0}; int *p = &s.x;" HERE "return 10 * s.x + *p;", "returns 12",
     ""},
    {"member", "struct { int x; } s = {1};" HERE "return s.x;",
     "struct { int x, y; } s = {1, 2};" HERE "return s.y;", "'s.y'", "'s.y' is newly needed"},
    {"constants", "enum { A, B } e = B;" HERE "return e == B;",
     "enum { C, B = 7, A } e = A;" HERE "return e;", "returns 7", "no single constant"},
    {"flags", "enum { R = 1, W = 2 } e = R | W;" HERE "return e;",
     "enum { R = 1, W = 2, X = 4 } e = X;" HERE "return e;", "returns 3", ""},
    {"shifted", "enum { R = 1, W = 2 } e = R | W;" HERE "return e;",
     "enum { R = 1, X = 2, W = 4 } e = X;" HERE "return e;", "'W' has changed",
     "no single constant"},
    {"aliases", "enum { FIRST, A = FIRST } e = A;" HERE "return e;",
     "enum { FIRST, B = FIRST, A } e = A;" HERE "return e;", "those now differ",
     "which now differ"},
    {"pasted", "\n#define N_a 1\n#define N(x) N_##x\n@ yc_yield(); return N(a);",
     "\n#define N_a 2\n#define N(x) N_##x\n@ yc_yield(); return N(a);", "its code has changed",
     "without a yc_checkpoint"},
    {"numbered", TIMES "TIMES(2)\n TIMES(3) yc_yield(); return 1;",
     TIMES "\n TIMES(2)\n\n TIMES(3) yc_yield(); return 1;", "returns 1", ""},
    {"frames",
     "yc_frame(helper) a = {0}, b = {0};" HERE
     "return yc_resume(helper, &a) + yc_resume(helper, &b);",
     "yc_frame(helper) b = {0}, a = {0};" HERE
     "return yc_resume(helper, &a) + yc_resume(helper, &b);",
     "is another frame", "other calls"},
    {"untyped", "static struct raw { int a, b; } raw; @ int *p = &raw.b;" HERE "return *p;",
     "static struct raw { int c, a, b; } raw = {1, 2, 3}; @ int *p = &raw.b;" HERE "return *p;",
     "bound without a type", ""},
    {"whole", "struct raw *p = &raw;" HERE "return p->b;",
     "struct raw *p = NULL;" HERE "return p->b;", "returns 3", ""},
    {"constant", "enum { A, B } e = B;" HERE "return e;", "enum { A, C } e = A;" HERE "return e;",
     "is 'B' in the save", "could be B"},
    {"cleanup", "yc_defer(puts(\"a\"));" HERE "return 1;",
     "yc_defer(puts(\"a\")); yc_defer(puts(\"b\"));" HERE "return 1;",
     "the cleanup 'puts(\"b\")' is pending here", "is new"},
    {"uncleaned", "yc_defer(fflush(stdout));" HERE "return 1;", HERE "return 2;", "returns 2", ""},
    {"uncovered", "int a = 1; { int a = 2;" HERE "(void)a; } return a;",
     "int a = 1; { int a = 2;" HERE "return a; } return a;", "'a' (line", "'a' is newly needed"},
    {"operator", "int a = 1; yc_checkpoint(\"here\"); return a && helper();",
     "int a = 0; yc_checkpoint(\"here\"); return a || helper();", "'(a||helper())'",
     "newly needed"},
    {"called", HERE "return 1;", "yc_checkpoint(\"here\"); return helper();",
     "more calls under way", "other calls"},
    {"pointer", "int a = 1, *p = &a;" HERE "return *p;",
     "double a = 1; float *p = (void *)&a;" HERE "return !p;", "another type", "'a' was int32"},
    {"target", "int a = 1, *p = &a;" HERE "return *p;",
     "int b = 1, *p = NULL; (void)b;" HERE "return !p;",
     "points into 'a' in the save, which is gone", "could point into 'a'"},
    {"rebound",
     "static struct { char c; int v[3]; } bound = {0, {1, 2, 3}}; @ int *p = &bound.v[2];" HERE
     "return *p;",
     "static struct { int v[4]; double c; } bound = {{5, 6, 7, 8}, 0}; @ int *p = bound.v;" HERE
     "return *p;",
     "returns 7", ""},
};

std::string programOf(std::string Change::*version, const std::string &action) {
    std::string text = "#include <assert.h>\n#include <stdio.h>\n#include <yieldc/archive.h>\n"
                       "YC_COROUTINE static int helper(void) { yc_yield(); return 1; }\n";
    std::string calls;
    for (const Change &change : changes) {
        const std::string &code = change.*version;
        const std::size_t body = code.find('@') + 1;
        text += code.substr(0, body > 0 ? body - 1 : 0) + "\nYC_COROUTINE static int case_" +
                change.name + "(void) {" + code.substr(body) + "}\n";
        calls += "RUN(case_" + change.name + ")\n";
    }
    return text +
           "static unsigned char bytes[999];\nstatic yc_archive archive;\n"
           "static void prepare(size_t size) { yc_archive_init(&archive, bytes, size);\n"
           "  yc_archive_bind(&archive, \"raw\", (void *)&raw, sizeof raw);\n"
           "  yc_archive_bind(&archive, \"bound\", &bound, sizeof bound); }\n"
           "#define RUN(f) { yc_frame(f) frame; " +
           action + " }\nint main(void) {\n" + calls + "}\n";
}

std::string linesWith(const std::string &text, const std::string &part) {
    std::istringstream lines(text);
    std::string found;
    for (std::string line; std::getline(lines, line);)
        found += line.find(part) != std::string::npos ? line : "";
    return found;
}

TEST_F(Saving, ALaterVersionLoadsOrSaysWhyNot) {
    write("before.c",
          programOf(&Change::before,
                    "yc_init(f, &frame); yc_resume(f, &frame); prepare(sizeof bytes);"
                    "if (!yc_save(f, &frame, &archive)) return 1;"
                    "FILE *file = fopen(#f, \"wb\");"
                    "fwrite(bytes, 1, yc_archive_size(&archive), file); fclose(file);"));
    write("after.c",
          programOf(&Change::after,
                    "int result = 0; prepare(fread(bytes, 1, 999, fopen(#f, \"rb\")));"
                    "if (!yc_load(f, &frame, &archive)) puts(yc_archive_error(&archive));"
                    "else { while (yc_resume(f, &frame)) {} yc_result(f, &frame, &result);"
                    "printf(\"'%s' returns %d\\n\", #f, result); }"));
    build("before", "--saves=before.json");
    build("after");
    const std::string outcomes = sh("./before && ./after");
    const std::string forecasts =
        failureOf("yieldc after.c -o /dev/null --old-saves=before.json -- -ferror-limit=0");
    for (const Change &change : changes) {
        const std::string name = "'case_" + change.name + "'";
        EXPECT_THAT(linesWith(outcomes, name), HasSubstr(change.outcome)) << name;
        EXPECT_THAT(linesWith(forecasts, name), HasSubstr(change.forecast)) << name;
        EXPECT_EQ(linesWith(forecasts, name).empty(), change.forecast.empty()) << name;
    }
    EXPECT_EQ(run("yieldc before.c -o /dev/null --old-saves=before.json").err, "");
    write("other.json", "[1]");
    EXPECT_THAT(failureOf("yieldc before.c --old-saves=other.json"),
                HasSubstr("not one that --saves wrote"));
    EXPECT_THAT(failureOf("yieldc before.c --old-saves=none.json"),
                HasSubstr("cannot read 'none.json'"));
}

} // namespace
} // namespace yieldc::test
