// Decides how one full expression is split at its suspensions. It writes no statement: the result
// is a list of actions, as in actions.h, and the value that is left for the last of them.
//
// Each node is treated by its rule in rules.h, in one of four ways:
//
//     rest      gives what is left of it once the parts that need actions have had them
//     hold      evaluates it now, into a new slot, and gives that
//     into      evaluates it now, into a slot that the caller names
//     discard   evaluates it now, for its effects
//
// This class has those, in splitter.cpp, operands.cpp, holding.cpp and initializers.cpp. The rules
// that need more than a few lines are functions in the other files of this folder.
//
// On a stack, an expression may instead stay *whole*, with its suspensions as ordinary calls.
#pragma once

#include "cxx/read/demands.h"
#include "cxx/split/actions.h"
#include "cxx/split/body.h"

namespace yieldc::cxx {

// What becomes of the temporaries that a part of an expression makes.
enum class Keep : std::uint8_t {
    Nothing,     // it runs in the last action, whose end is that of the full expression
    Temporaries, // it runs in an earlier one, so they need slots to last that long
};

// How long the object in a slot lives.
enum class Lasts : std::uint8_t { Expression, Variable };

// A slot, or the result of the coroutine.
struct Destination {
    enum class Fit : std::uint8_t {
        Exact,   // it has the type of the expression, with the conversions that Clang has added
        Decayed, // it is `auto`
        Class,   // of a type that the expression converts to
        Unknown, // the same, but it may be a scalar or a reference
        Result,  // or even void
    };

    std::string name;
    Fit fit = Fit::Exact;
    Range directInitializer{}; // the brackets in `T name(a, b)`
    bool wantsType = false;    // from `into`, if the expression is not repeatable
    bool mayBeVoid = false;
    // In a template: its type, if that can be named before its declaration, and as the user wrote
    // it.
    Code type{};
    clang::QualType declared{};
};

inline Code valueIn(const std::string &slot) {
    return slot + ".take()";
}

class Splitter {
public:
    enum class Strategy : std::uint8_t { Split, KeepWhole };

    Splitter(Body &body, Strategy strategy)
        : body(body), file(body.file), keepsWhole(strategy == Strategy::KeepWhole) {}

    Body &body;
    File &file;
    const bool keepsWhole;
    DemandFinder demands{file};
    // While this is set, temporaries live as long as the variable that is being initialised.
    bool extendsAll = false;

    // The outcome.
    ActionList actions;
    std::vector<Obstacle> obstacles;
    llvm::SetVector<const clang::Expr *> earlyCalls; // which don't run in the last action

    // The arm that is being split; see waits.h.
    struct Arm {
        std::vector<unsigned> path; // its index in each race around it; empty outside any
        std::optional<declaration::Slot> awaiter;
    };
    Arm arm;

    // splitter.cpp

    Code rest(const clang::Expr *expression, Keep keep);
    void discard(const clang::Expr *expression, Keep keep);
    // Its value as a condition.
    Code test(const clang::Expr *condition, const clang::Expr *user);
    // Whether any part of it needs an action.
    bool needs(const clang::Expr *expression, Keep keep);
    void obstacle(const clang::Expr *where, std::string what);
    // The value is about to become the body of a generated lambda.
    void checkLambdaBody(const Code &value);
    std::string fresh(const std::string &wish) { return body.names.fresh(wish); }
    [[nodiscard]] Keep keepForVariable() const {
        return extendsAll ? Keep::Temporaries : Keep::Nothing;
    }

    // operands.cpp

    // The tokens in `range`, with what is left of each of the expression's operands.
    Code rebuild(const clang::Expr *expression, Range range, Keep keep);
    Code rebuildKeepingTemporaries(const clang::Expr *expression);
    // Evaluates the object of `base.member` or `base->member` now.
    Code objectPointer(const clang::Expr *base, bool isArrow);

    // holding.cpp

