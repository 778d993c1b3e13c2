// Applies each node's rule, and has the rules for the operators that choose what runs.
#include "cxx/split/splitter.h"

#include "cxx/ast/dependent.h"
#include "cxx/ast/implicit_operations.h"
#include "cxx/ast/syntax.h"
#include "cxx/split/braces.h"
#include "cxx/split/calls.h"
#include "cxx/split/claims.h"
#include "cxx/split/dependent_operands.h"
#include "cxx/split/forms.h"
#include "cxx/split/rules.h"
#include "cxx/split/whole.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

bool isDependentObject(const File &file, const Expr *expression) {
    return file.catalog.instances().temporary(expression) != nullptr ||
           file.catalog.instances().makesObject(expression->IgnoreParens()) ||
           (file.isHeader && mayMakeObject(expression));
}

// The call that C++20 makes of `a != b` has no text, so no slot can stand for it.
bool hasUnwrittenCall(const File &file, const Expr *expression) {
    const Expr *call = impliedCall(expression);
    return call != nullptr && (file.catalog.isSuspension(call) || hasDestructor(call->getType()));
}

} // namespace

bool Splitter::needs(const Expr *expression, Keep keep) {
    const Demands its = demands.of(expression);
    return !keepsWhole &&
           (its.suspends || its.extended || (keep == Keep::Temporaries && its.temporaries));
}

void Splitter::obstacle(const Expr *where, std::string what) {
    obstacles.push_back({toModel(where->getExprLoc()), std::move(what)});
}

void Splitter::checkLambdaBody(const Code &value) {
    if (const Expr *block = body.findReturn(value))
        obstacle(block,
                 "returns from a statement expression whose value has to be converted or kept");
}

Code Splitter::rest(const Expr *expression, Keep keep) {
    if (const Held *early = held(expression))
        return early->value;
    if (keepsWhole)
        return whole(*this, expression);
    if (!needs(expression, keep)) {
        if (keep == Keep::Temporaries)
            admit(expression);
        return file.text.code(expression);
    }
    if (std::optional<Code> value = byRule(expression, keep))
        return *value;
    return keep == Keep::Temporaries
               ? rebuildKeepingTemporaries(expression)
               : rebuild(expression, file.text.range(expression), Keep::Nothing);
}

void Splitter::noteEarly(const Expr *node) {
    if (isa<CallExpr, CXXConstructExpr, CXXUnresolvedConstructExpr>(node))
        earlyCalls.insert(node);
}

// It runs early as it is written. Only its rules vouch that it leaves nothing behind.
void Splitter::admit(const Stmt *root) {
    const auto *node = dyn_cast<Expr>(root);
    if (node == nullptr)
        return; // in a statement expression, which has full expressions of its own
    if (ruleFor(node) == Rule::None)
        obstacle(node, "suspends after " + nameOfConstruct(node));
    noteEarly(node);
    if (const auto *argument = dyn_cast<CXXDefaultArgExpr>(node))
        admit(argument->getExpr());
    for (const Stmt *child : evaluatedChildren(node))
        admit(child);
}

// Gives nothing if the node stays, and only its operands have to be split.
std::optional<Code> Splitter::byRule(const Expr *expression, Keep keep) {
    if (file.catalog.isSuspension(expression)) {
        if (isClassValue(expression) && buildsItsResult(expression) &&
            !isMovable(file.sema, expression->getType()))
            obstacle(expression, "passes on a coroutine's result that can't be moved");
        return splitSuspension(*this, cast<CallExpr>(expression));
    }
    switch (ruleFor(expression)) {
    case Rule::None:
    case Rule::Indivisible:
        return refuse(expression);
    case Rule::Leaf:
        return file.text.code(expression);
    case Rule::Operands:
    case Rule::Call:
        return hasUnwrittenCall(file, expression) ? std::optional(refuse(expression))
                                                  : std::nullopt;
    case Rule::Construction:
        return restOfListConstruction(*this, cast<CXXConstructExpr>(expression), keep);
    case Rule::Braces:
        return restOfBraces(*this, expression, keep);
    case Rule::List:
        return restOfList(*this, cast<CXXStdInitializerListExpr>(expression), keep);
    case Rule::Temporary:
        return holdTemporary(cast<MaterializeTemporaryExpr>(expression), keep);
    case Rule::Load: // of a ?:, each arm is read in its own branch
        return choice(expression, cast<CastExpr>(expression)->getSubExpr()->IgnoreParens(), keep);
    case Rule::Choice:
        return choice(expression, expression, keep);
    case Rule::Discard:
        if (keep == Keep::Nothing)
            return std::nullopt;
        discard(cast<CastExpr>(expression)->getSubExpr(), Keep::Temporaries);
        return "(void)0";
    case Rule::Comma:
    case Rule::ShortCircuit:
        return sequence(expression, keep);
    }
    llvm_unreachable("unknown rule");
}

