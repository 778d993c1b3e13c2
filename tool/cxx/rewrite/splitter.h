// Splits one full expression at its suspensions. It gives declarations of slots, then statements,
// and then the text that is left of the expression. If `next` is a coroutine,
//
//     print(Name("a") << next());
//
// becomes, in outline:
//
//     tracked<Name> yc_value; tracked<int> yc_returned;        the declarations
//     YC_BUILD(yc_value){Name("a")}; ...call next...           the statements
//     print(yc_value.take() << yc_returned.take());            what is left
//
// To *hold* a value is to evaluate it in such a statement, into a slot. Slots are declared in the
// order in which they are built, so that they die in the right one.
//
// On a stack, an expression may instead stay *whole*, with its suspensions as ordinary calls.
#pragma once

#include "cxx/ast/extended_temporaries.h"
#include "cxx/ast/spelling.h"
#include "cxx/read/demands.h"
#include "cxx/rewrite/elements.h"
#include "cxx/rewrite/step.h"

namespace yieldc::cxx {

// What becomes of the temporaries that a part of an expression makes.
enum class Keep : std::uint8_t {
    Nothing,     // it runs in the last statement, whose end is that of the full expression
    Temporaries, // it runs in an earlier one, so they need slots to last that long
};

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

// The expression that builds an object in its slot.
struct Initialization {
    enum class Syntax : std::uint8_t { Copy, Direct };

    Syntax syntax = Syntax::Copy;
    std::string slot;
    Code arguments; // with their brackets

    [[nodiscard]] Code code() const {
        return (syntax == Syntax::Copy ? "YC_BUILD(" : "YC_CONSTRUCT(") + slot + ")" + arguments;
    }
};

inline Initialization copyInto(std::string slot, Code arguments) {
    return {Initialization::Syntax::Copy, std::move(slot), std::move(arguments)};
}
inline Initialization constructIn(std::string slot, Code arguments) {
    return {Initialization::Syntax::Direct, std::move(slot), std::move(arguments)};
}

class Splitter {
public:
    enum class Strategy : std::uint8_t { Split, KeepWhole };

    Splitter(Step &step, Strategy strategy)
        : step_(step), file_(step.file), keepsWhole_(strategy == Strategy::KeepWhole) {}

    // What is left of the expression.
    Code rest(const clang::Expr *expression, Keep keep);
    void discard(const clang::Expr *expression, Keep keep);
    // Builds the destination. Gives the type of the expression if that is wanted.
    Code into(const Destination &destination, const clang::Expr *expression, Keep keep);
    // Evaluates it now, and gives the text for its value.
    Code hold(const clang::Expr *expression);
    // The arguments and type of a local generator that stands for this call, if one can.
    std::optional<Code> localGenerator(const clang::CallExpr *call, Code &type);

    // The tokens, with the suspensions below `statement` as calls.
    Code wholeIn(Range range, const clang::Stmt *statement);
    void buildFrom(const Destination &destination, const Code &value);

    // Makes `value` stand for an expression that has been evaluated already.
    void assume(const clang::Expr *expression, Code value) { held_[expression] = std::move(value); }

    // In a header, has yieldc check a claim in each file that instantiates the template, unless
    // the compiler finds the proof true. The claims are in assumptions.hpp.
    void claim(const std::string &what, const Code &proof, const Code &subject);

    // Builds a header's variable of a dependent type, with the temporaries that it keeps alive.
    Code intoVariable(const Destination &destination, const clang::Expr *value, bool isReference);

    // While this is set, temporaries live as long as the variable that is being initialised.
    bool extendsAll = false;
    [[nodiscard]] Keep keepForVariable() const {
        return extendsAll ? Keep::Temporaries : Keep::Nothing;
    }
    // Each gives a value a slot. One that `isExtended` lives as long as the variable.
    Code holdValue(const clang::Expr *expression, bool isExtended = false);
    Code holdConstruction(const clang::MaterializeTemporaryExpr *extended, Range brackets);
    Code holdList(const clang::Expr *braces, bool isExtended = false, clang::QualType element = {});

