#include "c/read/operands.h"

#include "c/read/node_kinds.h"
#include "parse/annotations.h"
#include "parse/ast_index.h"
#include "parse/library_functions.h"

#include <clang/AST/ASTContext.h>
#include <clang/Basic/Builtins.h>
#include <clang/Basic/SourceManager.h>

namespace yieldc {
namespace {

using namespace clang;
using List = llvm::SmallVector<Operand, 4>;

// What happens to a whole when this happens to a part of it.
Access partial(Access access) {
    return access == Access::Write ? Access::Modify : access;
}

// The bounds in a type are evaluated, but are no operands.
bool isNamedInBound(const ParmVarDecl *parameter, const AstIndex &seen) {
    const SourceManager &sources = parameter->getASTContext().getSourceManager();
    for (const SourceRange bound : seen.variableBounds)
        for (const DeclRefExpr *name : seen.names)
            if (name->getDecl() == parameter &&
                sources.isPointWithin(name->getLocation(), bound.getBegin(), bound.getEnd()))
                return true;
    return false;
}

List ofCast(const CastExpr *cast, Access access) {
    const Expr *operand = cast->getSubExpr();
    switch (cast->getCastKind()) {
    case CK_ToVoid:
        // `(void)name` only silences a warning.
        if (const Expr *name = operand->IgnoreParenImpCasts();
            isa<DeclRefExpr>(name) && !name->getType().isVolatileQualified())
            return {};
        return {{operand, Access::Read}};
    case CK_LValueToRValue:
    case CK_PointerToBoolean:
        return {{operand, Access::Read}};
    case CK_ArrayToPointerDecay:
    case CK_BitCast:
    case CK_NoOp:
        return {{operand, partial(access)}};
    default:
        return {{operand, Access::Escape}};
    }
}

List ofUnary(const UnaryOperator *unary, Access access) {
    if (unary->isIncrementDecrementOp())
        return {{unary->getSubExpr(), Access::Modify}};
    if (unary->getOpcode() == UO_LNot)
        return {{unary->getSubExpr(), Access::Read}};
    return {{unary->getSubExpr(), partial(access)}};
}

List ofBinary(const BinaryOperator *binary, Access access) {
    const Expr *left = binary->getLHS();
    const Expr *right = binary->getRHS();
    if (binary->isAssignmentOp())
        return {{left, binary->isCompoundAssignmentOp() ? Access::Modify : Access::Write},
                {right, Access::Escape}};
    if (binary->isCommaOp())
        return {{left, Access::Read}, {right, Access::Escape}};
    if (binary->getType()->isPointerType())
        return {{left, partial(access)}, {right, partial(access)}};
    const bool shortCircuits = binary->isLogicalOp() && !binary->getType()->isVectorType();
    return {{left, Access::Read}, {right, Access::Read, shortCircuits}};
}

List ofAsm(const GCCAsmStmt *statement) {
    const auto access = [](StringRef constraint, const Expr *operand) {
        const bool inRegister = constraint.find_first_of("mogV") == StringRef::npos;
        return inRegister && operand->isGLValue() ? Access::Modify : Access::Escape;
    };
    List operands;
    for (unsigned i = 0; i < statement->getNumOutputs(); ++i)
        operands.push_back({statement->getOutputExpr(i), access(statement->getOutputConstraint(i),
                                                                statement->getOutputExpr(i))});
    for (unsigned i = 0; i < statement->getNumInputs(); ++i)
        operands.push_back({statement->getInputExpr(i),
                            access(statement->getInputConstraint(i), statement->getInputExpr(i))});
    return operands;
}

List ofAnything(const Stmt *code) {
    List operands;
    for (const Stmt *child : code->children()) {
        if (child == nullptr)
            continue;
        // An initialiser list as written holds struct operands without their conversion to a value.
        const auto *expression = dyn_cast<Expr>(child);
        const bool copied = expression != nullptr && isa<InitListExpr, DesignatedInitExpr>(code) &&
                            expression->getType()->isRecordType();
        const bool dropped = isa<CompoundStmt, ForStmt, IfStmt, WhileStmt, DoStmt>(code);
        operands.push_back({child, copied || dropped ? Access::Read : Access::Escape});
    }
    return operands;
}

} // namespace

bool onlyInspectsItsOperand(const CallExpr *call) {
    return llvm::is_contained({Builtin::BI__builtin_assume, Builtin::BI__builtin_object_size,
                               Builtin::BI__builtin_dynamic_object_size},
                              call->getBuiltinCallee());
}

List OperandRules::of(const Stmt *code, Access access) {
    if (const auto *parentheses = dyn_cast<ParenExpr>(code))
        return {{parentheses->getSubExpr(), access}};
    if (const auto *selection = dyn_cast<GenericSelectionExpr>(code))
        return {{selection->getResultExpr(), access}};
    if (const auto *choice = dyn_cast<ChooseExpr>(code))
        return {{choice->getChosenSubExpr(), access}};
    if (const auto *cast = dyn_cast<CastExpr>(code))
        return ofCast(cast, access);
    if (const auto *unary = dyn_cast<UnaryOperator>(code))
        return ofUnary(unary, access);
    if (const auto *binary = dyn_cast<BinaryOperator>(code))
        return ofBinary(binary, access);
    if (const auto *member = dyn_cast<MemberExpr>(code))
        return {{member->getBase(), partial(access)}};
    if (const auto *element = dyn_cast<ExtVectorElementExpr>(code))
        return {{element->getBase(), partial(access)}};
    if (const auto *subscript = dyn_cast<ArraySubscriptExpr>(code))
        return {{subscript->getLHS(), partial(access)}, {subscript->getRHS(), partial(access)}};
    if (const auto *choice = dyn_cast<ConditionalOperator>(code)) {
        const bool takesOne = !choice->getCond()->getType()->isVectorType();
        return {{choice->getCond(), Access::Read},
                {choice->getTrueExpr(), Access::Escape, takesOne},
                {choice->getFalseExpr(), Access::Escape, takesOne}};
    }
    if (const auto *choice = dyn_cast<BinaryConditionalOperator>(code))
        return {{choice->getCommon(), Access::Escape},
                {choice->getFalseExpr(), Access::Escape, true}};
    if (const auto *call = dyn_cast<CallExpr>(code))
        return ofCall(call, access);
    if (const auto *argument = dyn_cast<VAArgExpr>(code))
        return {{argument->getSubExpr(), Access::Modify}};
    if (const auto *size = dyn_cast<UnaryExprOrTypeTraitExpr>(code)) {
        const bool isAlignment =
            size->getKind() == UETT_AlignOf || size->getKind() == UETT_PreferredAlignOf;
        if (isAlignment || size->isArgumentType() ||
            !size->getTypeOfArgument()->isVariableArrayType())
            return {};
        return {{size->getArgumentExpr(), Access::Read}};
    }
    if (const auto *list = dyn_cast<InitListExpr>(code); list && list->getSyntacticForm())
        return ofAnything(list->getSyntacticForm());
    if (const auto *statement = dyn_cast<GCCAsmStmt>(code))
        return ofAsm(statement);
    if (const auto *block = dyn_cast<StmtExpr>(code)) {
        List operands = ofAnything(block->getSubStmt());
        for (Operand &operand : operands)
            operand = {operand.code, Access::Escape, true};
        return operands;
    }
    if (originOf(code) == NodeOrigin::Implied)
        return {{impliedOperand(code), Access::Escape}};
    return ofAnything(code);
}

List OperandRules::ofCall(const CallExpr *call, Access access) {
    // The optimiser reasons about this operand's value, unless that would take a side effect.
    if (onlyInspectsItsOperand(call))
        return call->getArg(0)->HasSideEffects(ast_) ? List()
                                                     : List{{call->getArg(0), Access::Read}};
    if (call->isUnevaluatedBuiltinCall(ast_))
        return {};
    List operands{{call->getCallee(), Access::Read}};
    for (unsigned i = 0; i < call->getNumArgs(); ++i)
        operands.push_back({call->getArg(i), ofArgument(call, i, access)});
    return operands;
}

Access OperandRules::ofArgument(const CallExpr *call, unsigned position, Access resultAccess) {
    const FunctionDecl *callee = call->getDirectCallee();
    if (callee == nullptr || callee->getIdentifier() == nullptr)
        return Access::Escape;
    if (const StringRef form = markerName(call); !form.empty()) {
        if (form == "yc_receive")
            return Access::Lend;
        const bool isOut = position == 2 && (form == "yc_next" || form == "yc_result");
        return isOut || form == "yc_wait_until" ? Access::Modify : Access::Escape;
    }
    if (keepsNoArgument(call) && !isResumableCall(call)) {
        const bool returned = position == 0 && call->getType()->isPointerType();
        return returned && holdsAddress(resultAccess) ? resultAccess : Access::Modify;
    }
    if (keepsParameter(callee, position))
        return Access::Escape;
    return isCoroutine(callee) || isResumableCall(call) ? Access::Lend : Access::Modify;
}

// Whether the function may hold on to what a parameter points at once it has returned.
bool OperandRules::keepsParameter(const FunctionDecl *function, unsigned position) {
    function = function->getDefinition();
    if (function == nullptr || !function->hasBody() || function->isWeak() ||
        position >= function->getNumParams() ||
        !function->getParamDecl(position)->getType()->isPointerType())
        return true;
    const ParmVarDecl *parameter = function->getParamDecl(position);
    // Recursion finds this entry, and so assumes the worst.
    if (const auto [entry, isNew] = kept_.try_emplace(parameter, true); !isNew)
        return entry->second;

    const AstIndex seen = indexAst(function);
    if (isNamedInBound(parameter, seen) || !frameSizes_.undecidedChoices(seen).empty())
        return true;
    const auto isParameter = [parameter](const Expr *expression) {
        const auto *name = dyn_cast<DeclRefExpr>(expression->IgnoreParens());
        return name != nullptr && name->getDecl() == parameter;
    };
    std::vector<Operand> pending{{function->getBody(), Access::Read}};
    while (!pending.empty()) {
        const Operand current = pending.back();
        pending.pop_back();
        if (originOf(current.code) == NodeOrigin::Unknown)
            return true;
        const auto *expression = dyn_cast<Expr>(current.code);
        for (const Operand &operand : of(current.code, current.access)) {
            // The parameter's value becomes that of `p`, `p++` or `p += n`, or its address is
            // taken.
            const auto *part = dyn_cast<Expr>(operand.code);
            if (part != nullptr && isParameter(part) &&
                (expression == nullptr || current.access == Access::Escape ||
                 holdsAddress(operand.access) || isa<CallExpr>(expression) ||
                 (isa<UnaryOperator>(expression) &&
                  cast<UnaryOperator>(expression)->getOpcode() == UO_AddrOf)))
                return true;
            if (part == nullptr || !isParameter(part))
                pending.push_back(operand);
        }
    }
    kept_[parameter] = false;
    return false;
}

} // namespace yieldc