Code Splitter::refuse(const Expr *expression) {
    const Demands its = demands.of(expression);
    obstacle(expression, (its.suspends || its.extended
                              ? "suspends in "
                              : "keeps a temporary across a suspension that is made in ") +
                             nameOfConstruct(expression));
    return {};
}

std::optional<Code> Splitter::sequence(const Expr *expression, Keep keep) {
    const std::optional<Sequencing> operation = demands.sequencing(expression);
    if (!operation)
        return std::nullopt; // an instantiation overloads it
    claimBuiltIn(*this, expression);
    if (operation->kind == BO_Comma) {
        discard(operation->left, Keep::Temporaries);
        return (hasClaimedOrder ? "(yc::impl::ran_early(), " : "(") + rest(operation->right, keep) +
               ")";
    }
    if (!needs(operation->right, expression, keep))
        return std::nullopt;
    const std::string flag = fresh("yc_test");
    declareFlag(flag);
    buildFrom({flag}, test(operation->left, expression));
    Actions right = actions.apart(
        [&] { actions.add(action::SetFlag{flag, test(operation->right, expression)}); });
    actions.add(
        action::Branch{(operation->kind == BO_LAnd ? "*" : "!*") + flag, std::move(right), {}});
    return valueIn(flag);
}

std::optional<Code> Splitter::choice(const Expr *value, const Expr *operation, Keep keep) {
    const auto *arms = dyn_cast<ConditionalOperator>(operation);
    if (arms == nullptr ||
        (!needs(arms->getTrueExpr(), keep) && !needs(arms->getFalseExpr(), keep)))
        return std::nullopt;
    if (isClassValue(value) && !isMovable(file.sema, value->getType()))
        obstacle(value, "passes on the value of a ?: that can't be moved");
    return hold(value);
}

void Splitter::branch(const ConditionalOperator *choice,
                      llvm::function_ref<void(const Expr *)> arm) {
    if (choice->getCond()->getType()->isVectorType())
        obstacle(choice, "suspends in a ?: of vectors, which evaluates both arms");
    actions.add(action::Branch{test(choice->getCond(), choice),
                               actions.apart([&] { arm(choice->getTrueExpr()); }),
                               actions.apart([&] { arm(choice->getFalseExpr()); })});
}

Code Splitter::test(const Expr *condition, const Expr *user) {
    const Code value = operand(condition, user, {}, Keep::Temporaries);
    // Clang warns of `if ((a == b))`.
    return condition->isTypeDependent() || isa<ParenExpr>(asWritten(condition)) ||
                   !asWritten(condition)->getType()->isBooleanType()
               ? "static_cast<bool>(" + value + ")"
               : value;
}

void Splitter::discard(const Expr *expression, Keep keep) {
    const Expr *core = initializerOf(expression);
    const auto *conversion = dyn_cast<CastExpr>(core);
    const auto operation = demands.sequencing(core);
    const auto *choice = dyn_cast<ConditionalOperator>(core);
    const bool isSplit =
        !keepsWhole && (keep == Keep::Temporaries || needs(expression, Keep::Nothing));
    if (isSplit && (keep == Keep::Temporaries || choice != nullptr) && isDependent(core) &&
        !file.catalog.isSuspension(core) && !givesVoid(core) &&
        isDependentObject(file, expression)) {
        holdDiscarded(*this, expression);
    } else if (isSplit && conversion != nullptr && conversion->getType()->isVoidType()) {
        discard(conversion->getSubExpr(), keep);
    } else if (isSplit && operation && operation->kind == BO_Comma) {
        claimBuiltIn(*this, core);
        discard(operation->left, Keep::Temporaries);
        discard(operation->right, keep);
    } else if (isSplit && choice != nullptr && needs(choice, keep)) {
        branch(choice, [&](const Expr *arm) {
            // Alone, an arm would lose the copy or conversion that the ?: gives it.
            if (isClassValue(arm) && isConverted(file.ast, arm))
                holdAs(arm->getType(), arm);
            else
                discard(arm, keep);
        });
    } else if (isSplit && yieldEach(*this, core)) {
        return;
    } else if (isSplit && file.catalog.isSuspension(core)) {
        splitSuspension(*this, cast<CallExpr>(core));
    } else if (isSplit && keep == Keep::Temporaries && isClassValue(core) &&
               isNoticedObject(core)) {
        holdValue(expression);
    } else {
        const auto *binary = dyn_cast<BinaryOperator>(core);
        actions.add(action::Evaluate{rest(expression, keep),
                                     isa<CallExpr, CXXThrowExpr>(core) ||
                                         (binary != nullptr && binary->isAssignmentOp())});
    }
}

} // namespace yieldc::cxx
