// Breaks the rewriter's rules on purpose, and sees that the audit names each fault.
#include "lowering.h"

namespace yieldc::test {
namespace {

const std::string declarations = R"(#include <yieldc.h>
struct Lock { Lock(int); ~Lock(); int id() const; };
struct Text { Text(const char *); ~Text(); };
struct Pair { int first, second; };
int use(int), first(), second(), sum(int, int), show(const Text &), greet(const Text & = "hi");
int total;
YC_COROUTINE static int wait(int value = 0) { yc_yield(); return value; }
)";

struct Fault {
    std::string body;
    std::string edit; // of the rewritten body, for --miswrite
    std::string cause;
    std::string head = "YC_COROUTINE void run()";
    std::string after{};
};

const std::string templateHead = "template <class T> YC_COROUTINE void run(T)";
const std::string instantiation = "yc_frame(run<int>) frame(1);";

class Audit : public Sandbox {
protected:
    // Each body must be stackless as it is, and fall back for the cause once it is broken.
    void expectCauses(const std::vector<Fault> &faults, int statusOnceBroken = 0) const {
        std::string program = declarations;
        std::string options;
        for (size_t i = 0; i < faults.size(); i++) {
            program += "namespace n" + std::to_string(i) + " { " + faults[i].head + " { " +
                       faults[i].body + " } " + faults[i].after + " }\n";
            options += " --miswrite " + shellQuoted(faults[i].edit);
        }
        write("in.cpp", program);
        const Outcome sound = run("yieldc in.cpp -o out.cpp -- -std=c++17");
        EXPECT_EQ(sound.err, "");
        const Outcome broken = run("yieldc in.cpp -o out.cpp" + options + " -- -std=c++17");
        EXPECT_EQ(broken.status, statusOnceBroken) << broken.err;
        const auto firstLine = std::ranges::count(declarations, '\n') + 1;
        for (size_t i = 0; i < faults.size(); i++)
            EXPECT_THAT(broken.err, ::testing::ContainsRegex(
                                        "in.cpp:" + std::to_string(firstLine + i) +
                                        ":[^\n]*would be lowered wrongly: " + faults[i].cause))
                << faults[i].edit;
    }
};

TEST_F(Audit, WhatIsEvaluatedAndInWhichOrder) {
    expectCauses({
        {"Pair p{use(1), wait()};", "{use(1)} => {use(1) + use(1)}", "'use.1.' would run twice"},
        {"use(2), wait();", "use(2); => ;", "'use.2.' would never run"},
        {"use(4), wait(4), use(5);", "use(4); ... use(5); => ... use(4); use(5);",
         "'use.4.' would run after 'wait.4.'"},
        {"total = 6, use(7), wait();", "total = 6; use(7); => use(7); total = 6;",
         "'total = 6' would run after 'use.7.'"},
        {"sum(sizeof(use(8)), 0), wait();", "sum(sizeof(use(8)), => use(8); sum(sizeof(int),",
         "'use.8.' is never evaluated"},
        {"if (total > 9 && wait(9)) use(0);", "total > 9 ... if (*yc_test) => total > 9 ...",
         "'wait.9.' would run whatever 'total > 9' is"},
        {"use(T(10)), wait();", "use(T(10)); => use(T(10)); use(T(10));",
         "'use.T.10..' would run twice", templateHead, instantiation},
    });
}

TEST_F(Audit, TheLivesOfTemporaries) {
    expectCauses({
        {"Lock(1), wait();", "YC_BUILD(yc_value){Lock(1) => ignore(yc_value){Lock(1)",
         "a temporary 'Lock' would die too early"},
        {"Lock(2), wait();", "{Lock(2)}; => {Lock(2)}; yc_value.reset();",
         "a temporary 'Lock' would die too early"},
        {"int n = (Lock(3), wait()); yc_yield(); use(n);",
         "{Lock(3)}; ... yc_value.reset(); => {Lock(3)}; ...",
         "a temporary 'Lock' would die too late"},
        {"show(\"four\"), wait();",
         "YC_BUILD(yc_value){\"four\"}; ... show( => ... show(\"four\" +",
         "a temporary 'Text' would die too early"},
        {"use(5), greet(), wait();", "use(5); ... yc_argument.take() => use(5); ...",
         "a temporary in a default argument of 'greet..' would die too early"},
        {"const Lock &lock = Lock(6); wait(); lock.id();",
         "{Lock(6)}; => {Lock(6)}; yc_value.reset();", "a temporary 'Lock' would die too early"},
        {"Lock(7), Text(\"\"), wait();",
         "YC_BUILD(yc_value){Lock(7)}; ... yc_call::start => YC_BUILD(yc_value){Lock(7)}; ... "
         "YC_BUILD(yc_value){}; yc_call::start",
         "a temporary 'Text' would die before a later one"},
        {"Lock(T(8)), wait();", "{Lock(T(8))}; => {Lock(T(8)).id()}; yc_value.reset();",
         "a temporary 'Lock' would die too early", templateHead, instantiation},
    });
}

TEST_F(Audit, TheLivesOfLocals) {
    expectCauses({
        {"int a = first(); wait(); use(a);", "(a, scalar => (a, transient",
         "'a' would be lost at a suspension"},
        {"int b = first(); for (;;) { use(b); wait(); }", "(b, scalar => (b, transient",
         "'b' would be lost at a suspension"},
        {"int c = first(); sum(c, wait());", "(c, scalar => (c, transient",
         "'c' would be lost at a suspension"},
        {"int d = first(); yc_defer(use(d)); wait();", "(d, scalar => (d, transient",
         "'d' would be lost at a suspension"},
        {"int e = 0, *p = &e; wait(); use(*p);", "(e, in_frame => (e, scalar",
         "'e' would move, though its address is kept"},
        {"Lock f(1); wait();", "(f, in_frame => (f, scratch", "'f' would be lost at a suspension"},
        {"Lock g(first()); wait(); use(0);",
         "g, in_frame ... ; => g, in_frame ... ; yc_slot_g.reset();", "'g' would die too early"},
        {"{ Lock h(1); wait(); use(21); } use(22);",
         "use(21); ... use(22); => use(21); use(22); ...", "'h' would die too late"},
        {"T i = first(); try { wait(); second(); } catch (...) { use(i); }",
         "yc_at_yc_slot_i = yc::impl::scalar => yc_at_yc_slot_i = yc::impl::transient",
         "'i' would be lost at a suspension", templateHead, instantiation},
    });
}

TEST_F(Audit, TheArmsOfARace) {
    expectCauses(
        {
            {"use(1), yc_race(wait(use(2)), wait());",
             "use(1); ... if ((*yc_arms).starts(0)) => use(1); ...",
             "'wait.use.2..' would start again at each turn"},
            {"yc_race(total = wait(3), wait());",
             "total = yc_returned.take(); } => } total = yc_returned.take();",
             "'total = wait.3.' would assign before it has finished"},
            {"yc_all(wait(4), wait(), wait());", "{ yc_awaiter_3.reset(); => {",
             "'wait..' would go on after it has lost"},
            {"yc_race(wait(Lock(5).id()), wait());", "{Lock(5)}; => {Lock(5)}; yc_value.reset();",
             "a temporary 'Lock' would die too early"},
            {"int j = first(); yc_race(wait(), wait(j));", "(j, scalar => (j, transient",
             "'j' would be lost at a suspension"},
        },
        /*statusOnceBroken=*/1); // a race can't run as written
}

TEST_F(Audit, AHeaderThatClangHasNoGraphFor) {
    write("in.hpp", declarations + "template <class T> YC_COROUTINE void run(T &all) {"
                                   " for (auto &each : all) { use(each); total = 1, wait(); } }");
    EXPECT_EQ(run("yieldc in.hpp -o out.hpp").err, "");
    EXPECT_THAT(run("yieldc in.hpp -o out.hpp --miswrite 'total=1=>total=1,total=1'").err,
                HasSubstr("would run twice"));
}

} // namespace
} // namespace yieldc::test
