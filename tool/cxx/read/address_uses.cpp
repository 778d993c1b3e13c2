#include "cxx/read/address_uses.h"

#include "cxx/ast/syntax.h"
#include "parse/library_functions.h"

namespace yieldc::cxx {

using namespace clang;

const Stmt *AddressTracer::lastUseOf(const FunctionDecl *function, const DeclRefExpr *name) {
    // In a template, a lambda may not show what it captures, or how.
    return name->refersToEnclosingVariableOrCapture() ? nullptr
                                                      : trace(function, name, Relation::Object);
}

const Stmt *AddressTracer::trace(const FunctionDecl *function, const Expr *start,
                                 Relation relation) {
    std::unique_ptr<ParentMap> &known = parents_[function];
    if (known == nullptr)
        known = std::make_unique<ParentMap>(function->getBody());
    const ParentMap &parents = *known;
    for (const Stmt *part = start; parents.hasParent(part); part = parents.getParent(part)) {
        const Stmt *user = parents.getParent(part);
        // The last statement of a statement expression is its value.
        if (isa_and_nonnull<StmtExpr>(parents.getParent(user)))
            return nullptr;
        if (relation == Relation::Object && yieldsCopy(function, user))
            return user;
        relation = relationOf(user, part, relation);
        if (relation == Relation::Kept)
            return nullptr;
        if (relation == Relation::UsedUp)
            return isa<Expr>(user) ? user : part;
    }
    return nullptr;
}

// Whether the statement is a yc_yield that only reads a scalar.
bool AddressTracer::yieldsCopy(const FunctionDecl *function, const Stmt *statement) {
    const Routine *routine = catalog_.coroutine(function);
    if (routine == nullptr || routine->yielded.isNull() || markerOf(statement) != Marker::Yield)
        return false;
    const auto *yield = cast<CallExpr>(statement);
    return routine->yielded->isScalarType() && yield->getNumArgs() == 1 &&
           yield->getArg(0)->getType()->isScalarType();
}

AddressTracer::Relation AddressTracer::relationOf(const Stmt *user, const Stmt *operand,
                                                  Relation relation) {
    if (isa<CompoundStmt, IfStmt, WhileStmt, DoStmt, ForStmt>(user))
        return Relation::UsedUp;
    if (const auto *expression = dyn_cast<Expr>(user);
        expression == nullptr || isDependent(expression))
        return Relation::Kept;
    if (isa<ParenExpr, FullExpr>(user))
        return relation;
    if (isa<UnaryExprOrTypeTraitExpr>(user))
        return Relation::UsedUp;
    if (const auto *conversion = dyn_cast<CastExpr>(user))
        return afterCast(conversion, relation);
    if (const auto *unary = dyn_cast<UnaryOperator>(user))
        return afterUnary(unary, relation);
    if (const auto *binary = dyn_cast<BinaryOperator>(user))
        return afterBinary(binary, operand, relation);
    if (isa<ArraySubscriptExpr>(user) && relation == Relation::Pointer)
        return Relation::Object;
    if (const auto *member = dyn_cast<MemberExpr>(user))
        return isa<FieldDecl>(member->getMemberDecl()) ? Relation::Object : Relation::Kept;
    if (const auto *copy = dyn_cast<CXXConstructExpr>(user))
        return relation == Relation::Object && copy->getConstructor()->isTrivial()
                   ? Relation::UsedUp
                   : Relation::Kept;
    if (const auto *call = dyn_cast<CallExpr>(user))
        return afterCall(call, operand, relation);
    return Relation::Kept;
}

AddressTracer::Relation AddressTracer::afterCast(const CastExpr *cast, Relation relation) {
    switch (cast->getCastKind()) {
    case CK_ToVoid:
    case CK_PointerToBoolean:
        return Relation::UsedUp;
    case CK_LValueToRValue:
        return relation == Relation::PointerVariable ? Relation::Pointer : Relation::UsedUp;
    case CK_ArrayToPointerDecay:
        return Relation::Pointer;
    case CK_NoOp:
    case CK_BitCast:
    case CK_DerivedToBase:
    case CK_UncheckedDerivedToBase:
        return relation;
    default:
        return Relation::Kept;
    }
}

AddressTracer::Relation AddressTracer::afterUnary(const UnaryOperator *unary, Relation relation) {
    if (unary->isPrefix())
        return relation;
    if (unary->isPostfix())
        return relation == Relation::PointerVariable ? Relation::Pointer : Relation::UsedUp;
    if (unary->getOpcode() == UO_Deref && relation == Relation::Pointer)
        return Relation::Object;
    return unary->getOpcode() == UO_AddrOf && relation == Relation::Object ? Relation::Pointer
                                                                           : Relation::Kept;
}

AddressTracer::Relation AddressTracer::afterBinary(const BinaryOperator *binary,
                                                   const Stmt *operand, Relation relation) {
    if (binary->isAssignmentOp())
        return operand == binary->getLHS() ? relation : Relation::Kept;
    if (binary->isCommaOp())
        return operand == binary->getLHS() ? Relation::UsedUp : relation;
    if (binary->isAdditiveOp() && binary->getType()->isPointerType())
        return relation;
    return binary->isAdditiveOp() || binary->isComparisonOp() ? Relation::UsedUp : Relation::Kept;
}

AddressTracer::Relation AddressTracer::afterCall(const CallExpr *call, const Stmt *operand,
                                                 Relation relation) {
    const unsigned position = llvm::find(call->arguments(), operand) - call->arg_begin();
    const FunctionDecl *callee = call->getDirectCallee();
    // An operator's arguments may include its object, and so not line up with its parameters.
    if (relation == Relation::PointerVariable || position == call->getNumArgs() ||
        callee == nullptr || isa<CXXOperatorCallExpr>(call) || markerOf(call) != Marker::None)
        return Relation::Kept;
    if (keepsNoArgument(call))
        return position == 0 && call->getType()->isPointerType() ? Relation::Pointer
                                                                 : Relation::UsedUp;
    return keepsParameter(callee, position) ? Relation::Kept : Relation::UsedUp;
}

// Whether the function may hold on to what a parameter points at once it has returned.
bool AddressTracer::keepsParameter(const FunctionDecl *function, unsigned position) {
    function = function->getDefinition();
    if (function == nullptr || !isa_and_nonnull<CompoundStmt>(function->getBody()) ||
        function->isWeak() || position >= function->getNumParams() ||
        isGeneratorType(function->getReturnType()))
        return true;
    const auto *method = dyn_cast<CXXMethodDecl>(function);
    const Routine *routine = catalog_.coroutine(function);
    if ((method != nullptr && (method->isVirtual() || method->isExplicitObjectMemberFunction())) ||
        (routine != nullptr && routine->origin != Routine::Origin::ThisFile))
        return true;
    const ParmVarDecl *parameter = function->getParamDecl(position);
    // Recursion finds this entry, and so assumes the worst.
    if (const auto [entry, isNew] = kept_.try_emplace(parameter, true); !isNew)
        return entry->second;
    const Relation relation =
        parameter->getType()->isReferenceType() ? Relation::Object : Relation::PointerVariable;
    const bool keeps = anyWritten(function->getBody(), [&](const Stmt *part) {
        const auto *name = dyn_cast<DeclRefExpr>(part);
        return name != nullptr && name->getDecl() == parameter &&
               trace(function, name, relation) == nullptr;
    });
    return kept_[parameter] = keeps;
}

} // namespace yieldc::cxx
