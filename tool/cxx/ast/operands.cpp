#include "cxx/ast/operands.h"

#include "cxx/ast/class_behaviour.h"
#include "cxx/ast/implicit_operations.h"
#include "cxx/ast/spelling.h"
#include "cxx/ast/syntax.h"

#include <clang/AST/Attr.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

// A standard container copies a list of plain values, so nothing can point into that list.
const Expr *copiedList(const Expr *expression) {
    const auto *construction = dyn_cast<CXXConstructExpr>(expression);
    if (construction == nullptr || !copiesItsList(construction))
        return nullptr;
    const Expr *array = asWritten(construction->getArg(0));
    return array->getType()->getBaseElementTypeUnsafe()->isScalarType() ? array : nullptr;
}

// These have no value that could be held, so their own operands stand in for them.
bool isTransparent(const Expr *operand) {
    const auto *list = dyn_cast<InitListExpr>(operand);
    const Expr *bare = operand->IgnoreParenImpCasts();
    const auto *member = dyn_cast<MemberExpr>(bare);
    return (list != nullptr && isElided(list)) || isa<DesignatedInitExpr>(operand) ||
           (!operand->getType().isNull() &&
            operand->hasPlaceholderType(BuiltinType::BoundMember)) ||
           (member != nullptr && isa<CXXMethodDecl>(member->getMemberDecl()));
}

void addOperand(const Stmt *child, bool isCallee, OrderedOperands &operands) {
    const auto *operand = dyn_cast<Expr>(child);
    if (operand == nullptr ||
        isa<CXXDefaultArgExpr, CXXDefaultInitExpr, ImplicitValueInitExpr>(operand) ||
        isOmitted(operand))
        return;
    const auto *binary = dyn_cast<BinaryOperator>(operand);
    const bool mayBeMethod =
        isa<CXXDependentScopeMemberExpr, UnresolvedMemberExpr, ParenExpr>(operand) ||
        (binary != nullptr && binary->isPtrMemOp());
    if (!isTransparent(operand) && !(isCallee && mayBeMethod)) {
        operands.all.push_back(operand);
        return;
    }
    for (const Stmt *part : evaluatedChildren(operand))
        addOperand(part, isCallee && isa<ParenExpr>(operand), operands);
}

bool runsLeftFirst(OverloadedOperatorKind kind) {
    return llvm::is_contained({OO_LessLess, OO_GreaterGreater, OO_Subscript, OO_ArrowStar,
                               OO_AmpAmp, OO_PipePipe, OO_Comma, OO_Call},
                              kind);
}

bool isLiteral(const Expr *expression) {
    return isa<IntegerLiteral, FloatingLiteral, CharacterLiteral, StringLiteral, CXXBoolLiteralExpr,
               CXXNullPtrLiteralExpr, GNUNullExpr, SizeOfPackExpr, UnaryExprOrTypeTraitExpr,
               PredefinedExpr>(expression);
}

} // namespace

OrderedOperands operandsOf(const Expr *expression) {
    OrderedOperands operands;
    if (const MaterializeTemporaryExpr *source = elidedSource(expression))
        return {{source->getSubExpr()}};
    if (const Expr *list = copiedList(expression))
        return {{list}};
    const auto *overloaded = dyn_cast<CXXOperatorCallExpr>(expression);
    const auto *call = dyn_cast<CallExpr>(expression);
    if (call != nullptr) {
        if (overloaded == nullptr && !isa<UserDefinedLiteral>(call))
            addOperand(call->getCallee(), /*isCallee=*/true, operands);
        operands.ordered = operands.all.size();
        if (const CallObject object = objectOf(call); object.isArrow)
            operands.arrowBase = object.base;
        if (!isUnevaluatedBuiltin(call))
            for (const Expr *argument : call->arguments())
                addOperand(argument, /*isCallee=*/false, operands);
    } else if (const auto *allocation = dyn_cast<CXXNewExpr>(expression)) {
        // The size and the place come before the initialiser.
        for (const Stmt *child : evaluatedChildren(allocation))
            if (child != allocation->getInitializer())
                addOperand(child, /*isCallee=*/false, operands);
        operands.ordered = operands.all.size();
        if (allocation->hasInitializer())
            addOperand(allocation->getInitializer(), /*isCallee=*/false, operands);
    } else if (const auto *lambda = dyn_cast<LambdaExpr>(expression)) {
        // Captures have no order, and a plain one has no text that could name a slot.
        for (const auto &[capture, value] : llvm::zip(lambda->captures(), lambda->capture_inits()))
            if (lambda->isInitCapture(&capture))
                addOperand(value, /*isCallee=*/false, operands);
    } else {
        for (const Stmt *child : writtenChildren(expression))
            addOperand(child, /*isCallee=*/false, operands);
        if (const CallObject object = objectOfMember(expression); object.isArrow)
            operands.arrowBase = object.base;
    }

    const auto *binary = dyn_cast<BinaryOperator>(expression);
    const OverloadedOperatorKind kind =
        overloaded != nullptr ? overloaded->getOperator()
        : binary != nullptr   ? BinaryOperator::getOverloadedOperator(binary->getOpcode())
                              : OO_None;
    const auto *construction = dyn_cast<CXXConstructExpr>(expression);
    const bool isAssignment = CXXOperatorCallExpr::isAssignmentOp(kind);
    if (isAssignment)
        std::ranges::reverse(operands.all);
    if (isAssignment || runsLeftFirst(kind) || isa<ArraySubscriptExpr>(expression) ||
        (binary != nullptr && binary->isPtrMemOp()))
        operands.ordered = 1;
    if (isa<InitListExpr, CXXParenListInitExpr, LambdaExpr>(expression) ||
        (construction != nullptr && construction->isListInitialization()))
        operands.ordered = operands.all.size();
    return operands;
}

