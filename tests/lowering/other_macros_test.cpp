// Output that is compiled with other macros than it was lowered with is right, or does not compile.
#include "program.h"

namespace yieldc::test {
namespace {

using ::testing::ContainsRegex;

const std::string debug = " -DTRACE -DLEVEL=1";
const std::string release = " -DNDEBUG -DLEVEL=0";

class OtherMacros : public Program {
protected:
    void lowerEitherWay(const std::string &extension, const std::string &options) const {
        sh("cp \"$SOURCE/tests/lowering/other_macros/either_way.c\" in" + extension +
           "\nyieldc in" + extension + " -o out" + extension + " " + options + includes);
    }
};

TEST_F(OtherMacros, OneFileServesDebugAndRelease) {
    for (const std::string &lowered : {debug, release}) {
        lowerEitherWay(".c", "--engine=stackless --" + lowered);
        for (const std::string &compiled : {debug, release})
            for (const std::string compiler : {"gcc -O2 -std=c99 -pedantic", "clang-19", "tcc"})
                EXPECT_EQ(outputWith(compiler + compiled), "passed\n") << lowered << compiled;
    }
}

TEST_F(OtherMacros, SoItDoesOnAStackAndWithoutLines) {
    for (const std::string options : {"--engine=stackful --", "--no-line --"}) {
        lowerEitherWay(".c", options + release);
        EXPECT_EQ(outputWith("gcc" + debug), "passed\n") << options;
    }
}

TEST_F(OtherMacros, SoItDoesInCxx) {
    lowerEitherWay(".cpp", "--engine=stackless --" + release);
    EXPECT_EQ(outputWith("g++" + debug, "out.cpp"), "passed\n");
    lowerEitherWay(".cpp", "--engine=stackless --" + debug);
    EXPECT_EQ(outputWith("clang++-19" + release, "out.cpp"), "passed\n");
}

TEST_F(OtherMacros, AFailedAssertionShowsItsOwnWords) {
    lower("#include <assert.h>\n" + prologue + R"(YC_GENERATOR(int) static void numbers(void) {
    int row[2] = {1, 2};
    yc_yield(row[0]);
    assert(row[1] == 3);
})" + printNumbers,
          "-- -DNDEBUG");
    sh(compile("gcc", "out.c"));
    EXPECT_THAT(failureOf("./program"), HasSubstr("in.c:7: numbers: Assertion `row[1] == 3'"));
}

TEST_F(OtherMacros, WhatIsLostByCuttingAMacroDrawsAWarning) {
    write("in.c", prologue + R"c(#define PACKED_STEP() _Pragma("pack(1)") yc_yield()
#define QUIET_STEP() _Pragma("GCC diagnostic ignored \"-Wshadow\"") yc_yield()
#if __GNUC__ >= 5
#define DELAY 1
#else
#define DELAY 2
#endif
#define PAUSE() yc_yield(DELAY)
YC_GENERATOR(int) void steps(void) {
    QUIET_STEP();
    PACKED_STEP();
    PAUSE();
})c");
    const Outcome outcome = run("yieldc in.c -o out.c");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, Not(HasSubstr("in.c:12:")));
    EXPECT_THAT(outcome.err, ContainsRegex("in.c:13:5: warning: [^\n]*loses its _Pragma"));
    EXPECT_THAT(outcome.err, ContainsRegex("in.c:14:5: warning: 'DELAY'[^\n]*as Clang defines it"));
}

TEST_F(OtherMacros, WhatGccDefinesAlikeIsCutWithoutAWarning) {
    write("in.c", prologue + R"(#if defined(__GNUC__) && __GNUC__ >= 3
#define BOTH(a, b) __extension__({ (a) && (b); })
#else
#define BOTH(a, b) ((a) && (b))
#endif
#ifdef __clang__
#define QUIET(x) _Pragma("clang diagnostic push") x _Pragma("clang diagnostic pop")
#define unlikely(x) __builtin_expect(!!(x), 0)
#else
#define QUIET(x) x
#define unlikely(x) (x)
#endif
YC_GENERATOR(int) static int next(void) { yc_yield(1); return 0; }
YC_GENERATOR(int) static void numbers(void) {
    int id = next();
    QUIET(printf("%d ", id);)
    if (unlikely(next() || BOTH(next(), id)))
        yc_yield(2);
})" + printNumbers);
    EXPECT_EQ(sh("yieldc in.c -o out.c 2>&1"), "");
    EXPECT_EQ(outputWith("gcc"), "1 0 1 1 ");
}

TEST_F(OtherMacros, TheLibraryMayMakeAMacroOfANameThatAnotherPlatformDefines) {
    lower(prologue + R"(#ifdef _MSC_VER
#define snprintf _snprintf
#endif
YC_GENERATOR(int) static int next(void) { yc_yield(1); return 123; }
YC_GENERATOR(int) static void numbers(void) {
    char text[8];
    yc_yield(snprintf(text, sizeof text, "%d", next()));
})" + printNumbers);
    EXPECT_EQ(outputWith("clang-19 -O1 -D_FORTIFY_SOURCE=2"), "1 3 ");
}

