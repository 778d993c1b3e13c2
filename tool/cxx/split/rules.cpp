#include "cxx/split/rules.h"

#include "cxx/ast/syntax.h"

#include <clang/Basic/Builtins.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

Rule ruleForCast(CastKind kind) {
    switch (kind) {
    case CK_ToVoid:
        return Rule::Discard;
    case CK_LValueToRValue:
        return Rule::Load;
    // The operand of these two is the call that does the work.
    case CK_ConstructorConversion:
    case CK_UserDefinedConversion:
    // The same object or bits.
    case CK_NoOp:
    case CK_Dependent:
    case CK_BitCast:
    case CK_LValueBitCast:
    case CK_LValueToRValueBitCast:
    case CK_AtomicToNonAtomic:
    case CK_NonAtomicToAtomic:
    case CK_ToUnion:
    // Addresses.
    case CK_ArrayToPointerDecay:
    case CK_FunctionToPointerDecay:
    case CK_BuiltinFnToFnPtr:
    case CK_BaseToDerived:
    case CK_DerivedToBase:
    case CK_UncheckedDerivedToBase:
    case CK_Dynamic:
    case CK_NullToPointer:
    case CK_IntegralToPointer:
    case CK_PointerToIntegral:
    case CK_PointerToBoolean:
    case CK_NullToMemberPointer:
    case CK_BaseToDerivedMemberPointer:
    case CK_DerivedToBaseMemberPointer:
    case CK_ReinterpretMemberPointer:
    case CK_MemberPointerToBoolean:
    // Numbers.
    case CK_IntegralCast:
    case CK_IntegralToBoolean:
    case CK_IntegralToFloating:
    case CK_BooleanToSignedIntegral:
    case CK_FloatingCast:
    case CK_FloatingToBoolean:
    case CK_FloatingToIntegral:
    case CK_VectorSplat:
    case CK_FloatingRealToComplex:
    case CK_FloatingComplexCast:
    case CK_FloatingComplexToReal:
    case CK_FloatingComplexToBoolean:
    case CK_FloatingComplexToIntegralComplex:
    case CK_IntegralRealToComplex:
    case CK_IntegralComplexCast:
    case CK_IntegralComplexToReal:
    case CK_IntegralComplexToBoolean:
    case CK_IntegralComplexToFloatingComplex:
        return Rule::Operands;
    default:
        return Rule::None;
    }
}

// Clang's table of builtins says which never run their arguments. Two others take the text of an
// argument for an instruction, and the rest take values as any function does.
Rule ruleForCall(const CallExpr *call) {
    if (isUnevaluatedBuiltin(call))
        return Rule::Leaf;
    const unsigned builtin = call->getBuiltinCallee();
    return builtin == Builtin::BI__builtin_call_with_static_chain ||
                   builtin == Builtin::BI__builtin_preserve_access_index
               ? Rule::Indivisible
               : Rule::Call;
}

// On vectors, `&&` and `||` evaluate both sides.
Rule ruleForOperator(OverloadedOperatorKind kind, const Expr *operation) {
    if (kind == OO_Comma)
        return Rule::Comma;
    return (kind == OO_AmpAmp || kind == OO_PipePipe) && !operation->getType()->isVectorType()
               ? Rule::ShortCircuit
               : Rule::Operands;
}

} // namespace

