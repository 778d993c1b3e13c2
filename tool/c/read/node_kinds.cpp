#include "c/read/node_kinds.h"

#include <clang/AST/ExprCXX.h>

namespace yieldc {
namespace {

using namespace clang;

// What Clang makes of an argument for a transparent union has no parentheses or braces.
NodeOrigin originOfLiteral(const CompoundLiteralExpr *literal) {
    if (literal->getLParenLoc().isValid())
        return NodeOrigin::Written;
    const auto *list = dyn_cast<InitListExpr>(literal->getInitializer());
    return list != nullptr && list->getNumInits() == 1 ? NodeOrigin::Implied : NodeOrigin::Unknown;
}

NodeOrigin writtenIf(bool condition) {
    return condition ? NodeOrigin::Written : NodeOrigin::Unknown;
}

} // namespace

// Left out on purpose are the nodes that stand only in Clang's own form of something, while the
// reader follows the written form: ImplicitValueInitExpr, NoInitExpr and DesignatedInitUpdateExpr
// in an initialiser list, and OpaqueValueExpr in `a ?: b` and in __builtin_dump_struct.
NodeOrigin originOf(const Stmt *code) {
    switch (code->getStmtClass()) {
    case Stmt::ConstantExprClass:
    case Stmt::ExprWithCleanupsClass:
    case Stmt::ImplicitCastExprClass:
    case Stmt::MaterializeTemporaryExprClass:
    case Stmt::PseudoObjectExprClass:
        return NodeOrigin::Implied;
    case Stmt::CompoundLiteralExprClass:
        return originOfLiteral(cast<CompoundLiteralExpr>(code));
    case Stmt::MemberExprClass: // `a.b` takes a hidden step if b is in an anonymous struct or union
        return cast<MemberExpr>(code)->getMemberDecl()->isImplicit() ? NodeOrigin::Implied
                                                                     : NodeOrigin::Written;
    case Stmt::InitListExprClass:
        return writtenIf(cast<InitListExpr>(code)->isExplicit());
    case Stmt::BlockExprClass: // one that captures copies variables, into the native frame
        return writtenIf(!cast<BlockExpr>(code)->getBlockDecl()->hasCaptures());

    // Names and constants.
    case Stmt::AddrLabelExprClass:
    case Stmt::CXXBoolLiteralExprClass:
    case Stmt::CXXNullPtrLiteralExprClass:
    case Stmt::CharacterLiteralClass:
    case Stmt::DeclRefExprClass:
    case Stmt::EmbedExprClass:
    case Stmt::FixedPointLiteralClass:
    case Stmt::FloatingLiteralClass:
    case Stmt::ImaginaryLiteralClass:
    case Stmt::IntegerLiteralClass:
    case Stmt::PredefinedExprClass:
    case Stmt::SourceLocExprClass:
    case Stmt::StringLiteralClass:
    case Stmt::TypeTraitExprClass:

    // These evaluate each operand once, in an order that is open.
    case Stmt::ArraySubscriptExprClass:
    case Stmt::AtomicExprClass:
    case Stmt::BuiltinBitCastExprClass:
    case Stmt::CStyleCastExprClass:
    case Stmt::CompoundAssignOperatorClass:
    case Stmt::ConvertVectorExprClass:
    case Stmt::DesignatedInitExprClass:
    case Stmt::ExtVectorElementExprClass:
    case Stmt::MatrixSubscriptExprClass:
    case Stmt::OffsetOfExprClass:
    case Stmt::ParenExprClass:
    case Stmt::ShuffleVectorExprClass:
    case Stmt::UnaryOperatorClass:
    case Stmt::VAArgExprClass:

    // These may leave an operand out, and OperandRules::of has a rule for each.
    case Stmt::BinaryConditionalOperatorClass:
    case Stmt::BinaryOperatorClass:
    case Stmt::CallExprClass:
    case Stmt::ChooseExprClass:
    case Stmt::ConditionalOperatorClass:
    case Stmt::GenericSelectionExprClass:
    case Stmt::StmtExprClass:
    case Stmt::UnaryExprOrTypeTraitExprClass:

    // Statements.
    case Stmt::AttributedStmtClass:
    case Stmt::BreakStmtClass:
    case Stmt::CaseStmtClass:
    case Stmt::CompoundStmtClass:
    case Stmt::ContinueStmtClass:
    case Stmt::DeclStmtClass:
    case Stmt::DefaultStmtClass:
    case Stmt::DoStmtClass:
    case Stmt::ForStmtClass:
    case Stmt::GCCAsmStmtClass:
    case Stmt::GotoStmtClass:
    case Stmt::IfStmtClass:
    case Stmt::IndirectGotoStmtClass:
    case Stmt::LabelStmtClass:
    case Stmt::NullStmtClass:
    case Stmt::ReturnStmtClass:
    case Stmt::SwitchStmtClass:
    case Stmt::WhileStmtClass:
        return NodeOrigin::Written;
    default:
        return NodeOrigin::Unknown;
    }
}

const Expr *impliedOperand(const Stmt *code) {
    if (const auto *literal = dyn_cast<CompoundLiteralExpr>(code))
        return cast<InitListExpr>(literal->getInitializer())->getInit(0);
    if (const auto *rewritten = dyn_cast<PseudoObjectExpr>(code))
        return rewritten->getSyntacticForm();
    return cast<Expr>(*code->child_begin());
}

} // namespace yieldc
