#include "cxx/ast/bit_fields.h"

#include "cxx/ast/syntax.h"

#include <clang/AST/Attr.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

// The operand that an assignment, a `++` or a comma passes on.
const Expr *designated(const Expr *expression) {
    expression = asWritten(expression)->IgnoreParens();
    if (const auto *binary = dyn_cast<BinaryOperator>(expression);
        binary != nullptr && (binary->isAssignmentOp() || binary->isCommaOp()))
        return designated(binary->isCommaOp() ? binary->getRHS() : binary->getLHS());
    const auto *unary = dyn_cast<UnaryOperator>(expression);
    return unary != nullptr && unary->isPrefix() ? designated(unary->getSubExpr()) : expression;
}

} // namespace

bool isMemberOrBinding(const Expr *expression) {
    const auto *name = dyn_cast<DeclRefExpr>(expression);
    return isa<MemberExpr, CXXDependentScopeMemberExpr>(expression) ||
           (name != nullptr && isa<BindingDecl>(name->getDecl()));
}

bool isPacked(const Expr *expression) {
    const auto *member = dyn_cast<MemberExpr>(expression);
    const auto *field = member != nullptr ? dyn_cast<FieldDecl>(member->getMemberDecl()) : nullptr;
    return field != nullptr &&
           (field->hasAttr<PackedAttr>() || field->getParent()->hasAttr<PackedAttr>());
}

bool isCopiedArgument(const ASTContext &ast, const Expr *operand, const Expr *user) {
    if (!isPacked(operand->IgnoreParenNoopCasts(ast)) || isDependent(user) ||
        !operand->isLValue() || !operand->getType().isConstQualified() ||
        !operand->getType().isPODType(ast) || operand->getType()->isArrayType() ||
        ast.getTypeAlignInChars(operand->getType()).isOne())
        return false;
    const auto *call = dyn_cast<CallExpr>(user);
    return call != nullptr ? llvm::is_contained(call->arguments(), operand)
                           : isa<CXXConstructExpr>(user);
}

bool isAlwaysBitField(const Instances &instances, const Expr *expression) {
    const Expr *name = designated(expression);
    if (name->refersToBitField() || asWritten(expression)->refersToBitField())
        return true;
    const Instances::MemberFacts known = instances.member(name);
    return name->isTypeDependent() && known.isBitField && !known.isPacked && !known.isOrdinary;
}

bool mayLackAnAddress(const Instances &instances, const Expr *expression) {
    const Expr *name = designated(expression);
    if (!isMemberOrBinding(name) || isAlwaysBitField(instances, expression))
        return false;
    if (!name->isTypeDependent())
        return isPacked(name);
    const Instances::MemberFacts known = instances.member(name);
    return !instances.areAllInSight() || known.isBitField || known.isPacked;
}

} // namespace yieldc::cxx