    Code hold(const clang::Expr *expression);
    // Each gives it a slot: of the type and category that it is written in, or of another.
    std::string holdValue(const clang::Expr *expression, Lasts lasts = Lasts::Expression);
    Code holdAs(clang::QualType type, const clang::Expr *expression,
                Lasts lasts = Lasts::Expression);
    // The same for a value that initialises a `target`, as an argument does a parameter.
    std::string holdConverted(const Code &target, clang::QualType known, const clang::Expr *value);
    Code holdConstruction(const clang::MaterializeTemporaryExpr *extended, Range brackets);

    void declareTemporary(const std::string &name, const Code &type, const clang::Expr *origin,
                          Lasts lasts = Lasts::Expression);
    // A truth value that nothing refers to.
    void declareFlag(const std::string &name);

    // Makes `value` stand for an expression that has been evaluated already, in `slot` if any.
    struct Held {
        Code value;
        std::string slot{};
    };
    void assume(const clang::Expr *expression, Held held) { held_[expression] = std::move(held); }
    [[nodiscard]] const Held *held(const clang::Expr *expression) const; // or null
    [[nodiscard]] bool holdsAny() const { return !held_.empty(); }

    // As decltype((expression)) gives it, if that can be written.
    [[nodiscard]] std::optional<Code> typeOf(const clang::Expr *expression) const;
    Code spelled(clang::QualType type, const clang::Expr *origin);
    // Whether it may be a bit-field or a packed member.
    [[nodiscard]] bool mayBindToCopy(const clang::Expr *value) const;
    // The type, which fails to compile if it is a reference that would bind to a copy of the value.
    [[nodiscard]] Code checkedSlotType(const Code &type, const clang::Expr *value) const;

    // initializers.cpp

    // Builds the destination. Gives the type of the expression if that is wanted.
    Code into(const Destination &destination, const clang::Expr *expression, Keep keep);
    void buildFrom(const Destination &destination, const Code &value);
    // From text that has no tokens; see ast/spelling.h.
    void buildFromText(const std::string &slot, bool isScalar, const std::string &text);

    // What dependent braces or parentheses initialise, which their own node doesn't say.
    struct Initialized {
        clang::QualType declared{};
        Code type{};
    };
    llvm::DenseMap<const clang::Expr *, Initialized> initialized;
    bool hasClaimedOrder = false;
    // An operand that a variable keeps alive, unless this constant is true.
    llvm::DenseMap<const clang::Expr *, Code> extendedUnless;

private:
    struct OperandRole {
        bool isArrowBase = false; // the `p` of `p->member`
        bool isFinished = false;  // it has to be evaluated before a later operand's actions
    };

    // splitter.cpp
    void noteEarly(const clang::Expr *node);
    void admit(const clang::Stmt *root);
    std::optional<Code> byRule(const clang::Expr *expression, Keep keep);
    Code refuse(const clang::Expr *expression);
    std::optional<Code> sequence(const clang::Expr *expression, Keep keep);
    std::optional<Code> choice(const clang::Expr *value, const clang::Expr *operation, Keep keep);
    void branch(const clang::ConditionalOperator *choice,
                llvm::function_ref<void(const clang::Expr *)> arm);

    // operands.cpp
    bool needs(const clang::Expr *operand, const clang::Expr *user, Keep keep);
    Code operand(const clang::Expr *operand, const clang::Expr *user, OperandRole role, Keep keep);
    Code restAfterType(const clang::Expr *braces, const clang::Expr *user, Keep keep);

    // holding.cpp
    Code holdTemporary(const clang::MaterializeTemporaryExpr *temporary, Keep keep);

    // initializers.cpp
    Code build(const Destination &destination, const clang::Expr *expression, Keep keep);
    void buildFromBraces(const std::string &name, const Code &braces, bool mayConvert);
    bool needsStaging(const Destination &destination, const clang::Expr *expression, Keep keep);
    void buildStaged(const Destination &destination, const clang::Expr *expression);

    llvm::DenseMap<const clang::Expr *, Held> held_; // early, so that a key can repeat them
};

} // namespace yieldc::cxx
