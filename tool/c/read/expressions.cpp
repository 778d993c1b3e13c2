#include "c/read/body_builder.h"
#include "c/read/form_checks.h"
#include "c/read/jump_buffers.h"
#include "c/read/node_kinds.h"
#include "parse/arms.h"

#include <clang/AST/ExprCXX.h>
#include <llvm/Support/SaveAndRestore.h>

namespace yieldc {
namespace {

using namespace clang;

// Only literals count, since Clang does not yet know the size of a frame.
Truth truthOf(const Expr *code) {
    code = code->IgnoreParenImpCasts();
    if (const auto *number = dyn_cast<IntegerLiteral>(code))
        return number->getValue().isZero() ? Truth::False : Truth::True;
    if (const auto *word = dyn_cast<CXXBoolLiteralExpr>(code))
        return word->getValue() ? Truth::True : Truth::False;
    return Truth::Unknown;
}

bool hasEffect(const Expr *code) {
    code = code->IgnoreParenImpCasts();
    const auto *binary = dyn_cast<BinaryOperator>(code);
    const auto *unary = dyn_cast<UnaryOperator>(code);
    return isa<CallExpr>(code) || code->getType()->isVoidType() ||
           (binary != nullptr && binary->isAssignmentOp()) ||
           (unary != nullptr && unary->isIncrementDecrementOp());
}

// The `whole` of `whole.a.b`.
const Expr *outermostObject(const Expr *code) {
    code = code->IgnoreParens();
    const auto *member = dyn_cast<MemberExpr>(code);
    return member != nullptr && !member->isArrow() ? outermostObject(member->getBase()) : code;
}

const Expr *resultOf(const StmtExpr *code) {
    if (code->getType()->isVoidType())
        return nullptr;
    for (const Stmt *last : llvm::reverse(code->getSubStmt()->body()))
        if (const auto *value = dyn_cast<ValueStmt>(last))
            return value->getExprStmt();
    return nullptr;
}

void makeConditional(Node &node) {
    if (node.kind == Kind::Access && node.access == Access::Write)
        node.access = Access::Modify;
    for (Node &part : node.children)
        makeConditional(part);
}

} // namespace

Node BodyBuilder::expression(const Expr *code, Access access) {
    Node node;
    node.kind = Kind::Expression;
    node.range = rangeOf(code);
    if (node.range.empty())
        context_.error(code->getExprLoc(), "yieldc can't find the text of this expression; move "
                                           "it into an ordinary function");
    node.holdsControl = control_.holdsControl(code);
    if (node.holdsControl && !inMovedCode_)
        checkEnumerations(code);
    const llvm::SaveAndRestore moved(inMovedCode_, inMovedCode_ || node.holdsControl);
    gather({code, access}, node.children);
    if (node.holdsControl && node.children.size() == 1 &&
        node.children[0].range.begin == node.range.begin &&
        node.children[0].range.end == node.range.end)
        return std::move(node.children[0]);
    const auto *binary = dyn_cast<BinaryOperator>(code->IgnoreImpCasts());
    node.isComma = binary != nullptr && binary->isCommaOp();
    node.truth = truthOf(code);
    if (node.truth != Truth::Unknown &&
        context_.macros.mayChangeConstant(context_.program.source, node.range))
        node.truth = Truth::Unknown;
    node.hasEffect = hasEffect(code);
    return node;
}

// Appends the Nodes below `whole`, in an order in which they may be evaluated.
void BodyBuilder::gather(const Operand &whole, std::vector<Node> &parts) {
    const auto [code, access, conditional] = whole;
    if (const auto *name = dyn_cast<DeclRefExpr>(code)) {
        Node node;
        node.kind = Kind::Access;
        node.range = rangeOf(code);
        node.id = variables_.idOf(name->getDecl());
        node.access = conditional && access == Access::Write ? Access::Modify : access;
        if (node.id != none) {
            variables_.account(node.range);
            parts.push_back(std::move(node));
        }
        return;
    }
    if (!canRead(code))
        return;
    accountForUnevaluated(code);
    noteTemporary(code, access);
    if (const auto *value = dyn_cast<Expr>(code)) {
        std::optional<Node> node = hiddenObject(value, access);
        if (!node && control_.holdsControl(value))
            node = controlNode(value, access);
        if (node) {
            if (conditional)
                makeConditional(*node);
            parts.push_back(std::move(*node));
            return;
        }
    }
    auto operands = operands_.of(code, access);
    if (const auto *binary = dyn_cast<BinaryOperator>(code); binary && binary->isAssignmentOp())
        std::ranges::reverse(operands);
    for (const Operand &operand : operands) {
        if (isa<InitListExpr, DesignatedInitExpr>(code) && mustSettle(cast<Expr>(operand.code)))
            parts.push_back(settled(cast<Expr>(operand.code), operand.access));
        else
            gather({operand.code, operand.access, conditional || operand.conditional}, parts);
    }
}

// What has no rule can still run on a stack, where its text stays as it is.
bool BodyBuilder::canRead(const Stmt *code) {
    const bool isUnknown = originOf(code) == NodeOrigin::Unknown;
    // These numbers come from an #embed. Only tokens can be moved, and a directive is none.
    if (inMovedCode_ && isa<EmbedExpr, IntegerLiteral>(code) && rangeOf(code).empty()) {
        if (embedsInMovedCode_.insert(code->getBeginLoc()).second)
            context_.error(code->getBeginLoc(), "an expression that suspends can't hold an #embed; "
                                                "compute the part that suspends first");
        return false;
    }
    // __builtin_dump_struct, which evaluates its arguments many times.
    const bool repeatsOperands = isa<PseudoObjectExpr>(code);
    if (!isUnknown && !repeatsOperands)
        return true;
    const auto holdsControl = [this](const Stmt *part) {
        return part != nullptr && control_.holdsControl(part);
    };
    if (llvm::any_of(code->children(), holdsControl))
        context_.error(code->getBeginLoc(),
                       "yieldc can't suspend or jump in this kind of expression; compute its "
                       "operands in variables first");
    else if (isUnknown)
        unknownCode_.push_back(code);
    return !isUnknown;
}

// The elements of an initialiser are evaluated in any order, but each one as a whole.
bool BodyBuilder::mustSettle(const Expr *element) {
    const QualType type = element->getType();
    if (!control_.holdsControl(element) || isa<InitListExpr, DesignatedInitExpr>(element) ||
        !(type->isScalarType() || type->isRecordType()))
        return false;
    const Range range = rangeOf(element);
    const auto isBeingInitialised = [&](const auto &entry) {
        const auto *variable = dyn_cast_or_null<VarDecl>(entry.second.declaration);
        return variable != nullptr && entry.second.expression->isNonOdrUse() != NOUR_Unevaluated &&
               variable->hasInit() && rangeOf(variable->getInit()).contains(range.begin);
    };
    return llvm::none_of(names_.mentionsIn(range), isBeingInitialised) &&
           names_.speller().value(type).needs.obstacle.empty();
}

Node BodyBuilder::settled(const Expr *element, Access access) {
    Node node = control(Kind::Settled, element, nodes(expression(element, access)));
    node.id = temporaryType(element);
    return node;
}

// Cut into statements, the expression would declare their constants at another place.
void BodyBuilder::checkEnumerations(const Expr *code) {
    const Range range = rangeOf(code);
    for (const Index token : enumerationsInExpressions_)
        if (range.contains(token))
            context_.diagnostics.error(
                context_.program.source.tokens[token].location,
                "an expression that suspends can't define an enum; define it before");
}

// Clang counts these operands as evaluated, though they are not.
void BodyBuilder::accountForUnevaluated(const Stmt *code) {
    const auto *call = dyn_cast<CallExpr>(code);
    const auto *cast = dyn_cast<CStyleCastExpr>(code);
    if (!isa<GenericSelectionExpr, ChooseExpr>(code) &&
        (call == nullptr ||
         !(call->isUnevaluatedBuiltinCall(context_.ast) || onlyInspectsItsOperand(call))) &&
        (cast == nullptr || cast->getCastKind() != CK_ToVoid))
        return;
    const auto evaluated = operands_.of(code, Access::Read);
    for (const Stmt *child : code->children()) {
        if (child == nullptr || (!evaluated.empty() && evaluated[0].code == child))
            continue;
        variables_.account(rangeOf(child));
        for (const auto &[token, mention] : names_.mentionsIn(rangeOf(child)))
            if (const auto *named = dyn_cast_or_null<FunctionDecl>(mention.declaration);
                isCoroutine(named)) {
                const Index index = context_.coroutineIndex(named);
                context_.program.coroutines[index].needsStub = true;
            }
    }
}

// `make().array` lives to the end of its full expression, which may now span a suspension.
void BodyBuilder::noteTemporary(const Stmt *code, Access access) {
    const auto *cast = dyn_cast<ImplicitCastExpr>(code);
    if (!inMovedCode_ || !holdsAddress(access) || cast == nullptr ||
        cast->getCastKind() != CK_ArrayToPointerDecay)
        return;
    const Expr *whole = outermostObject(cast->getSubExpr()->IgnoreImplicit());
    if (whole->IgnoreImplicit()->isPRValue() && whole->getType()->isRecordType())
        temporaries_.insert(whole);
}

std::optional<Node> BodyBuilder::hiddenObject(const Expr *code, Access access) {
    const auto *literal =
        originOf(code) == NodeOrigin::Written ? dyn_cast<CompoundLiteralExpr>(code) : nullptr;
    if (!holdsAddress(access) || (literal == nullptr && !temporaries_.erase(code)))
        return std::nullopt;
    Node node;
    node.kind = literal != nullptr ? Kind::Literal : Kind::Temporary;
    node.range = rangeOf(code);
    node.access = access;
    node.holdsControl = control_.holdsControl(code);
    node.id = variables_.addHidden(Variable::Origin::Literal,
                                   names_.speller().object(code->getType()), code->getBeginLoc());
    body_.variables[node.id].needsField = inMovedCode_;
    body_.variables[node.id].expression = node.range;
    if (context_.frameSizes.affectLengthIn(code))
        body_.types.back().needs.obstacle = context_.frameSizes.unknownLength();
    if (literal != nullptr)
        gather({literal->getInitializer(), Access::Escape}, node.children);
    else
        node.children.push_back(expression(code, Access::Read));
    return node;
}

Node BodyBuilder::control(Kind kind, const Expr *code, std::vector<Node> children) {
    Node node;
    node.kind = kind;
    node.range = rangeOf(code);
    node.holdsControl = true;
    node.children = std::move(children);
    return node;
}

Index BodyBuilder::temporaryType(const Expr *code) {
    if (code->getType()->isVoidType())
        return none;
    Type type = names_.speller().holderOf(code);
    if (context_.frameSizes.affectLengthIn(code))
        type.needs.obstacle = context_.frameSizes.unknownLength();
    return variables_.addType(std::move(type));
}

// Nothing if only operands that are always evaluated hold control.
std::optional<Node> BodyBuilder::controlNode(const Expr *code, Access access) {
    if (isSuspension(code))
        return suspension(cast<CallExpr>(code));
    if (isSetJump(code))
        return setJump(cast<CallExpr>(code));
    if (operands_.isResumableCall(code))
        return routedCall(cast<CallExpr>(code));
    if (const auto *statements = dyn_cast<StmtExpr>(code)) {
        Node node = control(Kind::StatementExpr, code,
                            nodes(block(statements->getSubStmt(), resultOf(statements))));
        node.id = temporaryType(code);
        return node;
    }
    const auto *unary = dyn_cast<UnaryOperator>(code);
    const auto *conversion = dyn_cast<CStyleCastExpr>(code);
    Kind kind = Kind::Wrapper;
    if (unary != nullptr && unary->getOpcode() == UO_LNot && !code->getType()->isVectorType())
        kind = Kind::Not;
    else if (conversion != nullptr && conversion->getCastKind() == CK_ToVoid)
        kind = Kind::Discard;
    else if (!isa<ParenExpr, GenericSelectionExpr, ChooseExpr>(code) &&
             (unary == nullptr || unary->getOpcode() != UO_Extension))
        return branchingNode(code);
    const Operand operand = operands_.of(code, access)[0];
    return control(kind, code, nodes(expression(cast<Expr>(operand.code), operand.access)));
}

std::optional<Node> BodyBuilder::branchingNode(const Expr *code) {
    const auto *binary = dyn_cast<BinaryOperator>(code);
    const bool isComma = binary != nullptr && binary->isCommaOp();
    const auto operands = operands_.of(code, Access::Escape);
    const bool branches = llvm::any_of(operands, [this](const Operand &operand) {
        return operand.conditional && control_.holdsControl(operand.code);
    });
    if (!isComma && !branches)
        return std::nullopt;
    std::vector<Node> children;
    for (const Operand &operand : operands)
        children.push_back(expression(cast<Expr>(operand.code), operand.access));
    if (binary != nullptr)
        return control(isComma                          ? Kind::Comma
                       : binary->getOpcode() == BO_LAnd ? Kind::And
                                                        : Kind::Or,
                       code, std::move(children));
    const auto *elvis = dyn_cast<BinaryConditionalOperator>(code);
    Node node =
        control(elvis != nullptr ? Kind::Elvis : Kind::Conditional, code, std::move(children));
    node.id = temporaryType(code);
    if (elvis != nullptr)
        node.extra = temporaryType(elvis->getCommon());
    return node;
}

Node BodyBuilder::suspension(const CallExpr *call) {
    suspensions_.insert(call);
    variables_.noteSuspension();
    const StringRef form = markerName(call);
    if (form == "yc_await" || hasArms(form))
        return hasArms(form) ? race(call) : await(call);
    if (!checkSuspension(context_, call, context_.coroutineIndex(function_)))
        return control(Kind::Yield, call, {});
    if (form == "yc_receive")
        return receive(call);
    if (form == "yc_wait_until")
        return control(Kind::WaitUntil, call, nodes(loopClause(call->getArg(0))));
    std::vector<Node> arguments;
    const auto operands = operands_.of(call, Access::Escape);
    for (const Operand &operand : llvm::drop_begin(operands))
        arguments.push_back(expression(cast<Expr>(operand.code), operand.access));
    Node node = control(form.empty() ? Kind::Call : Kind::Yield, call, std::move(arguments));
    if (node.kind == Kind::Call) {
        node.id = context_.coroutineIndex(call->getDirectCallee());
        node.extra = temporaryType(call);
        context_.program.coroutines[node.id].reached.byName = true;
        if (callees_.insert(node.id).second)
            body_.callees.push_back(node.id);
    }
    return node;
}

Node BodyBuilder::receive(const CallExpr *call) {
    const Expr *target = call->getArg(0);
    const auto *address = dyn_cast<UnaryOperator>(target->IgnoreParenImpCasts());
    const Expr *object = address != nullptr && address->getOpcode() == UO_AddrOf
                             ? address->getSubExpr()->IgnoreParens()
                             : nullptr;
    if (object == nullptr || !isa<DeclRefExpr>(outermostObject(object))) {
        Node node = control(Kind::Receive, call, nodes(expression(target, Access::Lend)));
        node.id = temporaryType(target);
        return node;
    }
    // A named target is the same after the wait as before it, so no address is held.
    Node named;
    named.kind = Kind::Expression;
    named.range = rangeOf(target);
    gather({object, Access::Write}, named.children);
    return control(Kind::Receive, call, nodes(std::move(named)));
}

} // namespace yieldc