TEST_F(OtherMacros, ACompilerThatTakesAThirdBranchIsRightOrRefused) {
    const std::string body = R"(#endif
YC_GENERATOR(int) static void numbers(void) {
    volatile int source = 42;
    int id = source;
    yc_yield(1);
    HOOK(id);
    yc_yield(2);
})" + printNumbers;
    const std::string forGcc = prologue + "#ifdef __GNUC__\n#define HOOK(x) (void)(x)\n#else\n";
    lower(forGcc + "#define HOOK(x) printf(\"%d \", x)\n" + body);
    EXPECT_EQ(outputWith("tcc"), "1 42 2 ");
    lower(forGcc + "#define HOOK(x) return\n" + body);
    EXPECT_EQ(outputWith("gcc"), "1 2 ");
    EXPECT_THAT(failureOf(compile("tcc", "out.c")), HasSubstr("another 'HOOK'"));
}

TEST_F(OtherMacros, AHeaderRefusesAnotherLayout) {
    write("row.h", "#ifndef WIDTH\n#define WIDTH 2\n#endif\ntypedef int row[WIDTH];\n");
    write("user.c", prologue + "#include \"out.h\"" + printNumbers);
    const std::string body = " = {7};\n yc_yield(1);\n yc_yield(held[0]);\n}\n";
    const std::string head =
        prologue + "#include \"row.h\"\nYC_GENERATOR(int) void numbers(void) {";
    lower(head + "row held" + body, "--header out.h");
    EXPECT_EQ(outputWith("gcc", "out.c user.c"), "1 7 ");
    for (const std::string file : {" user.c", " out.c", " -xc++ user.c"})
        EXPECT_THAT(failureOf("gcc -fsyntax-only -DWIDTH=3" + includes + file),
                    HasSubstr("these_macros_change_the_frame_of_numbers"));

    // Here the header has the number, and the source still has the macro.
    lower(head + "int held[WIDTH]" + body, "--header out.h");
    EXPECT_THAT(failureOf("gcc -fsyntax-only -DWIDTH=3 out.c" + includes),
                HasSubstr("another 'WIDTH'"));
}

// Both arrays lie in the padding before the long, whichever length they have.
TEST_F(OtherMacros, AHeaderRefusesAnotherLayoutOfTheSameSize) {
    write("row.h", "typedef struct { char cells[WIDTH]; } row;\n");
    lower(prologue + R"(#include "row.h"
void use(void *);
YC_COROUTINE void f(row a, row b, long size) { use(&a); use(&b); use(&size); yc_yield(); })",
          "--header out.h -- -DWIDTH=2");
    write("user.c", "#include \"out.h\"\n_Static_assert(sizeof(yc_frame(f)) == 16, \"resized\");");
    sh("gcc -fsyntax-only -DWIDTH=2 user.c" + includes);
    const std::string errors = failureOf("gcc -fsyntax-only -DWIDTH=3 user.c" + includes);
    EXPECT_THAT(errors, HasSubstr("these_macros_change_the_frame_of_f"));
    EXPECT_THAT(errors, Not(HasSubstr("resized")));
}

// A program that no one plan fits under both sets of flags.
struct Mismatch {
    std::string name;
    std::string declarations;
    std::string body;
    std::string culprit;
    std::string lowered = "";
    std::string compiled = "-DOTHER";
    bool isCOnly = false;
};

std::ostream &operator<<(std::ostream &out, const Mismatch &mismatch) {
    return out << mismatch.name;
}

std::string either(const std::string &other, const std::string &usual) {
    return "#ifdef OTHER\n" + other + "\n#else\n" + usual + "\n#endif\n";
}

const std::string realOrNot = either("typedef double real;", "typedef int real;");