Rule ruleFor(const Expr *node) {
    switch (node->getStmtClass()) {
    // Constants and names.
    case Stmt::IntegerLiteralClass:
    case Stmt::FloatingLiteralClass:
    case Stmt::ImaginaryLiteralClass:
    case Stmt::CharacterLiteralClass:
    case Stmt::StringLiteralClass:
    case Stmt::CXXBoolLiteralExprClass:
    case Stmt::CXXNullPtrLiteralExprClass:
    case Stmt::GNUNullExprClass:
    case Stmt::PredefinedExprClass:
    case Stmt::SourceLocExprClass:
    case Stmt::AddrLabelExprClass:
    case Stmt::CXXThisExprClass:
    case Stmt::DeclRefExprClass:
    case Stmt::DependentScopeDeclRefExprClass:
    case Stmt::UnresolvedLookupExprClass:
    case Stmt::SubstNonTypeTemplateParmExprClass:
    case Stmt::SubstNonTypeTemplateParmPackExprClass:
    case Stmt::FunctionParmPackExprClass:
    case Stmt::CXXScalarValueInitExprClass:
    case Stmt::ImplicitValueInitExprClass:
    // Questions about types.
    case Stmt::SizeOfPackExprClass:
    case Stmt::CXXNoexceptExprClass:
    case Stmt::TypeTraitExprClass:
    case Stmt::ArrayTypeTraitExprClass:
    case Stmt::ExpressionTraitExprClass:
    case Stmt::ConceptSpecializationExprClass:
    case Stmt::RequiresExprClass:
    // The rule of the node that these belong to sees to them.
    case Stmt::CXXDefaultArgExprClass:
    case Stmt::CXXDefaultInitExprClass:
    case Stmt::OpaqueValueExprClass:
    case Stmt::ArrayInitIndexExprClass:
    case Stmt::NoInitExprClass:
        return Rule::Leaf;

    // Wrappers.
    case Stmt::ParenExprClass:
    case Stmt::ConstantExprClass:
    case Stmt::ExprWithCleanupsClass:
    case Stmt::CXXBindTemporaryExprClass:
    case Stmt::DesignatedInitExprClass:
    case Stmt::ArrayInitLoopExprClass:
    // Operations.
    case Stmt::UnaryOperatorClass:
    case Stmt::CompoundAssignOperatorClass:
    case Stmt::ArraySubscriptExprClass:
    case Stmt::MemberExprClass:
    case Stmt::UnresolvedMemberExprClass:
    case Stmt::CXXDependentScopeMemberExprClass:
    case Stmt::CXXPseudoDestructorExprClass:
    case Stmt::CXXNewExprClass:
    case Stmt::CXXDeleteExprClass:
    case Stmt::CXXThrowExprClass:
    case Stmt::LambdaExprClass:
    case Stmt::ParenListExprClass:
    case Stmt::CXXParenListInitExprClass:
    case Stmt::CompoundLiteralExprClass:
    // Builtins with nodes of their own.
    case Stmt::OffsetOfExprClass:
    case Stmt::VAArgExprClass:
    case Stmt::AtomicExprClass:
    case Stmt::ExtVectorElementExprClass:
    case Stmt::ShuffleVectorExprClass:
    case Stmt::ConvertVectorExprClass:
        return Rule::Operands;

    case Stmt::ImplicitCastExprClass:
    case Stmt::CStyleCastExprClass:
    case Stmt::CXXFunctionalCastExprClass:
    case Stmt::CXXStaticCastExprClass:
    case Stmt::CXXDynamicCastExprClass:
    case Stmt::CXXReinterpretCastExprClass:
    case Stmt::CXXConstCastExprClass:
    case Stmt::BuiltinBitCastExprClass:
        return ruleForCast(cast<CastExpr>(node)->getCastKind());

    case Stmt::CallExprClass:
    case Stmt::CXXMemberCallExprClass:
    case Stmt::UserDefinedLiteralClass:
        return ruleForCall(cast<CallExpr>(node));
    case Stmt::CXXOperatorCallExprClass: {
        // In a template this may yet turn out to be the language's own operator.
        const Rule own = ruleForOperator(cast<CXXOperatorCallExpr>(node)->getOperator(), node);
        return node->isTypeDependent() && own != Rule::Operands ? own : Rule::Call;
    }
    case Stmt::BinaryOperatorClass:
        return ruleForOperator(
            BinaryOperator::getOverloadedOperator(cast<BinaryOperator>(node)->getOpcode()), node);
    case Stmt::CXXRewrittenBinaryOperatorClass:
        return Rule::Operands;
    case Stmt::ConditionalOperatorClass:
        return Rule::Choice;
    case Stmt::CXXConstructExprClass:
    case Stmt::CXXTemporaryObjectExprClass:
        return Rule::Construction;
    case Stmt::InitListExprClass:
    case Stmt::CXXUnresolvedConstructExprClass:
        return Rule::Braces;
    case Stmt::CXXStdInitializerListExprClass:
        return Rule::List;
    case Stmt::MaterializeTemporaryExprClass:
        return Rule::Temporary;

    case Stmt::StmtExprClass:
    case Stmt::BinaryConditionalOperatorClass:
    case Stmt::CXXFoldExprClass:
    case Stmt::PackExpansionExprClass:
    case Stmt::PackIndexingExprClass:
    case Stmt::ChooseExprClass:
    case Stmt::GenericSelectionExprClass:
    case Stmt::PseudoObjectExprClass:
    case Stmt::CXXTypeidExprClass:
    case Stmt::UnaryExprOrTypeTraitExprClass:
    case Stmt::DesignatedInitUpdateExprClass:
        return Rule::Indivisible;
    default:
        return Rule::None;
    }
}

std::string nameOfConstruct(const Expr *node) {
    if (isa<StmtExpr>(node))
        return "a statement expression";
    if (isa<BinaryConditionalOperator>(node))
        return "a ?: without a middle operand";
    if (isa<CXXFoldExpr, PackExpansionExpr>(node))
        return "the expansion of a pack";
    if (isa<CXXRewrittenBinaryOperator>(node))
        return "a comparison that C++20 rewrites";
    if (isa<DesignatedInitUpdateExpr>(node))
        return "braces that initialise a member twice";
    if (ruleFor(node) == Rule::Indivisible)
        return "an expression that chooses what to evaluate";
    const auto *conversion = dyn_cast<CastExpr>(node);
    return std::string("a construct that yieldc has no rule for (Clang's ") +
           (conversion != nullptr ? conversion->getCastKindName() : node->getStmtClassName()) + ")";
}

} // namespace yieldc::cxx