    void declare(const Code &declaration) {
        declarations_ += declaration;
        declaresObjects_ = true;
    }
    // A jump may pass over this kind of declaration.
    void declareAlias(const std::string &name, const Code &type) {
        declarations_ += "using " + name + " = " + type + "; ";
    }
    void run(const Code &statement) {
        statements_ += statement;
        soleInitialization_.reset();
    }
    void initialize(const Initialization &initialization);
    // Destroys the temporaries from the `first` on.
    void endTemporaries(std::size_t first = 0);

    [[nodiscard]] bool declares() const { return !declarations_.empty() || !calls_.empty(); }
    [[nodiscard]] bool declaresObjects() const { return declaresObjects_ || !stages_.empty(); }
    // If that is all that the statements do.
    [[nodiscard]] const std::optional<Initialization> &soleInitialization() const {
        return soleInitialization_;
    }
    [[nodiscard]] bool hasTemporaries() const { return hasTemporaries_; }
    [[nodiscard]] bool hasSuspended() const { return step_.resumed().size() > resumedBefore_; }
    Code takeDeclarations();
    Code takeStatements() { return std::exchange(statements_, {}); }

    // As decltype((expression)) gives it, if that can be written.
    std::optional<Code> typeOf(const clang::Expr *expression) const;

    // Whether it may be a bit-field or a packed member.
    [[nodiscard]] bool mayBindToCopy(const clang::Expr *value) const;
    // The type, which fails to compile if it is a reference that would bind to a copy of the value.
    Code checkedSlotType(const Code &type, const clang::Expr *value) const;

    std::vector<Obstacle> obstacles;

private:
    struct OperandRole {
        bool isArrowBase = false; // the `p` of `p->member`
        bool isFinished = false;  // it has to be evaluated before a later operand's statements
    };
    struct Call {
        std::string name, kind;
        FramePart part;
        Code key;
    };

    bool needs(const clang::Expr *expression, Keep keep);
    bool needs(const clang::Expr *operand, const clang::Expr *user, Keep keep);
    void obstacle(const clang::Expr *where, std::string what);
    std::string fresh(const std::string &wish) { return step_.names.fresh(wish); }
    void declareTemporary(const std::string &name, const Code &type, const clang::Expr *origin,
                          bool isExtended = false);
    // A truth value that nothing refers to.
    void declareFlag(const std::string &name);
    Code spelled(clang::QualType type, const clang::Expr *origin);

    // splitter.cpp

    Code rebuild(const clang::Expr *expression, Range range, Keep keep);
    void checkUnwritten(const clang::Expr *expression);
    Code restAfterType(const clang::Expr *braces, const clang::Expr *user, Keep keep);
    Code rebuildKeepingTemporaries(const clang::Expr *expression);
    Code operand(const clang::Expr *operand, const clang::Expr *user, OperandRole role, Keep keep);

    Code holdAs(clang::QualType type, const clang::Expr *expression, bool isExtended = false);
    Code holdTemporary(const clang::MaterializeTemporaryExpr *temporary, Keep keep);

    Code objectPointer(const clang::Expr *base, bool isArrow);
    Code logical(const Sequencing &operation, const clang::Expr *whole);
    Code test(const clang::Expr *condition, const clang::Expr *user);

    // initializers.cpp
    Code build(const Destination &destination, const clang::Expr *expression, Keep keep);
    void branch(const clang::ConditionalOperator *choice,
                llvm::function_ref<void(const clang::Expr *)> arm);
    void buildFromBraces(const std::string &name, const Code &braces, bool mayConvert);
    bool isBuiltByElement(const clang::Expr *expression, Keep keep);
    void buildByElement(const std::string &whole, const clang::InitListExpr *list);

    // Holds a value that initialises a `target`, as an argument does a parameter.
    std::string holdConverted(const Code &target, clang::QualType known, const clang::Expr *value);

    // dependent_initializers.cpp
    bool needsStaging(const Destination &destination, const clang::Expr *expression, Keep keep);
    void buildStaged(const Destination &destination, const clang::Expr *expression);
    bool buildDependent(const Destination &destination, const clang::Expr *expression, Keep keep);
    std::vector<Element> elementsToBuild(clang::QualType type, const Code &name,
                                         const clang::InitListExpr *list, Keep keep);
    bool isBuiltAsWritten(const clang::Expr *expression, Keep keep);
    void claimExtension(const std::string &slot, const clang::Expr *value,
                        const Extension &extension);
    void buildElements(const std::string &whole, const std::vector<Element> &elements);
    void buildSeenElements(const Code &whole, const clang::InitListExpr *list,
                           std::vector<std::string> &parts);

