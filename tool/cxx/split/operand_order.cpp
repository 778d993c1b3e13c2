#include "cxx/split/operand_order.h"

#include "cxx/ast/common_types.h"
#include "cxx/ast/dependent.h"
#include "cxx/ast/implicit_operations.h"
#include "cxx/ast/spelling.h"
#include "cxx/ast/syntax.h"
#include "cxx/split/claims.h"
#include "cxx/split/dependent_operands.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

// What the user takes from an operand.
enum class Taking : std::uint8_t {
    Nothing,       // that could change
    Value,         // a copy, in the operand's own type
    Itself,        // the object that it names, or the one that it makes
    Converted,     // a value of the type that every instantiation converts it to
    Temporary,     // which a conversion may make of it
    Pointer,       // that `->` arrives at
    ValueIfScalar, // as the language's own operator does, where an overloaded one binds a reference
};

// Whether nothing but this function's own statements could change it.
bool isLocalVariable(const Expr *expression) {
    const auto *name = dyn_cast<DeclRefExpr>(expression->IgnoreParens());
    const auto *variable = name != nullptr ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
    return variable != nullptr && variable->hasLocalStorage() &&
           !variable->getType().getNonPackExpansionType()->isReferenceType();
}

bool changes(const Expr *user, const Expr *variable) {
    const ValueDecl *declaration = cast<DeclRefExpr>(variable->IgnoreParens())->getDecl();
    return anyWritten(user, [&](const Stmt *part) {
        const auto *unary = dyn_cast<UnaryOperator>(part);
        const auto *binary = dyn_cast<BinaryOperator>(part);
        const auto *call = dyn_cast<CXXOperatorCallExpr>(part);
        const Expr *target =
            unary != nullptr && unary->isIncrementDecrementOp() ? unary->getSubExpr()
            : binary != nullptr && binary->isAssignmentOp()     ? binary->getLHS()
            : call != nullptr &&
                    (call->isAssignmentOp() ||
                     llvm::is_contained({OO_PlusPlus, OO_MinusMinus}, call->getOperator()))
                ? call->getArg(0)
                : nullptr;
        const auto *name =
            target != nullptr ? dyn_cast<DeclRefExpr>(target->IgnoreParens()) : nullptr;
        return name != nullptr && name->getDecl() == declaration;
    });
}

class OrderedOperand {
public:
    OrderedOperand(Splitter &splitter, const Expr *operand, const Expr *user)
        : splitter_(splitter), file_(splitter.file), operand_(operand), user_(user),
          bare_(operand->IgnoreParens()), usage_(file_.catalog.instances().usage(operand)),
          isElement_(isa<InitListExpr>(user)), suspends_(splitter.demands.of(user).suspends) {}

    Code finish() {
        if (isElement_ && file_.isHeader && !std::exchange(splitter_.hasClaimedOrder, true))
            claim(splitter_, "in_order", "false", "0");
        if (const char *what = suspends_ ? findObstacle() : nullptr)
            splitter_.obstacle(operand_, what);
        const Code value = take(taking());
        return suspends_ ? withCalleeRead(value) : value;
    }

private:
    [[nodiscard]] bool isNamed() const {
        const auto mayChange = [&](Instances::Copy each) {
            return !isStable(file_.ast, each.expression);
        };
        // `T::name` may as well be a function or a constant.
        return isa<DeclRefExpr, MemberExpr, CXXDependentScopeMemberExpr>(bare_) ||
               (isa<DependentScopeDeclRefExpr>(bare_) &&
                llvm::any_of(file_.catalog.instances().copiesOfOperand(operand_), mayChange));
    }

    [[nodiscard]] bool isConstant() const {
        const auto *name = dyn_cast<DeclRefExpr>(operand_->IgnoreParenImpCasts());
        if (name != nullptr && isa<FunctionDecl>(name->getDecl()) && isCall())
            return true;
        return !isNamed() && isStable(file_.ast, operand_) &&
               !splitter_.demands.mayBeTemporary(operand_, user_);
    }

    // Whether a conversion that has no text must run before a later operand suspends.
    [[nodiscard]] bool isConvertedEarly() const {
        if (usage_ == nullptr || !usage_->runsUnwritten)
            return false;
        const std::vector<const Expr *> all = operandsOf(user_).all;
        return std::any_of(std::next(llvm::find(all, operand_)), all.end(),
                           [&](const Expr *each) { return splitter_.demands.of(each).suspends; });
    }

