// The planner, on summaries of a few coroutines each.
#include "plan/planner.h"
#include "plan/states.h"

#include <gmock/gmock.h>

namespace yieldc {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Planner : public testing::Test {
protected:
    // Each is defined 100 positions after the last, and needs its frame there.
    Index define(const std::string &name, const std::vector<Index> &callees = {}) {
        const Index index = declare(name, Summary::Sight::Body);
        for (const Index callee : callees)
            addCall(index, callee);
        file.defined.push_back(index);
        file.frameNeeds.push_back({index, 100 * index});
        return index;
    }
    Index declare(const std::string &name, Summary::Sight sight) {
        Summary &summary = file.coroutines.emplace_back();
        summary.name = name;
        summary.sight = sight;
        return file.coroutines.size() - 1;
    }
    void addCall(Index caller, Index callee, CallSummary::Kind kind = CallSummary::Kind::Ordinary) {
        at(caller).calls.push_back({callee, 0, kind});
    }
    Summary &at(Index index) { return file.coroutines[index]; }

    // Plans afresh, so that a test can change the summaries and look again.
    Decision decisionFor(Index index) { return plan().decisions[index]; }
    Engine engineOf(Index index) { return decisionFor(index).engine; }
    FilePlan plan() {
        diagnostics = {};
        return makePlan(file, policy, diagnostics);
    }
    [[nodiscard]] std::vector<std::string> messages() const {
        std::vector<std::string> all;
        for (const Diagnostic &diagnostic : diagnostics.all())
            if (diagnostic.severity != Diagnostic::Severity::Note)
                all.push_back(diagnostic.message);
        return all;
    }

    FileSummary file;
    EnginePolicy policy = EnginePolicy::Auto;
    Diagnostics diagnostics;
};

TEST_F(Planner, AnObstacleTakesAStackForThatCoroutineAlone) {
    const Index leaf = define("leaf");
    const Index top = define("top", {leaf});
    at(leaf).obstacle = {0, "calls alloca"};
    EXPECT_EQ(engineOf(leaf), Engine::SharedStack);
    EXPECT_EQ(engineOf(top), Engine::Stackless);
    EXPECT_TRUE(decisionFor(top).allocates);
    EXPECT_THAT(messages(), ElementsAre(HasSubstr("'leaf' runs on the stackful engine: it calls")));
    EXPECT_FALSE(diagnostics.failed());
}

TEST_F(Planner, AnAnnotationBeatsTheOption) {
    const Index f = define("f");
    at(f).obstacle = {0, "calls alloca"};
    policy = EnginePolicy::Stackless;
    plan();
    EXPECT_TRUE(diagnostics.failed());
    at(f).request = EngineRequest::Stackful;
    EXPECT_EQ(engineOf(f), Engine::SharedStack);
    EXPECT_THAT(messages(), IsEmpty());

    policy = EnginePolicy::Stackful;
    at(f).request = EngineRequest::Stackless;
    at(f).obstacle.reset();
    EXPECT_EQ(engineOf(f), Engine::Stackless);
}

TEST_F(Planner, AnEscapeInACalleeMakesTheStackPrivateUnlessTheUserVouches) {
    const Index leaf = define("leaf");
    const Index top = define("top", {leaf});
    at(leaf).escape = escapeOf({"x", 0, 7});
    at(top).request = EngineRequest::Stackful;
    EXPECT_EQ(engineOf(top), Engine::PrivateStack);
    EXPECT_THAT(decisionFor(top).reason,
                HasSubstr("it calls 'leaf', which lets the address of 'x' escape on line 7"));
    at(top).request = EngineRequest::SharedStack;
    EXPECT_EQ(engineOf(top), Engine::SharedStack);
    at(top).exchangesObjects = true;
    EXPECT_EQ(engineOf(top), Engine::PrivateStack);
}

TEST_F(Planner, ALoanMattersOnlyWhereASecondFiberStarts) {
    const Index leaf = define("leaf");
    const Index middle = define("middle", {leaf});
    const Index top = define("top", {middle});
    at(top).request = EngineRequest::Stackful;
    at(top).loan = loanOf({"x", 0, 7});
    EXPECT_EQ(engineOf(top), Engine::SharedStack);
    at(leaf).request = EngineRequest::Stackful;
    EXPECT_EQ(engineOf(top), Engine::PrivateStack);
}

class PlannerWithACallback : public Planner {
protected:
    PlannerWithACallback() {
        at(leaf).callsOrdinaryCode = true;
        file.callbacks.push_back({visit, top});
    }