    // dependent_operands.cpp
    Code holdInOrder(const clang::Expr *operand, const clang::Expr *user);
    Code readIfBuiltIn(const Code &held, const clang::Expr *operand, const clang::Expr *user);
    Code holdPossibleTemporary(const clang::Expr *operand, const clang::Expr *user);
    void holdDiscarded(const clang::Expr *expression);
    Code holdConversion(const Code &parameter, const clang::Expr *operand, const Code &value);
    std::optional<Code> convertedType(const clang::Expr *operand) const;
    Code rebuildCallOfObject(const clang::CallExpr *call, Code &proof);
    Code holdSeenDefaults(const clang::Expr *call);
    Code areScalars(const clang::Expr *operation) const;
    void assumeBuiltIn(const clang::Expr *operation);

    // suspensions.cpp
    Code suspension(const clang::CallExpr *call);
    Code untypedBraces(const clang::Expr *braces);
    void yield(const clang::CallExpr *call);
    bool yieldEach(const clang::Expr *expression);
    Code receive(const clang::CallExpr *call);
    void wait(const clang::CallExpr *call);
    void delegate(const clang::Expr *generator, const clang::CallExpr *origin);
    Code whole(const clang::Expr *expression);

    // calls.cpp
    // Gives the type of the result.
    Code call(const clang::CallExpr *call, const std::string &result, bool isDelegation = false);
    Code callAsWritten(const clang::CallExpr *call, const std::string &result);
    void runCall(const clang::CallExpr *call, const Code &key, const std::string &result,
                 const std::string &starter, const Code &arguments, bool allocates);
    Code selfOf(const clang::CallExpr *call, const Callees &callees, bool isHeld);
    std::vector<Code> repeatableArguments(const clang::CallExpr *call, bool holdsLambdas);
    bool canBeKeyed(const clang::CallExpr *call, const Callees &callees);
    Code keyFor(const clang::CallExpr *call, const Callees &callees, const Code &self,
                const std::vector<Code> &arguments);
    Code passArgument(const clang::CallExpr *call, unsigned index, const Code &key, bool isAlone);
    Code blockingCall(const clang::CallExpr *call, const Callees &callees);

    // defaults.cpp
    std::vector<Code> defaultArguments(const clang::CallExpr *call, const Callees &callees);
    // Gives the values of those that a call of a coroutine leaves out.
    std::vector<Code> holdDefaults(const clang::CallExpr *call, const Callees &callees,
                                   const Code &key);
    Code holdDefaults(const clang::Expr *user);
    Code holdDefault(const Code &type, const clang::ParmVarDecl *parameter, std::string text,
                     const clang::Expr *origin);
    void holdInside(const clang::Expr *part,
                    llvm::ArrayRef<const clang::MaterializeTemporaryExpr *> kept,
                    Replacements &held, const clang::Expr *origin);
    void buildFromText(const std::string &name, clang::QualType type, const std::string &text);
    void holdPart(const clang::Expr *part, Replacements &held, const clang::Expr *origin);

    Step &step_;
    File &file_;
    bool keepsWhole_;
    DemandFinder demands_{file_};
    std::size_t resumedBefore_ = step_.resumed().size();
    Code declarations_, statements_;
    Code stages_; // which refer to slots that are declared later
    std::vector<Call> calls_;
    std::vector<std::string> temporaries_; // that are not extended
    std::optional<Initialization> soleInitialization_;
    bool declaresObjects_ = false;
    bool hasTemporaries_ = false;
    bool hasClaimedOrder_ = false;
    llvm::DenseMap<const clang::Expr *, clang::QualType>
        listTypes_;                                  // of dependent braces, as written
    llvm::DenseMap<const clang::Expr *, Code> held_; // early, so that a key can repeat them
};

bool mayStayWhole(Step &step, const clang::Expr *expression);
// Calls `write` with the Splitter that suits the expression, which may take two attempts.
Code withSplitter(Step &step, const clang::Expr *expression,
                  llvm::function_ref<Code(Splitter &)> write, bool mustSplit = false);

} // namespace yieldc::cxx