    // Braces let a constant or a bit-field change to a type in which it fits. Its copy in a slot
    // would be refused as narrowing.
    [[nodiscard]] bool fitsOnlyAsWritten() const {
        const auto isExcused = [&](Instances::Copy each) {
            const Expr *written = asWritten(each.expression);
            return written->getType()->isArithmeticType() &&
                   each.expression->getType()->isArithmeticType() &&
                   !file_.ast.hasSameUnqualifiedType(written->getType(),
                                                     each.expression->getType()) &&
                   (written->refersToBitField() || each.expression->isEvaluatable(file_.ast));
        };
        return isElement_ && usage_ != nullptr && !isConstant() &&
               llvm::any_of(file_.catalog.instances().copiesOfOperand(operand_), isExcused);
    }

    [[nodiscard]] QualType convertedType() const {
        const QualType type =
            usage_->isPinned || usage_->asReference || isa<PackExpansionExpr>(operand_)
                ? QualType()
                : commonType(file_.sema, splitter_.body.routine.function,
                             file_.catalog.instances().copiesOfOperand(operand_));
        return type.isNull() || !spell(file_.ast, type) ? QualType() : type;
    }

    [[nodiscard]] bool isAlwaysTemporary() const {
        return !usage_->asValue && !isa<InitListExpr>(operand_) &&
               splitter_.demands.mayBeTemporary(operand_, user_);
    }

    [[nodiscard]] const char *findObstacle() const {
        if (const auto *pack = dyn_cast<PackExpansionExpr>(operand_);
            pack != nullptr && !isLocalVariable(pack->getPattern()))
            return "expands a pack before a suspension";
        if (isConvertedEarly() && convertedType().isNull() && !isAlwaysTemporary())
            return "converts an operand before a suspension, to a type that can't be moved or that "
                   "differs between instantiations";
        if (!isElement_)
            return file_.isHeader && isa<InitListExpr>(operand_)
                       ? "assigns from braces to a place that suspends"
                       : nullptr;
        const bool isUnsure =
            usage_ != nullptr ? usage_->isPinned || (usage_->asValue && usage_->asReference &&
                                                     !operand_->isPRValue())
                              : file_.isHeader && isNamed() && !isLocalVariable(operand_) &&
                                    !constructorsBind(splitter_.initialized.lookup(user_).declared,
                                                      cast<InitListExpr>(user_), operand_);
        return isUnsure && !isConstant() && !isa<InitListExpr>(operand_)
                   ? "suspends inside braces whose type depends on a template parameter"
                   : nullptr;
    }

    [[nodiscard]] Taking taking() const {
        if (operand_ == operandsOf(user_).arrowBase)
            return Taking::Pointer;
        if ((isConvertedEarly() || fitsOnlyAsWritten()) && !convertedType().isNull())
            return Taking::Converted;
        if (file_.isHeader && isFirstOfOperation())
            return Taking::ValueIfScalar;
        return takingByItself();
    }

    [[nodiscard]] Taking takingByItself() const {
        if (isConstant())
            return Taking::Nothing;
        if (isa<InitListExpr>(operand_))
            return Taking::Itself;
        if (splitter_.demands.mayBeTemporary(operand_, user_))
            return Taking::Temporary;
        return usage_ != nullptr && !usage_->asReference && hasOwnType(operand_) ? Taking::Value
                                                                                 : Taking::Itself;
    }

    [[nodiscard]] bool hasOwnType(const Expr *value) const {
        return hasType(value) && !isa<PackExpansionExpr>(value) && splitter_.typeOf(value);
    }

    // The operand that `<<`, `[]`, an assignment, a call or `new` evaluates first, if it may be a
    // variable.
    [[nodiscard]] bool isFirstOfOperation() const {
        const auto *name = dyn_cast<DeclRefExpr>(bare_);
        const auto *call = dyn_cast<CallExpr>(user_);
        const bool isObject = call != nullptr && !isa<CXXOperatorCallExpr>(call) &&
                              objectOf(call).isMember && operand_ != call->getCallee();
        return isa<BinaryOperator, ArraySubscriptExpr, CallExpr, CXXNewExpr>(user_) && !isObject &&
               !(isCall() && isa<DependentScopeDeclRefExpr>(bare_)) && hasOwnType(operand_) &&
               (name == nullptr || isa<VarDecl, BindingDecl>(name->getDecl())) &&
               (isDependent(operand_) ||
                (!operand_->isPRValue() && !operand_->getType()->isArrayType()));
    }

    [[nodiscard]] bool isCall() const {
        return isa<CallExpr>(user_) && !isa<CXXOperatorCallExpr>(user_);
    }

