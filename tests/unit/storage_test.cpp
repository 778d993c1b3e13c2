// Where a variable lives, and what each suspension saves of it, in bodies of a few events each.
#include "c/analysis/flow.h"
#include "c/analysis/storage.h"
#include "c/lower/nodes.h"

#include <gmock/gmock.h>

namespace yieldc {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// The bodies are about one variable, a scalar unless a test says otherwise.
class VariableStorage : public testing::Test {
protected:
    static constexpr Index theVariable = 0;

    VariableStorage() {
        body.types.emplace_back().fitsRegister = true;
        body.variables.emplace_back().type = 0;
    }

    Variable &variable() { return body.variables[theVariable]; }

    static Node access(Access how) {
        Node node = made(Kind::Access, "", {}, theVariable);
        node.access = how;
        return node;
    }
    static Node read() { return access(Access::Read); }
    static Node write() { return access(Access::Write); }
    static Node declareUnset() { return made(Kind::Declarator, "", nodes(Node()), theVariable); }
    static Node declareSet() {
        return made(Kind::Declarator, "", nodes(constant("1")), theVariable);
    }
    static Node maybe(NodeList statements) { return ifElse(constant("x"), std::move(statements)); }
    static Node loop(NodeList statements) {
        return made(Kind::While, "", nodes(constant("x"), braces(std::move(statements))));
    }

    // Suspensions are numbered from 0 as they are made, so make them within one pair of braces.
    Node suspend(Suspension::Kind kind, NodeList operands = {}) {
        plan.suspensions.emplace_back().kind = kind;
        return made(Kind::Suspend, "", std::move(operands), plan.suspensions.size() - 1);
    }
    Node yield() { return suspend(Suspension::Kind::Yield); }
    Node call(NodeList arguments = {}) {
        return suspend(Suspension::Kind::Call, std::move(arguments));
    }

    Home homeIn(NodeList statements) {
        body.root = braces(std::move(statements));
        plan.flow = buildFlow(body, plan.suspensions);
        chooseStorage(body, plan);
        return storage().home;
    }
    [[nodiscard]] const Storage &storage() const { return plan.storage[theVariable]; }
    [[nodiscard]] std::vector<Index> saving() const { return listing(&Suspension::saves); }
    [[nodiscard]] std::vector<Index> restoring() const { return listing(&Suspension::restores); }
    [[nodiscard]] bool usesFieldAt(Index suspension) const {
        return storage().interval.contains(plan.flow.suspensions[suspension].last);
    }

