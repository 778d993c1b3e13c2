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