    Code take(Taking what) {
        switch (what) {
        case Taking::Nothing:
            return file_.text.code(operand_);
        case Taking::Value: {
            const Code type = "yc::impl::plain<" + *splitter_.typeOf(operand_) + ">";
            const std::string slot = splitter_.fresh("yc_value");
            splitter_.into({slot, Destination::Fit::Decayed}, operand_, Keep::Temporaries);
            splitter_.declareTemporary(slot, type, operand_);
            return valueIn(slot);
        }
        case Taking::Itself:
            // The check of the claim tells a held variable from one that can't have changed.
            return file_.isHeader && isElement_ && isLocalVariable(operand_) &&
                           changes(user_, operand_)
                       ? valueIn(splitter_.holdValue(operand_))
                       : splitter_.hold(operand_);
        case Taking::Converted:
            return holdAsConverted(splitter_, operand_,
                                   splitter_.spelled(convertedType(), operand_));
        case Taking::Temporary:
            return holdPossibleTemporary(splitter_, operand_, user_);
        case Taking::Pointer:
            return splitter_.objectPointer(operand_, /*isArrow=*/true);
        case Taking::ValueIfScalar:
            return readIfScalar(take(takingByItself()));
        }
        llvm_unreachable("unknown way to take an operand");
    }

    // One of the operations in <yieldc/cxx/assumptions.hpp>.
    [[nodiscard]] std::string operation() const {
        const auto *overloaded = dyn_cast<CXXOperatorCallExpr>(user_);
        const auto *binary = dyn_cast<BinaryOperator>(user_);
        const OverloadedOperatorKind kind =
            overloaded != nullptr ? overloaded->getOperator()
            : binary != nullptr   ? BinaryOperator::getOverloadedOperator(binary->getOpcode())
                                  : OO_Call;
        return kind == OO_LessLess                         ? "shift_left"
               : kind == OO_GreaterGreater                 ? "shift_right"
               : kind == OO_Equal                          ? "assignment"
               : CXXOperatorCallExpr::isAssignmentOp(kind) ? "compound_assignment"
                                                           : "member_operator";
    }

    Code readIfScalar(const Code &held) {
        const Expr *other = operandsOf(user_).all.back();
        const bool isOperator = !isCall() && !isa<CXXNewExpr>(user_);
        const Code traits = "yc::impl::first_operand<" + *splitter_.typeOf(operand_) + ", " +
                            (isOperator && hasOwnType(other) ? *splitter_.typeOf(other) : "void") +
                            ", yc::impl::" + operation() + ">";
        const bool mayChange =
            !isLocalVariable(operand_) || anyWritten(other, [&](const Stmt *part) {
                const auto *mention = dyn_cast<DeclRefExpr>(part);
                return mention != nullptr &&
                       mention->getDecl() == cast<DeclRefExpr>(bare_)->getDecl();
            });
        if (isRepeatable(user_) && suspends_ && !isa<CXXNewExpr>(user_))
            claim(splitter_, "bound_first", mayChange ? traits + "::is_settled" : "true",
                  file_.text.code(user_));
        if (operand_->getType()->isRecordType())
            return held;
        const std::string slot = splitter_.fresh("yc_first");
        splitter_.declareTemporary(slot, "typename " + traits + "::type", operand_);
        splitter_.buildFrom({slot}, held);
        return valueIn(slot);
    }

    // In `object.f(wait())`, a member that turns out to be a pointer to a function is read first.
    // The call is then made on a stand-in for the object, which has a copy by the same name.
    Code withCalleeRead(const Code &object) {
        const auto *call = dyn_cast<CallExpr>(user_);
        const auto *member =
            isCall() ? dyn_cast<CXXDependentScopeMemberExpr>(call->getCallee()->IgnoreParens())
                     : nullptr;
        if (member == nullptr || member == bare_ || member->getQualifierLoc() ||
            member->hasExplicitTemplateArgs() || !member->getMember().isIdentifier() ||
            file_.catalog.isSuspension(call) ||
            !(file_.isHeader ||
              llvm::is_contained(file_.catalog.instances().callees(call), nullptr)))
            return object;
        const Code owner = member->isArrow() ? "*" + object : object;
        const std::string reader = splitter_.fresh("yc_reader");
        const std::string slot = splitter_.fresh("yc_callee");
        splitter_.actions.declare(declaration::CalleeReader{
            reader, member->getMember().getAsString(), "YC_TYPE_OF(" + repeated(owner) + ")"});
        splitter_.declareTemporary(slot, reader + "_copy", call);
        splitter_.actions.add(
            action::Convert{action::Convert::Into::SlotIfAny, slot,
                            "YC_READ_CALLEE(" + reader + ", " + repeated(owner) + ")"});
        const Code chosen = "yc::impl::converted_or(" + slot + ", " + owner + ")";
        return member->isArrow() ? "yc::impl::address_of(" + chosen + ")" : chosen;
    }

