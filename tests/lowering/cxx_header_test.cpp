// A C++ header is lowered before its instantiations are known. What they would change is an error.
#include "program.h"

namespace yieldc::test {
namespace {

class CxxHeader : public Program {
protected:
    [[nodiscard]] Outcome lowerBoth(const std::string &header, const std::string &source) const {
        write("in.hpp", "#include <yieldc.hpp>\n" + header);
        write("in.cpp", "#include \"out.hpp\"\n" + source);
        sh("yieldc in.hpp -o out.hpp");
        return run("yieldc in.cpp -o out.cpp");
    }

    void expectError(const std::string &header, const std::string &source,
                     const std::string &message) const {
        const Outcome outcome = lowerBoth(header, source);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, ::testing::ContainsRegex("in\\..pp:[0-9]+:.*error: .*" + message));
    }
};

TEST_F(CxxHeader, RefusesACoroutineThatItsTemplateDidNotKnow) {
    expectError("template <class T> YC_COROUTINE void all(T &task) { task.run(); }",
                "struct Task { YC_COROUTINE void run() { yc_yield(); } };\n"
                "YC_COROUTINE void start(Task &task) { all(task); }",
                "this call of it was not lowered");
}

TEST_F(CxxHeader, RefusesToDropAGeneratorThatItsTemplateDidNotKnow) {
    expectError("template <class T> yc::generator<int> all(T &list) {\n"
                "    list.items(); yc_yield(0); return {}; }",
                "struct List { yc::generator<int> items() { yc_yield(1); return {}; } };\n"
                "yc::generator<int> start(List &list) { return all(list); }",
                "use yc_yield_from");
}

TEST_F(CxxHeader, RefusesAnOverloadThatItsTemplateWouldMiss) {
    expectError("template <class T> YC_COROUTINE void emit(const T &) { yc_yield(); }\n"
                "template <class T> YC_COROUTINE void all(T value) { emit(value); }",
                "namespace my { struct Point {}; YC_COROUTINE void emit(const Point &) {} }",
                "would miss this overload");
}

TEST_F(CxxHeader, ExplainsWhyItsTemplateCannotBeDeclaredAgain) {
    const std::string header = "template <class T> YC_COROUTINE void one(T) { yc_yield(); }\n"
                               "template <class Base> struct Derived : Base {\n"
                               "    YC_COROUTINE void run() { yc_yield(); } };";
    for (const char *source :
         {"template <> YC_COROUTINE void one<int>(int) {}", "template void one<int>(int);",
          "struct B {}; template <> YC_COROUTINE void Derived<B>::run() {}"})
        expectError(header, source, "do this in the header");
    expectError(header, "struct B { YC_COROUTINE virtual void run() = 0; }; Derived<B> object;",
                "write 'override'");
}

const std::string object = "struct Object { Object(int); ~Object(); int get(int = 0) const; };\n";

TEST_F(CxxHeader, RefusesATemporaryThatOnlyAConversionMakes) {
    expectError(object +
                    "int look(const Object &);\n"
                    "template <class T> YC_GENERATOR(int) void all(T n) { yc_yield(look(n)); }",
                "yc_frame(all<int>) frame;", "has a temporary 'Object'");
}

TEST_F(CxxHeader, RefusesTheTemporariesOfAPackOrADefaultArgument) {
    const std::string header = object + "template <class T, class... A> YC_GENERATOR(int) void "
                                        "all(T &to, A... a) { yc_yield(to.look(a...)); }";
    expectError(header,
                "struct To { int look(const Object &); };\n"
                "yc_frame((all<To, int>)) frame;",
                "has a temporary 'Object'");
    expectError(header,
                "struct To { int look(const Object & = 1); };\n"
                "yc_frame(all<To>) frame;",
                "has a temporary 'Object'");
}

TEST_F(CxxHeader, AcceptsTheTemporariesThatAContainerCopies) {
    const Outcome outcome = lowerBoth(
        "#include <vector>\ntemplate <class T> YC_GENERATOR(std::vector<T>) void all() {\n"
        "    yc_yield(std::vector<T>{1, 2}); }",
        "yc_frame(all<int>) frame;");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST_F(CxxHeader, RefusesAnOverloadedLogicalOperator) {
    expectError(
        "template <class T> YC_COROUTINE void all(T a) { (void)(a && (yc_yield(), true)); }",
        "struct Lazy { explicit operator bool(); bool operator&&(bool); };\n"
        "yc_frame(all<Lazy>) frame;",
        "has an overloaded");
}

TEST_F(CxxHeader, RefusesASpecialisationOfAnAggregateThatItBuilds) {
    expectError("template <class T> struct Two { T a, b; };\n"
                "template <class T> YC_COROUTINE void all() { Two<T> two{1, (yc_yield(), 2)}; }",
                "template <> struct Two<int> { int b, a; };\nyc_frame(all<int>) frame;",
                "has a specialisation");
}

TEST_F(CxxHeader, RefusesATemporaryThatAnUnknownAggregateExtends) {
    expectError(object + "template <class T> YC_COROUTINE void all() { T held{1}; yc_yield(); }",
                "struct Holder { const Object &object; };\nyc_frame(all<Holder>) frame;",
                "a variable keeps alive");
}

TEST_F(CxxHeader, RefusesAnElementThatWouldBeConvertedLate) {
    expectError(object + "template <class T> YC_COROUTINE void all(int n) {\n"
                         "    T two{n + 1, (yc_yield(), n + 2)}; }",
                "struct Two { Object a; int b; };\nyc_frame(all<Two>) frame;",
                "copied or converted before a later one");
}

TEST_F(CxxHeader, RefusesAnElementThatWouldBeBuiltOrReadLate) {
    const std::string header =
        "extern int now;\nstruct Stamp { Stamp(); };\n"
        "template <class T> YC_COROUTINE void all() { T two{FIRST, (yc_yield(), 2)}; }";
    expectError("#define FIRST {}\n" + header,
                "struct Two { Two(Stamp, int); };\nyc_frame(all<Two>) frame;",
                "copied or converted before a later one");
    expectError("#define FIRST {now}\n" + header,
                "struct Two { int a[1], b; };\nyc_frame(all<Two>) frame;",
                "copied or converted before a later one");
}

TEST_F(CxxHeader, RefusesAnOperandThatWouldBeCopiedLate) {
    expectError(
        "template <class T> YC_COROUTINE void all(T &to) { to.row[(yc_yield(), 0)] = to.n; }",
        "struct Cell { void operator=(int); };\nstruct To { Cell row[1]; int n; };\n"
        "yc_frame(all<To>) frame;",
        "copied or converted before the other suspends");
}

TEST_F(CxxHeader, RefusesAProxyThatWouldBeReadLate) {
    const std::string header =
        "template <class T> YC_COROUTINE int all(T &row) { return row[0] << (yc_yield(), 1); }";
    expectError(header,
                "struct Bit { int *word; operator int() const; };\n"
                "struct Row { Bit operator[](int); };\nyc_frame(all<Row>) frame;",
                "copied or converted before the other suspends");
    EXPECT_THAT(failureOf("g++ -c -I\"$SOURCE/runtime/include\" in.cpp"),
                ::testing::HasSubstr("yieldc has to check"));
    EXPECT_EQ(lowerBoth(header, "struct Log { int operator<<(int); operator bool() const; };\n"
                                "struct Row { Log operator[](int); };\nyc_frame(all<Row>) frame;")
                  .status,
              0);
}

TEST_F(CxxHeader, RefusesAnElementOfANewArrayThatWouldBeConvertedLate) {
    expectError(object + "template <class T> YC_COROUTINE void all(int n) {\n"
                         "    delete[] new T[n]{n, (yc_yield(), 2)}; }",
                "struct Cell { Cell(int = 0); ~Cell(); };\nyc_frame(all<Cell>) frame;",
                "copied or converted before a later one");
}

TEST_F(CxxHeader, AFileThatIsNotLoweredDoesNotBuildIfAnOperandMayBeTakenLate) {
    write("in.hpp",
          "#include <yieldc.hpp>\nextern int now;\n"
          "template <class T> YC_COROUTINE void shifts(T &to) { to << (yc_yield(), 1); }\n"
          "template <class T> YC_COROUTINE void makes() { T two(now, (yc_yield(), 1)); }");
    sh("yieldc in.hpp -o out.hpp -- -std=c++20");
    const auto compile = [&](const std::string &source) {
        write("in.cpp", "#include \"out.hpp\"\n" + source);
        return run("g++ -std=c++20 -c -I\"$SOURCE/runtime/include\" in.cpp");
    };
    const std::string drives = "\nvoid go(Own &own) { yc_frame(shifts<Own>) a(own); a.resume(); }";
    const std::string makes = "\nvoid go() { yc_frame(makes<Own>) b; b.init(); b.resume(); }";
    EXPECT_EQ(
        compile("struct Own { Own(int, int); };\nvoid operator<<(Own &, int);" + drives + makes)
            .err,
        "");
    for (const std::string &source : {"struct Own {};\nvoid operator<<(Own, int);" + drives,
                                      "struct Own { int a, b; };" + makes})
        EXPECT_THAT(compile(source).err, ::testing::ContainsRegex("yieldc has to check"));
}

TEST_F(CxxHeader, SaysWhatToDoWithACastThatCxx14CannotKeep) {
    write("in.hpp", "#include <yieldc.hpp>\n"
                    "template <class T> YC_GENERATOR(int) void all() { yc_yield(T(1).get()); }");
    write("in.cpp",
          "#include \"out.hpp\"\nstruct Lock { Lock(int); Lock(Lock &&) = delete; int get(); };\n"
          "yc_frame(all<Lock>) frame;");
    sh("yieldc in.hpp -o out.hpp -- -std=c++14");
    EXPECT_THAT(failureOf("yieldc in.cpp -o out.cpp -- -std=c++14"),
                ::testing::HasSubstr("write T{a}"));
}

TEST_F(CxxHeader, KeepsTheCopyOfAMemberThatAReferenceBindsTo) {
    write("in.hpp", "#include <yieldc.hpp>\n"
                    "template <class T> YC_GENERATOR(int) void all(const T &from) {\n"
                    "    const auto &kept = from.n; yc_yield(0); yc_yield(kept); }");
    sh("yieldc in.hpp -o out.hpp");
    write("in.cpp", R"(#include "out.hpp"
        #include <cstdio>
        struct Plain { int n; };
        struct Bits { int n : 3; };
        struct [[gnu::packed]] Packed { char c; int n; };
        template <class T> int kept(T from) {
            yc_frame(all<T>) frame(from);
            int value = 0;
            frame.next(&value);
            from.n = 2;
            frame.next(&value);
            return value;
        }
        int main() { std::printf("%d %d %d", kept(Plain{1}), kept(Bits{1}), kept(Packed{0, 1})); })");
    EXPECT_EQ(sh("g++ -fsanitize=address -I\"$SOURCE/runtime/include\" in.cpp && ./a.out"),
              "2 1 1");
}

TEST_F(CxxHeader, RefusesAStaticPointerThatWouldBeReadAfterItsArguments) {
    const std::string header = "YC_COROUTINE inline int pause() { yc_yield(); return 1; }\n"
                               "template <class T> YC_COROUTINE void all() { T::use(pause()); }";
    expectError(header, "struct To { static void (*use)(int); };\nyc_frame(all<To>) frame;",
                "a function pointer, which must be read");
    EXPECT_EQ(
        lowerBoth(header, "struct To { static void use(int); };\nyc_frame(all<To>) frame;").status,
        0);
}

TEST_F(CxxHeader, LetsNoUnloweredFileReadAStaticPointerAfterItsArguments) {
    write("in.hpp", R"(#include <yieldc.h>
        YC_COROUTINE inline int pause() { yc_yield(); return 1; }
        template <class T> YC_COROUTINE void all() { T::use(pause()); }
        template <class T> struct Holder { YC_COROUTINE void all() { T::In::use(pause()); } };)");
    sh("yieldc in.hpp -o out.hpp -- -std=c++17");
    const auto compile = [&](const std::string &source) {
        write("in.cpp", "#include \"out.hpp\"\n" + source);
        return run("g++ -std=c++17 -Wall -Wextra -c -I\"$SOURCE/runtime/include\" in.cpp");
    };
    EXPECT_EQ(compile(R"(struct Overloaded { static void use(int), use(char); };
                         struct Fixed { static void real(int); static constexpr auto use = real; };
                         struct Outer { using In = Overloaded; };
                         yc_frame(all<Overloaded>) a;
                         yc_frame(all<Fixed>) b;
                         yc_frame(Holder<Outer>::all) c;)")
                  .err,
              "");
    for (const std::string frame : {"all<To>", "Holder<To>::all"})
        EXPECT_THAT(compile("struct To { using In = To; static void (*use)(int); };\nyc_frame(" +
                            frame + ") frame;")
                        .err,
                    ::testing::HasSubstr("yieldc has to check"));
}

TEST_F(CxxHeader, RefusesAnObjectThatCancellingAStackWouldAbandon) {
    expectError(object + "template <class T> YC_STACKFUL YC_COROUTINE void all(T &to) {\n"
                         "    to.look(1) + ({ yc_yield(); 2; }); }",
                "struct To { int look(const Object &); };\nyc_frame(all<To>) frame;",
                "cancelling would abandon");
}

TEST_F(CxxHeader, ShowsTheOriginalLineEvenOfASystemHeader) {
    write("lib/in.hpp", "#include <yieldc.hpp>\n" + object +
                            "template <class T> YC_GENERATOR(int) void all(T &to) {\n"
                            "    yc_yield(to.look(1));\n}");
    write("in.cpp", "#include <out.hpp>\nstruct To { int look(const Object &); };\n"
                    "yc_frame(all<To>) frame;");
    sh("yieldc lib/in.hpp -o lib/out.hpp");
    EXPECT_THAT(failureOf("yieldc in.cpp -o out.cpp -- -isystem lib"),
                ::testing::ContainsRegex(
                    "in.hpp:4:5: error: .*\n +4 \\| +yc_yield\\(to.look\\(1\\)\\);\n"));
}

TEST_F(CxxHeader, AFileThatIsNotLoweredBuildsOnlyWhereTheCompilerProvesItSafe) {
    const std::string header = "template <class T> yc::generator<T> sums(T a) {\n"
                               "    yc_yield(a + a); return {}; }";
    const auto program = [](const std::string &value) {
        return "#include <cstdio>\nstruct Own { int n; Own operator+(Own o) { return {n + o.n}; }\n"
               "    operator int() { return n; } };\n"
               "int main() { for (int n : sums(" +
               value + ")) std::printf(\"%d\", n); }";
    };
    ASSERT_EQ(lowerBoth(header, program("2")).status, 0);
    EXPECT_EQ(outputWith("g++", "in.cpp"), "4");
    ASSERT_EQ(lowerBoth(header, program("Own{3}")).status, 0);
    EXPECT_EQ(outputWith("g++", "out.cpp"), "6");
    for (const std::string compiler : {"g++", "clang++-19"})
        EXPECT_THAT(failureOf(compile(compiler, "in.cpp")),
                    ::testing::ContainsRegex("through yieldc|needs_yieldc"));
}

TEST_F(CxxHeader, LoopsOverTheUsersOverloadAndKeepsCapturesAndTemporaries) {
    const Outcome outcome = lowerBoth(R"(
template <class T> yc::generator<int> parts(const T &) { yc_yield(1); return {}; }
template <class Make> yc::generator<int> all(Make make) {
    int count = 0;
    auto next = [&] { return ++count; };
    for (int part : parts(make())) yc_yield(part + next());
    return {};
})",
                                      R"(#include <cstdio>
namespace my {
struct Pair { int value = 20; ~Pair() { std::printf("end"); } };
yc::generator<int> parts(const Pair &pair) { yc_yield(pair.value); yc_yield(pair.value); return {}; }
}
int main() { for (int each : all([] { return my::Pair(); })) std::printf("%d ", each); }
)");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(outputWith("clang++-19 -fsanitize=address", "out.cpp"), "21 22 end");
}

} // namespace
} // namespace yieldc::test