    Body body;
    Plan plan;

private:
    [[nodiscard]] std::vector<Index> listing(std::vector<Index> Suspension::*list) const {
        std::vector<Index> found;
        for (Index id = 0; id < plan.suspensions.size(); ++id)
            if (!(plan.suspensions[id].*list).empty())
                found.push_back(id);
        return found;
    }
};

TEST_F(VariableStorage, DeadAtEachSuspensionIsLocal) {
    EXPECT_EQ(homeIn({declareSet(), read(), yield(), write(), read(), yield()}), Home::Local);
    EXPECT_THAT(restoring(), IsEmpty());
}

TEST_F(VariableStorage, AWriteThatMayNotHappenLeavesItLive) {
    EXPECT_EQ(homeIn({declareSet(), yield(), maybe({write()}), read()}), Home::Saved);
}

TEST_F(VariableStorage, IsSavedOnlyAfterAChange) {
    EXPECT_EQ(homeIn({declareSet(), yield(), read(), yield(), access(Access::Modify), yield(),
                      read(), yield()}),
              Home::Saved);
    EXPECT_THAT(saving(), ElementsAre(0, 2));
    EXPECT_THAT(restoring(), ElementsAre(0, 1, 2));
}

TEST_F(VariableStorage, ASaveThatMayBeSkippedDoesNotCount) {
    homeIn({declareSet(), maybe({yield()}), yield(), read()});
    EXPECT_THAT(saving(), ElementsAre(0, 1));
}

TEST_F(VariableStorage, ACallMayFinishWithoutSaving) {
    homeIn({declareSet(), call(), yield(), read()});
    EXPECT_THAT(saving(), ElementsAre(0, 1));
}

TEST_F(VariableStorage, ALoopCarriesItBackPastASuspension) {
    EXPECT_EQ(homeIn({declareSet(), loop({read(), yield()})}), Home::Saved);
    EXPECT_THAT(restoring(), ElementsAre(0));
}

TEST_F(VariableStorage, AParameterIsInTheFrameAlready) {
    variable().origin = Variable::Origin::Parameter;
    EXPECT_EQ(homeIn({yield(), read()}), Home::Saved);
    EXPECT_TRUE(storage().passedIn);
    EXPECT_THAT(saving(), IsEmpty());
    EXPECT_THAT(restoring(), ElementsAre(0));
}

TEST_F(VariableStorage, AnOverwrittenArgumentIsNotPassedIn) {
    variable().origin = Variable::Origin::Parameter;
    EXPECT_EQ(homeIn({yield(), write(), read()}), Home::Local);
    EXPECT_FALSE(storage().passedIn);
}

TEST_F(VariableStorage, AnArrayHasItsFieldOnlyWhileItIsLive) {
    body.types[0].fitsRegister = false;
    EXPECT_EQ(homeIn({yield(), declareSet(), yield(), read(), yield()}), Home::Frame);
    EXPECT_FALSE(usesFieldAt(0));
    EXPECT_TRUE(usesFieldAt(1));
    EXPECT_FALSE(usesFieldAt(2));
}

TEST_F(VariableStorage, AnEscapedAddressHoldsItsFieldToTheEnd) {
    EXPECT_EQ(homeIn({declareSet(), access(Access::Escape), yield(), yield()}), Home::Frame);
    EXPECT_TRUE(storage().exposed);
    EXPECT_TRUE(usesFieldAt(1));
}

TEST_F(VariableStorage, AnEscapeAfterTheLastSuspensionIsHarmless) {
    EXPECT_EQ(homeIn({declareSet(), yield(), access(Access::Escape)}), Home::Saved);
    EXPECT_FALSE(storage().exposed);
}

TEST_F(VariableStorage, AnAddressLentToACallIsHeldForThatCallOnly) {
    EXPECT_EQ(homeIn({declareSet(), call({access(Access::Lend)}), yield()}), Home::Frame);
    EXPECT_FALSE(storage().exposed);
    EXPECT_TRUE(usesFieldAt(0));
    EXPECT_FALSE(usesFieldAt(1));
}

TEST_F(VariableStorage, WhatMayBeUnsetIsNotCopied) {
    EXPECT_EQ(homeIn({declareUnset(), maybe({write()}), yield(), read()}), Home::Frame);
}

TEST_F(VariableStorage, AHiddenNameIsNotCopied) {
    variable().shadowed = true;
    EXPECT_EQ(homeIn({declareSet(), yield(), read()}), Home::Frame);
}

TEST_F(VariableStorage, FewUsesAmongManySuspensionsGoToTheFrame) {
    NodeList statements{declareSet()};
    for (int i = 0; i < 100; ++i)
        statements.push_back(yield());
    statements.push_back(read());
    EXPECT_EQ(homeIn(std::move(statements)), Home::Frame);
    EXPECT_THAT(restoring(), IsEmpty());
}

TEST_F(VariableStorage, OnAStackNothingIsSaved) {
    ASSERT_EQ(homeIn({declareSet(), yield(), read()}), Home::Saved);
    keepOnStack(body, plan);
    EXPECT_EQ(storage().home, Home::Local);
    EXPECT_THAT(saving(), IsEmpty());
    EXPECT_THAT(restoring(), IsEmpty());
}

TEST_F(VariableStorage, WhatACleanupUsesHasAFieldOnEitherEngine) {
    variable().needsField = true;
    EXPECT_EQ(homeIn({declareSet(), read()}), Home::Frame);
    keepOnStack(body, plan);
    EXPECT_EQ(storage().home, Home::Frame);
}

} // namespace
} // namespace yieldc