bool isStable(const ASTContext &ast, const Expr *expression) {
    expression = expression->IgnoreParens();
    if (isLiteral(expression) ||
        isa<DeclRefExpr, CXXThisExpr, UnresolvedLookupExpr, DependentScopeDeclRefExpr>(expression))
        return true;
    const auto isStableObject = [&](const Expr *base, bool isArrow) {
        return isArrow ? isa<CXXThisExpr>(base->IgnoreParenImpCasts()) : isStable(ast, base);
    };
    if (const auto *member = dyn_cast<MemberExpr>(expression))
        return isStableObject(member->getBase(), member->isArrow());
    if (const auto *member = dyn_cast<CXXDependentScopeMemberExpr>(expression))
        return member->isImplicitAccess() || isStableObject(member->getBase(), member->isArrow());
    if (const auto *operation = dyn_cast<UnaryOperator>(expression);
        operation != nullptr && operation->getOpcode() == UO_AddrOf)
        return isStable(ast, operation->getSubExpr());
    if (const auto *conversion = dyn_cast<ImplicitCastExpr>(expression);
        conversion != nullptr && conversion->getCastKind() != CK_LValueToRValue &&
        isStable(ast, conversion->getSubExpr()))
        return true;
    return !isDependent(expression) && !expression->isValueDependent() && expression->isPRValue() &&
           expression->getType()->isScalarType() &&
           !anyWritten(
               expression,
               llvm::IsaPred<CallExpr, CXXBindTemporaryExpr, MaterializeTemporaryExpr, StmtExpr>) &&
           expression->isCXX11ConstantExpr(ast);
}

const Expr *impliedCall(const Expr *expression) {
    const auto *comparison = dyn_cast<CXXRewrittenBinaryOperator>(expression);
    return comparison != nullptr ? comparison->getDecomposedForm().InnerBinOp : nullptr;
}

bool isRepeatable(const Expr *expression) {
    return !anyWritten(expression,
                       [](const Stmt *part) { return isa<LambdaExpr, StmtExpr>(part); });
}

bool hasType(const Expr *expression) {
    const Expr *written = asWritten(expression)->IgnoreParens();
    if (const auto *address = dyn_cast<UnaryOperator>(written);
        address != nullptr && address->getOpcode() == UO_AddrOf)
        written = address->getSubExpr();
    return !isBraced(expression) && !isa<OverloadExpr, ParenListExpr>(written);
}

bool isMovable(Sema &sema, QualType type) {
    CXXRecordDecl *record = type->getAsCXXRecordDecl();
    if (record == nullptr || type->isDependentType() || !record->hasDefinition())
        return !type->isArrayType();
    const CXXConstructorDecl *move = sema.LookupMovingConstructor(record, 0);
    return move != nullptr && !move->isDeleted() && move->getAccess() == AS_public;
}

bool isPlain(Sema &sema, QualType type) {
    CXXRecordDecl *record = type->getAsCXXRecordDecl();
    if (type->isDependentType() || record == nullptr)
        return !type->isDependentType() && type->isScalarType();
    if (!record->hasDefinition() || !record->isTriviallyCopyable() ||
        !record->hasTrivialDestructor())
        return false;
    const CXXConstructorDecl *copy = sema.LookupCopyingConstructor(record, Qualifiers::Const);
    return copy != nullptr && copy->isTrivial() && !copy->isDeleted() &&
           copy->getAccess() == AS_public;
}

bool copiesItsList(const CXXConstructExpr *construction) {
    return construction->isStdInitListInitialization() && hasDestructor(construction->getType()) &&
           construction->getConstructor()->getParent()->isInStdNamespace() &&
           isa<CXXStdInitializerListExpr>(construction->getArg(0));
}

bool isObjectElement(const Expr *element) {
    const QualType type = element->getType();
    return element->isPRValue() && type->getBaseElementTypeUnsafe()->isRecordType() &&
           (hasDestructor(type) ||
            !type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl()->isTriviallyCopyable());
}

bool needsItsPlace(const ASTContext &ast, const Expr *element) {
    const auto *construction = dyn_cast<CXXConstructExpr>(initializerOf(element)->IgnoreCasts());
    const bool mayKnowAddress = construction != nullptr &&
                                !construction->getConstructor()->isTrivial() &&
                                !isStandardClass(construction->getType());
    const auto *list = dyn_cast<InitListExpr>(initializerOf(element));
    return isObjectElement(element) || isRunningDefault(ast, element) ||
           (element->isPRValue() && mayKnowAddress) ||
           (list != nullptr && llvm::any_of(list->inits(), [&](const Expr *each) {
                return needsItsPlace(ast, each);
            }));
}

bool hasSeparateElements(const ASTContext &ast, const InitListExpr *list) {
    const auto isUnwritten = [&](const Stmt *part) {
        const auto *unsaid = dyn_cast<CXXDefaultInitExpr>(part);
        return unsaid != nullptr &&
               !(llvm::is_contained(list->inits(), unsaid) && spellDefault(unsaid));
    };
    if (anyWritten(list, isUnwritten))
        return false;
    if (const ArrayType *array = ast.getAsArrayType(list->getType()))
        return spell(ast, array->getElementType()).has_value();
    const CXXRecordDecl *record = list->getType()->getAsCXXRecordDecl();
    return record != nullptr && !record->isUnion() && record->getNumBases() == 0 &&
           !record->hasAttr<PackedAttr>() &&
           llvm::all_of(record->fields(), [&](const FieldDecl *field) {
               return !field->isBitField() && !field->hasAttr<PackedAttr>() &&
                      !field->getType()->isReferenceType() && field->getIdentifier() != nullptr &&
                      spell(ast, field->getType());
           });
}

} // namespace yieldc::cxx
