#include "parse/arithmetic_types.h"

#include <clang/AST/ASTContext.h>
#include <llvm/Support/Regex.h>

namespace yieldc {
namespace {

using namespace clang;

bool isNumber(QualType type) {
    return type->isBuiltinType() && type->isArithmeticType();
}

// The operands whose types decide that of an operator's result.
std::vector<const Expr *> decidingOperands(const Expr *value) {
    if (const auto *unary = dyn_cast<UnaryOperator>(value);
        unary != nullptr && llvm::is_contained({UO_Plus, UO_Minus, UO_Not}, unary->getOpcode()))
        return {unary->getSubExpr()};
    if (const auto *choice = dyn_cast<AbstractConditionalOperator>(value))
        return {choice->getTrueExpr(), choice->getFalseExpr()};
    const auto *binary = dyn_cast<BinaryOperator>(value);
    if (binary != nullptr && binary->isShiftOp())
        return {binary->getLHS()};
    if (binary != nullptr && !binary->getLHS()->getType()->isPointerType() &&
        (binary->isAdditiveOp() || binary->isMultiplicativeOp() || binary->isBitwiseOp()))
        return {binary->getLHS(), binary->getRHS()};
    return {};
}

// The expression that this one takes its type from unchanged, or null.
const Expr *sourceOfType(const Expr *value) {
    if (const auto *comma = dyn_cast<BinaryOperator>(value); comma && comma->isCommaOp())
        return comma->getRHS();
    if (const auto *opaque = dyn_cast<OpaqueValueExpr>(value))
        return opaque->getSourceExpr();
    if (const auto *block = dyn_cast<StmtExpr>(value))
        return dyn_cast_or_null<Expr>(block->getSubStmt()->body_back());
    const auto *name = dyn_cast<DeclRefExpr>(value);
    const auto *variable = name != nullptr ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
    return variable != nullptr && isa<AutoType>(variable->getType()) ? variable->getInit()
                                                                     : nullptr;
}

void collect(const ASTContext &ast, const Expr *value, ArithmeticType &result) {
    const Expr *written = value->IgnoreParenImpCasts();
    // A bit-field or an enum is promoted by rules of its own.
    const bool isPlain = isNumber(written->getType()) && !written->refersToBitField();
    if (const Expr *source = isPlain ? sourceOfType(written) : nullptr) {
        collect(ast, source, result);
    } else if (const auto operands = decidingOperands(written); isPlain && !operands.empty()) {
        result.isConverted = true;
        for (const Expr *operand : operands)
            collect(ast, operand, result);
    } else {
        const QualType type = isPlain ? written->getType().getLocalUnqualifiedType()
                                      : value->getType().getCanonicalType().getUnqualifiedType();
        if (!llvm::is_contained(result.operands, type))
            result.operands.push_back(type);
    }
}

// No int is narrower than these, so what they are promoted to is as Clang says.
bool mayVary(QualType type) {
    static const llvm::Regex narrow("^u?int(8|16)_t$");
    const auto *alias = type->getAs<TypedefType>();
    return alias != nullptr && !narrow.match(alias->getDecl()->getName());
}

// As in `size + 1`. The "fast" types are wide with one library and narrow with another.
bool outranksInt(const ASTContext &ast, QualType type) {
    return mayVary(type) && ast.getTypeSize(type) >= 32 &&
           !type->getAs<TypedefType>()->getDecl()->getName().contains("_fast");
}

} // namespace

const Expr *beforeWidening(const ASTContext &ast, const Expr *value) {
    const auto *cast = dyn_cast<ImplicitCastExpr>(value);
    if (cast == nullptr ||
        !llvm::is_contained({CK_IntegralCast, CK_FloatingCast}, cast->getCastKind()))
        return value;
    const Expr *operand = cast->getSubExpr();
    const bool widens = isNumber(operand->getType()) && operand->getSourceBitField() == nullptr &&
                        ast.getTypeSize(operand->getType()) <= ast.getTypeSize(cast->getType());
    return widens ? beforeWidening(ast, operand) : value;
}

std::optional<ArithmeticType> arithmeticTypeOf(const ASTContext &ast, const Expr *value) {
    if (!isNumber(value->getType()) ||
        !ast.hasSameUnqualifiedType(value->getType(), value->IgnoreParenImpCasts()->getType()))
        return std::nullopt;
    ArithmeticType result;
    collect(ast, value, result);
    if (llvm::none_of(result.operands, mayVary))
        return std::nullopt;
    // In the common case the typedef alone says it, and reads better.
    std::vector<QualType> beyondInt = result.operands;
    std::erase(beyondInt, QualType(ast.IntTy));
    if (beyondInt.size() == 1 && outranksInt(ast, beyondInt.front()))
        return ArithmeticType{beyondInt, /*isConverted=*/false};
    return result;
}

} // namespace yieldc