    const Index visit = define("visit");
    const Index leaf = define("leaf");
    const Index middle = define("middle", {leaf});
    const Index top = define("top", {middle});
};

TEST_F(PlannerWithACallback, OnlyItsUserNeedsAStack) {
    EXPECT_EQ(engineOf(top), Engine::PrivateStack);
    for (const Index other : {visit, leaf, middle})
        EXPECT_EQ(engineOf(other), Engine::Stackless) << at(other).name;
}

TEST_F(PlannerWithACallback, SoDoesWhatItInterruptsWithACleanupPending) {
    at(middle).cleanup = 0;
    EXPECT_EQ(engineOf(middle), Engine::PrivateStack);
    EXPECT_EQ(engineOf(leaf), Engine::Stackless);
    at(leaf).callsOrdinaryCode = false;
    EXPECT_EQ(engineOf(middle), Engine::Stackless);
}

TEST_F(PlannerWithACallback, SoDoesARecursion) {
    addCall(leaf, leaf);
    EXPECT_EQ(engineOf(leaf), Engine::PrivateStack);
}

TEST_F(PlannerWithACallback, ASecondStackShieldsTheCallersAboveIt) {
    at(middle).object = at(leaf).object = 0;
    EXPECT_EQ(engineOf(leaf), Engine::PrivateStack);
    EXPECT_TRUE(decisionFor(leaf).mayBeInterrupted);
    EXPECT_EQ(engineOf(middle), Engine::Stackless);
}

TEST_F(PlannerWithACallback, TheLeafTakesTheStackForACallersObject) {
    at(middle).object = 0;
    at(middle).request = EngineRequest::Stackless;
    EXPECT_EQ(engineOf(leaf), Engine::PrivateStack);
    EXPECT_FALSE(diagnostics.failed());
}

TEST_F(PlannerWithACallback, AStoredAddressReachesOtherStacksButALambdaDoesNot) {
    const Index helper = define("helper");
    const Index other = define("other", {helper});
    at(helper).cleanup = 0;
    at(helper).callsOrdinaryCode = true;
    EXPECT_EQ(engineOf(helper), Engine::Stackless);
    at(other).request = EngineRequest::Stackful;
    EXPECT_EQ(engineOf(helper), Engine::PrivateStack);
    file.callbacks[0].isLambda = true;
    EXPECT_EQ(engineOf(helper), Engine::Stackless);
    EXPECT_EQ(engineOf(other), Engine::SharedStack);
}

TEST_F(Planner, OnlyTheCallThatClosesACycleAllocates) {
    const Index even = define("even");
    const Index odd = define("odd", {even});
    const Index top = define("top", {even});
    const Index unrelated = define("unrelated");
    addCall(even, odd);
    EXPECT_THAT(decisionFor(even).allocatedCallees, IsEmpty());
    EXPECT_THAT(decisionFor(odd).allocatedCallees, ElementsAre(even));
    EXPECT_THAT(decisionFor(top).allocatedCallees, IsEmpty());
    EXPECT_TRUE(decisionFor(top).allocates);
    EXPECT_FALSE(decisionFor(unrelated).allocates);
    EXPECT_THAT(plan().frameOrder, ElementsAre(odd, even, top, unrelated));
}

TEST_F(Planner, TheCallThatAllocatesGoesBackToWhereACycleIsEntered) {
    const Index factor = define("factor");
    const Index term = define("term", {factor});
    const Index expression = define("expression", {term});
    define("line", {expression});
    addCall(factor, expression);
    EXPECT_THAT(decisionFor(factor).allocatedCallees, ElementsAre(expression));
    EXPECT_THAT(decisionFor(term).allocatedCallees, IsEmpty());
    EXPECT_THAT(decisionFor(expression).allocatedCallees, IsEmpty());
}

TEST_F(Planner, ARestartAllocatesNothing) {
    const Index f = define("f");
    addCall(f, f, CallSummary::Kind::Restart);
    EXPECT_FALSE(decisionFor(f).allocates);
}

TEST_F(Planner, AFrameFromAHeaderIsEmbeddedAndAPrototypeIsNot) {
    const Index known = declare("known", Summary::Sight::Frame);
    const Index unknown = declare("unknown", Summary::Sight::Prototype);
    EXPECT_THAT(decisionFor(define("top", {known, unknown})).allocatedCallees,
                ElementsAre(unknown));
}

TEST_F(Planner, AFrameThatIsKnownTooLateIsAllocatedWithAWarning) {
    const Index early = define("early");
    const Index late = define("late");
    addCall(early, late);
    EXPECT_EQ(decisionFor(late).frameNeededBy, early);
    at(late).frameKnownAt = 50;
    EXPECT_THAT(decisionFor(early).allocatedCallees, ElementsAre(late));
    EXPECT_THAT(messages(), ElementsAre(HasSubstr("this call allocates")));
}

TEST_F(Planner, ACloneIsRefusedForWhatACalleeHolds) {
    const Index leaf = define("leaf");
    const Index top = define("top", {leaf});
    file.clones.push_back({top});
    plan();
    EXPECT_THAT(messages(), IsEmpty());
    at(leaf).cloneObstacle = pendingCleanupAt(0);
    plan();
    EXPECT_THAT(messages(), ElementsAre(HasSubstr("'top' can't be cloned safely: it calls 'leaf', "
                                                  "which suspends with a cleanup pending")));
}

TEST_F(Planner, AnInstanceIsClonedOnItsOwnMeritsButSharesItsTemplatesEngine) {
    const Index pattern = define("repeat");
    const Index instance = declare("repeat", Summary::Sight::Instance);
    at(pattern).cloneObstacle = {0, "has a string"};
    at(instance).pattern = pattern;
    EXPECT_FALSE(decisionFor(instance).cloneObstacle);
    at(pattern).request = EngineRequest::Stackful;
    EXPECT_TRUE(decisionFor(instance).cloneObstacle);
}

TEST(StateNumbering, UsesEachLineOnceAndFillsTheGaps) {
    const StateNumbering states = numberStates({2, 9, 9, 12}, StateNumbers::Line);
    EXPECT_THAT(states.numbers, ElementsAre(2, 9, 1, 12));
    EXPECT_EQ(states.done, 3U);
    EXPECT_EQ(states.bytes, 1U);
    EXPECT_EQ(numberStates({256}, StateNumbers::Line).bytes, 2U);
}

TEST(StateNumbering, CanBeDense) {
    const StateNumbering states = numberStates({2, 9, 9}, StateNumbers::Dense);
    EXPECT_THAT(states.numbers, ElementsAre(1, 2, 3));
    EXPECT_EQ(states.done, 4U);
}

} // namespace
} // namespace yieldc