const std::vector<Mismatch> mismatches{
    {"Returns", either("#define M(x) if (x) return", "#define M(x) (void)(x)"), "M(id);", "M"},
    {"Breaks", either("#define M() break", "#define M()"), "for (;;) { M(); yc_yield(1); }", "M"},
    {"StopsJumping", either("#define M()", "#define M() break"), "for (;;) { M(); }", "M"},
    {"Declares", either("#define M() int start = id", "#define M()"), "M(); yc_yield(1);", "M"},
    {"DeclaresInAnArgument", either("#define M(x) x", "#define M(x)"), "M(int n = 0); yc_yield(1);",
     "M"},
    {"Loops", either("#define M(x) while (x--)", "#define M(x) if (x)"), "M(id) yc_yield(1);", "M"},
    {"Suspends", either("#define M() yc_yield(1)", "#define M() (void)0"), "M();", "M"},
    {"StopsSuspending", either("#define M() (void)0", "#define M() yc_yield(1)"), "M();", "M"},
    {"HasNoSemicolon", either("#define M(x) use(x);", "#define M(x)"), "M(id) yc_yield(1);", "M"},
    {"AssertsOnACall", "#include <assert.h>\n", "assert(next());", "assert", "-DNDEBUG", ""},
    {"DropsACall", "#include <assert.h>\n", "assert(next());", "assert", "", "-DNDEBUG"},
    {"FunctionBecomesAMacro", either("#define use(x) (void)0", ""), "use(next());", "use"},
    {"MacroBecomesAFunction", either("", "#define use(x) (void)0"), "use(next());", "use"},
    {"RepeatsAnArgument", either("#define M(x) use(x + x)", "#define M(x) use(x)"), "M(next());",
     "M"},
    {"MaySkipAnArgument", either("#define M(x) use(id && x)", "#define M(x) use(x)"), "M(next());",
     "M"},
    {"PutsAnArgumentLast", either("#define M(x) (use(0), use(x))", "#define M(x) use(x)"),
     "M(next());", "M"},
    {"AliasBecomesAMacro", either("#define M(x) (void)0", "#define M use"), "M(next());", "M"},
    {"ComesFromTheCommandLine", "", "M(1);", "M", "'-DM(x)=use(x)'", "'-DM(x)=use(x + id)'"},
    {"IsOverridden", "#ifndef M\n#define M(x) use(x)\n#endif\n", "M(1);", "M", "",
     "'-DM(x)=return'"},
    {"ExpandedANumber", "#define M() yc_yield(STEP)\n", "M();", "STEP", "-DSTEP=1", "-DSTEP=2"},
    {"ExpandedAHeadersNumber", "#include <step.h>\n#define M() yc_yield(STEP)\n", "M();", "STEP",
     "-Ione", "-Itwo"},
    {"ExpandedALibrarysNumber", "#include <step.h>\n#define M() yc_yield(STEP)\n", "M();", "STEP",
     "-isystem one", "-isystem two"},
    {"GivesALength", "", "char name[] = NAME; yc_yield(1); use(name[0]);", "NAME", "'-DNAME=\"a\"'",
     "'-DNAME=\"abc\"'"},
    {"GivesALengthByAnEnum", either("enum { last = 5 };", "enum { last = 1 };"),
     "int row[] = {[last] = 1}; yc_yield(1); use(row[0]);", "last", "", "-DOTHER",
     /*isCOnly=*/true},
    {"GivesATemporaryItsType", realOrNot + "real half;\n", "half = (id ? half : next()) + next();",
     "real"},
    {"WidensAConstant", "", "use((id ? BIG : next()) > 0);", "BIG", "-DBIG=1", "-DBIG=5000000000"},
    {"DecidesAGeneric", realOrNot, "use(_Generic((real)0, int: 0, default: id));", "real", "",
     "-DOTHER", /*isCOnly=*/true},
    {"GivesAParameterItsType", "YC_COROUTINE void takes(REAL x) { yc_yield(); use((int)x); }\n", "",
     "REAL", "-DREAL=float", "-DREAL=double", /*isCOnly=*/true},
    {"ChoosesABranch", "", "\n#ifdef OTHER\nuse(id);\n#endif\n", "OTHER"},
};

class Mismatches : public Program, public ::testing::WithParamInterface<Mismatch> {
protected:
    void SetUp() override {
        sh("mkdir one two\necho '#define STEP 1' >one/step.h\necho '#define STEP 2' >two/step.h");
    }

    void expectRefusal(const std::string &extension, const std::vector<std::string> &compilers) {
        const Mismatch &mismatch = GetParam();
        write("in" + extension, "#include <yieldc.h>\nvoid use(int);\n"
                                "YC_GENERATOR(int) int next(void) { yc_yield(0); return 1; }\n" +
                                    mismatch.declarations +
                                    "YC_GENERATOR(int) void numbers(int id) {\n yc_yield(id);\n" +
                                    mismatch.body + "\n}\n");
        sh("yieldc in" + extension + " -o out" + extension + " --engine=stackless -- " +
           mismatch.lowered);
        for (const std::string &compiler : compilers) {
            const std::string command = compiler + includes + " out" + extension + " ";
            sh(command + "-Wall -Werror " + mismatch.lowered);
            EXPECT_THAT(failureOf(command + mismatch.compiled),
                        ContainsRegex("another '" + mismatch.culprit + "'; lower it again|" +
                                      mismatch.culprit + "_differs_so_lower_this_file_again"));
        }
    }
};

TEST_P(Mismatches, AreRefusedInC) {
    expectRefusal(".c", {"gcc -fsyntax-only", "clang-19 -fsyntax-only", "tcc -c"});
}

class CxxMismatches : public Mismatches {};

TEST_P(CxxMismatches, AreRefused) {
    expectRefusal(".cpp", {"g++ -fsyntax-only"});
}

std::vector<Mismatch> mismatchesForCxx() {
    std::vector<Mismatch> chosen;
    std::ranges::copy_if(mismatches, std::back_inserter(chosen),
                         [](const Mismatch &each) { return !each.isCOnly; });
    return chosen;
}

INSTANTIATE_TEST_SUITE_P(OtherMacros, Mismatches, ::testing::ValuesIn(mismatches),
                         ::testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(OtherMacros, CxxMismatches, ::testing::ValuesIn(mismatchesForCxx()),
                         ::testing::PrintToStringParamName());

} // namespace
} // namespace yieldc::test
