#include "cxx/ast/extended_temporaries.h"

#include "cxx/ast/aggregates.h"
#include "cxx/ast/operands.h"
#include "cxx/ast/syntax.h"

#include <llvm/Support/SaveAndRestore.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

// Those of its operands that may give the whole its value.
llvm::SmallVector<const Expr *, 2> outcomesOf(const Expr *value) {
    const auto *binary = dyn_cast<BinaryOperator>(value);
    const auto *call = dyn_cast<CXXOperatorCallExpr>(value);
    if (const auto *choice = dyn_cast<ConditionalOperator>(value))
        return {choice->getTrueExpr(), choice->getFalseExpr()};
    if (binary != nullptr && binary->isCommaOp())
        return {binary->getRHS()};
    if (call != nullptr && call->isTypeDependent() && call->getOperator() == OO_Comma)
        return {call->getArg(1)};
    return {};
}

// The `object` of `object.member`, `object.member[i]` or `object.*pointer`, or null.
const Expr *wholeOf(const Expr *value) {
    while (const auto *element = dyn_cast<ArraySubscriptExpr>(value->IgnoreParenImpCasts())) {
        value = element->getLHS();
        if (isa<CXXUnresolvedConstructExpr>(value->IgnoreParens()))
            return value;
    }
    value = value->IgnoreParenImpCasts();
    if (const auto *access = dyn_cast<BinaryOperator>(value);
        access != nullptr && access->getOpcode() == BO_PtrMemD)
        return access->getLHS();
    if (const auto *member = dyn_cast<CXXDependentScopeMemberExpr>(value))
        return member->isImplicitAccess() || member->isArrow() ? nullptr : member->getBase();
    const auto *member = dyn_cast<MemberExpr>(value);
    return member != nullptr && !member->isArrow() && isa<FieldDecl>(member->getMemberDecl()) &&
                   !member->getMemberDecl()->getType()->isReferenceType()
               ? member->getBase()
               : nullptr;
}

class ExtensionFinder {
public:
    explicit ExtensionFinder(const ASTContext &ast) : ast_(ast) {}

    void visit(QualType declared, bool isBound, const Expr *value, unsigned depth) {
        while (value != initializerOf(asWritten(value)))
            value = initializerOf(asWritten(value));
        if (!isDependent(value) && !value->isInstantiationDependent())
            return; // Clang has marked its temporaries
        for (const Expr *outcome : outcomesOf(value))
            visit({}, isBound, outcome, depth);
        const auto *conversion = dyn_cast<ExplicitCastExpr>(value);
        if (isBound && conversion != nullptr && conversion->getTypeAsWritten()->isReferenceType()) {
            found.hasCast = true;
            bind(conversion->getSubExpr(), depth);
        } else if (const Expr *whole = isBound ? wholeOf(value) : nullptr) {
            const llvm::SaveAndRestore outer(members_);
            while (const auto *element = dyn_cast<ArraySubscriptExpr>(value->IgnoreParenImpCasts()))
                value = element->getLHS();
            if (isa<CXXDependentScopeMemberExpr>(value->IgnoreParenImpCasts()))
                members_.push_back(value->IgnoreParenImpCasts());
            bind(whole, depth);
        } else if (const InitListExpr *list = isDependent(value) ? bracesOf(value) : nullptr) {
            const auto *named = dyn_cast<CXXUnresolvedConstructExpr>(value);
            visitElements(named != nullptr ? named->getTypeAsWritten() : declared, list, depth + 1);
        }
    }

    Extension found;

private:
    void bind(const Expr *operand, unsigned depth) {
        if (const MaterializeTemporaryExpr *temporary = boundTemporary(operand))
            found.operands.push_back({temporary, members_});
        else if (hasType(operand) && !isStable(ast_, operand) && wholeOf(operand) == nullptr &&
                 (isDependent(operand) || operand->isPRValue()))
            found.operands.push_back({operand, members_});
        visit({}, /*isBound=*/true, operand, depth);
    }

    void visitElements(QualType type, const InitListExpr *list, unsigned depth) {
        found.braceDepth = std::max(found.braceDepth, depth);
        const std::vector<QualType> fields = fieldTypes(type, list);
        for (unsigned i = 0; i < list->getNumInits(); ++i) {
            const QualType field = i < fields.size() ? fields[i] : QualType();
            if (!field.isNull() && field->isReferenceType())
                bind(list->getInit(i), depth);
            else
                visit({}, /*isBound=*/false, list->getInit(i), depth);
        }
    }

    const ASTContext &ast_;
    std::vector<const Expr *> members_;
};

} // namespace

Extension extensionOf(const ASTContext &ast, QualType declared, bool isReference,
                      const Expr *initializer) {
    ExtensionFinder finder(ast);
    finder.visit(declared, isReference, initializer, 0);
    return std::move(finder.found);
}

const Expr *extendedTemporary(const Expr *initializer) {
    const Expr *value = initializerOf(initializer);
    if (isa<MaterializeTemporaryExpr, CXXStdInitializerListExpr>(value))
        return value;
    llvm::SmallVector<const Expr *, 2> parts = outcomesOf(value);
    const auto *conversion = dyn_cast<CastExpr>(value);
    if (const auto *list = dyn_cast<InitListExpr>(value))
        llvm::append_range(parts, list->inits());
    else if (conversion != nullptr &&
             (value->isGLValue() || isa<InitListExpr>(conversion->getSubExpr())) &&
             conversion->getCastKind() != CK_UserDefinedConversion)
        parts.push_back(conversion->getSubExpr());
    else if (const Expr *whole = value->isGLValue() ? wholeOf(value) : nullptr)
        parts.push_back(whole);
    for (const Expr *part : parts)
        if (const Expr *temporary = extendedTemporary(part))
            return temporary;
    return nullptr;
}

} // namespace yieldc::cxx
