#include "cxx/read/demands.h"

#include "cxx/ast/bit_fields.h"
#include "cxx/ast/dependent.h"
#include "cxx/ast/implicit_operations.h"
#include "cxx/ast/syntax.h"

namespace yieldc::cxx {

using namespace clang;

std::optional<Sequencing> DemandFinder::sequencing(const Expr *expression) const {
    std::optional<Sequencing> found;
    if (const auto *binary = dyn_cast<BinaryOperator>(expression))
        found = {binary->getOpcode(), binary->getLHS(), binary->getRHS()};
    if (const auto *call = dyn_cast<CXXOperatorCallExpr>(expression);
        call != nullptr && call->isTypeDependent() &&
        llvm::is_contained({OO_AmpAmp, OO_PipePipe, OO_Comma}, call->getOperator()))
        found = {BinaryOperator::getOverloadedOpcode(call->getOperator()), call->getArg(0),
                 call->getArg(1)};
    if (!found || !llvm::is_contained({BO_LAnd, BO_LOr, BO_Comma}, found->kind) ||
        (expression->isTypeDependent() && file_.catalog.instances().isOverloaded(expression)))
        return std::nullopt;
    return found;
}

bool DemandFinder::givesProxy(const Expr *operand) const {
    return operand->isTypeDependent() ? file_.catalog.instances().givesProxy(operand)
                                      : !proxiesOf(operand).empty();
}

bool DemandFinder::mayBeTemporary(const Expr *operand, const Expr *user) const {
    if (isCopiedArgument(file_.ast, operand, user) || givesProxy(operand))
        return true;
    if (extended_.contains(operand))
        return !isa<MaterializeTemporaryExpr>(operand);
    if (const auto *pack = dyn_cast<PackExpansionExpr>(operand))
        return file_.catalog.instances().temporary(pack->getPattern()) != nullptr;
    const auto *choice = dyn_cast<AbstractConditionalOperator>(user);
    const auto *conversion = dyn_cast<ExplicitCastExpr>(user);
    const std::optional<Sequencing> operation = sequencing(user);
    const bool isComma = operation && operation->kind == BO_Comma;
    const bool isDiscarded =
        (isComma && operand == operation->left) ||
        (conversion != nullptr && conversion->getTypeAsWritten()->isVoidType());
    // A cast to a known type has one itself, even where Clang has not yet chosen its conversion.
    const bool isOpen = isDependent(user) || isDependent(operand) ||
                        (conversion != nullptr && conversion->getCastKind() == CK_Dependent &&
                         isClassValue(operand));
    if (!isOpen || bracesOf(user) == operand || (isComma && !isDiscarded) ||
        (choice != nullptr && operand != choice->getCond()) ||
        isa<ParenExpr, FullExpr, LambdaExpr, CXXFoldExpr, PackExpansionExpr, ImplicitCastExpr,
            MaterializeTemporaryExpr, CXXBindTemporaryExpr>(user) ||
        (!isDependent(user) && !isDiscarded && !isa<ExplicitCastExpr>(user)))
        return false;
    const bool isBare =
        isDependent(operand) ||
        (operand->isPRValue() && initializerOf(operand) == initializerOf(asWritten(operand)));
    if (const Instances::Temporary *known = file_.catalog.instances().temporary(operand))
        return !known->converted.isNull() || isBare;
    if (!file_.isHeader || !hasType(operand))
        return false;
    if (isStable(file_.ast, operand))
        return !isDependent(operand) && operand->isPRValue() && deducesReference(user, operand);
    if (isDiscarded)
        return mayMakeObject(operand);
    if (choice != nullptr && !isDependent(operand) && operand->getType()->isScalarType())
        return false;
    return !isa<CXXDependentScopeMemberExpr>(operand->IgnoreParens()) && isBare;
}

bool DemandFinder::isExtended(const Expr *operand, const Expr *user) const {
    const Instances::Temporary *known = isDependent(user) || isDependent(operand)
                                            ? file_.catalog.instances().temporary(operand)
                                            : nullptr;
    return extended_.contains(operand) ||
           (known != nullptr && known->isExtended && bracesOf(user) != operand &&
            mayBeTemporary(operand, user));
}

Demands DemandFinder::of(const Expr *expression) {
    if (const auto found = known_.find(expression); found != known_.end())
        return found->second;
    Demands all;
    all.suspends = file_.catalog.isSuspension(expression);
    if (const auto *temporary = dyn_cast<MaterializeTemporaryExpr>(expression)) {
        all.temporaries = true;
        all.extended = isExtended(temporary);
    }
    if (const auto comma = sequencing(expression); comma && comma->kind == BO_Comma)
        all.temporaries = anyWritten(comma->left, [this](const Stmt *part) {
            return file_.catalog.instances().makesObject(part);
        });
    if (discardedObject(expression) != nullptr || leavesOutTemporary(expression) ||
        !file_.catalog.instances().lastingArrays(expression).empty() ||
        !file_.catalog.instances().withDefaults(expression).empty() ||
        (file_.isHeader && mayConvertOperands(file_.ast, expression)))
        all.temporaries = true;
    if (const Expr *call = impliedCall(expression)) {
        all.suspends = file_.catalog.isSuspension(call);
        all.temporaries = hasDestructor(call->getType());
    }
    if (isa<StmtExpr>(expression))
        forEachEvaluated(expression, [&](const Stmt *part) {
            all.suspends = all.suspends || file_.catalog.isSuspension(part);
        });
    // A pack's temporaries can't be given a slot each, and in a header any operand might be one.
    const bool isPack = file_.isHeader && isa<PackExpansionExpr, CXXFoldExpr>(expression);
    for (const Expr *operand : operandsOf(expression).all) {
        const Demands its = of(operand);
        all.suspends = all.suspends || its.suspends;
        all.temporaries = all.temporaries ||
                          (!isPack && (its.temporaries || mayBeTemporary(operand, expression)));
        all.extended = all.extended || its.extended || isExtended(operand, expression);
    }
    return known_[expression] = all;
}

} // namespace yieldc::cxx