    Splitter &splitter_;
    const File &file_;
    const Expr *operand_, *user_, *bare_;
    const Instances::OperandUsage *usage_;
    bool isElement_, suspends_;
};

// The proof that dependent brackets run nothing before a suspension but what the text shows.
// Designators may leave members out, and since C++20 parentheses may initialise an aggregate.
Code proofOfOrder(Splitter &splitter, const Expr *brackets) {
    if (llvm::any_of(brackets->children(), llvm::IsaPred<DesignatedInitExpr>))
        return "false";
    const std::vector<const Expr *> operands = operandsOf(brackets).all;
    const auto last = llvm::find_if(llvm::reverse(operands), [&](const Expr *each) {
        return splitter.demands.of(each).suspends;
    });
    const auto isConstant = [&](const Expr *each) {
        return !each->isInstantiationDependent() && each->isEvaluatable(splitter.file.ast);
    };
    const Code type = splitter.initialized.lookup(brackets).type;
    return bracesOf(brackets) != nullptr || !splitter.file.ast.getLangOpts().CPlusPlus20 ||
                   type.empty() || last == operands.rend() ||
                   std::all_of(std::next(last), operands.rend(), isConstant)
               ? "true"
               : "!yc::impl::has_elements<" + type + ">::value";
}

// The proof that the `T::name` which is called is no pointer that could change.
Code proofOfFunction(Splitter &splitter, const CallExpr *call) {
    const EditedText &text = splitter.file.text;
    const auto *callee = cast<DependentScopeDeclRefExpr>(call->getCallee()->IgnoreParens());
    const Range scope = text.range(callee->getQualifierLoc().getSourceRange());
    const std::string test = splitter.fresh("yc_is_pointer");
    splitter.actions.declare(
        declaration::PointerTest{test, text.joined({scope.end, text.range(callee).end})});
    return "!yc::impl::passes<decltype(" + test + "), int " + text.joined(scope) + "*>::value";
}

} // namespace

OrderedOperands operandsInOrder(Splitter &splitter, const Expr *expression) {
    OrderedOperands operands = operandsOf(expression);
    const auto *call = dyn_cast<CallExpr>(expression);
    if (call == nullptr || splitter.file.isHeader || operands.ordered != 1 ||
        !isa<CXXDependentScopeMemberExpr>(call->getCallee()->IgnoreParens()))
        return operands;
    if (const auto callees = splitter.file.catalog.instances().callees(call);
        callees.size() == 1 && callees.front() == nullptr) {
        operands.all.front() = call->getCallee();
        operands.arrowBase = nullptr;
    }
    return operands;
}

Code finishInOrder(Splitter &splitter, const Expr *operand, const Expr *user) {
    return OrderedOperand(splitter, operand, user).finish();
}

void checkOrder(Splitter &splitter, const Expr *expression) {
    const File &file = splitter.file;
    if (!splitter.demands.of(expression).suspends)
        return;
    const bool isOpen = isDependent(expression);
    if (isOpen && isa<InitListExpr, ParenListExpr, CXXUnresolvedConstructExpr>(expression))
        claim(splitter, "in_order", proofOfOrder(splitter, expression), "0");
    if (const auto *call = dyn_cast<CallExpr>(expression);
        call != nullptr && file.isHeader &&
        isa<DependentScopeDeclRefExpr>(call->getCallee()->IgnoreParens()) && isRepeatable(call) &&
        llvm::any_of(call->arguments(),
                     [&](const Expr *each) { return splitter.demands.of(each).suspends; }))
        claim(splitter, "calls_function", proofOfFunction(splitter, call), file.text.code(call));
    bool isAfter = false;
    for (const Expr *part : isOpen ? operandsOf(expression).all : sequenceOf(expression)) {
        if ((isOpen ? file.catalog.instances().followsUnwritten(part) : isAfter) &&
            splitter.demands.of(part).suspends)
            splitter.obstacle(
                part, "suspends after an initialiser or a conversion that is not written out");
        isAfter = isAfter || (!isOpen && isRunningDefault(file.ast, part));
    }
}

} // namespace yieldc::cxx
