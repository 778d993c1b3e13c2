// A stackless coroutine calls setjmp again at each resume, on the buffer that it was first given.
// This file finds what would make that wrong:
//
//     free(parser); yc_yield();                  the buffer may be gone
//     for (;;) if (setjmp(handlers[n++])) ...    the earlier ones are forgotten
//
// c/analysis/jumps.h says whether control gets there, and plan/jump_hazards.h looks for copies.
#include "c/read/body_builder.h"
#include "c/read/call_routes.h"
#include "c/read/evaluated_code.h"
#include "c/read/jump_buffers.h"
#include "parse/arms.h"
#include "parse/native_frame.h"

namespace yieldc {
namespace {

using namespace clang;

// The `pointer` of `pointer` or `&pointer`, or null.
const DeclRefExpr *pointerIn(const Expr *argument) {
    argument = argument->IgnoreParenCasts();
    if (const auto *address = dyn_cast<UnaryOperator>(argument);
        address != nullptr && address->getOpcode() == UO_AddrOf)
        argument = address->getSubExpr()->IgnoreParens();
    return argument->getType()->isPointerType() ? dyn_cast<DeclRefExpr>(argument) : nullptr;
}

} // namespace

Node BodyBuilder::setJump(const CallExpr *call) {
    variables_.noteSuspension();
    JumpTarget target;
    target.token = rangeOf(call).begin;
    target.function = call->getDirectCallee()->getNameAsString();
    target.takesMask = call->getNumArgs() == 2;
    if (target.takesMask) {
        const auto *number = dyn_cast<IntegerLiteral>(call->getArg(1)->IgnoreParenImpCasts());
        target.maySaveMask =
            number == nullptr || !number->getValue().isZero() ||
            context_.macros.mayChangeConstant(context_.program.source, rangeOf(call->getArg(1)));
    }
    readBufferSources(call->getArg(0), target);
    target.bufferType =
        variables_.addType(names_.speller().object(bufferTypeOf(call->getDirectCallee())));
    std::vector<Node> arguments;
    for (const Expr *argument : call->arguments())
        arguments.push_back(expression(argument, Access::Modify));
    Node node = control(Kind::SetJump, call, std::move(arguments));
    node.id = body_.jumpTargets.size();
    body_.jumpTargets.push_back(std::move(target));
    setJumps_.push_back(call);
    return node;
}

void BodyBuilder::readBufferSources(const Expr *buffer, JumpTarget &target) {
    for (const Stmt *part : findEvaluatedCode(buffer, context_.ast).all) {
        const auto *read = dyn_cast<ImplicitCastExpr>(part);
        if (read == nullptr || read->getCastKind() != CK_LValueToRValue) {
            const auto *unary = dyn_cast<UnaryOperator>(part);
            target.mayVary = target.mayVary || isa<CallExpr, CompoundAssignOperator>(part) ||
                             (unary != nullptr && unary->isIncrementDecrementOp());
            continue;
        }
        const auto *name = dyn_cast<DeclRefExpr>(read->getSubExpr()->IgnoreParens());
        if (const Index id = name != nullptr ? variables_.idOf(name->getDecl()) : none; id != none)
            target.sources.push_back(id);
        else
            target.mayVary = true;
    }
}

std::vector<Handover> BodyBuilder::handoversOf(const CallExpr *setJump) {
    llvm::DenseSet<const ValueDecl *> pointers;
    for (const DeclRefExpr *name : indexAst(setJump->getArg(0)).names)
        if (variables_.idOf(name->getDecl()) != none)
            pointers.insert(name->getDecl());
    std::vector<Handover> handovers;
    for (const CallExpr *call : seen_.calls) {
        const auto findsBuffer = [&](const CallExpr *each) {
            return rangeOf(each).contains(rangeOf(call).begin);
        };
        if (suspensions_.contains(call) || llvm::any_of(setJumps_, findsBuffer))
            continue;
        const FunctionDecl *callee = call->getDirectCallee();
        for (const Operand &operand : operands_.of(call, Access::Read))
            if (const DeclRefExpr *name = pointerIn(cast<Expr>(operand.code));
                name != nullptr && operand.access == Access::Escape &&
                pointers.contains(name->getDecl()))
                handovers.push_back({variables_.idOf(name->getDecl()), rangeOf(name).begin,
                                     callee != nullptr ? inQuotes(callee->getNameAsString())
                                                       : "a call through a pointer"});
    }
    return handovers;
}

void BodyBuilder::checkSetJumps() {
    // One in a yc_defer or in a type has no Node.
    for (const CallExpr *call : seen_.calls)
        if (isSetJump(call) && !llvm::is_contained(setJumps_, call))
            body_.obstacles.push_back(findNativeFrameUse(call)->obstacle);
    if (setJumps_.empty())
        return;
    body_.mustNotInline = true;
    for (Index id = 0; id < setJumps_.size(); ++id)
        body_.jumpTargets[id].handovers = handoversOf(setJumps_[id]);
    if (const std::string &copier = context_.routes.jumpBufferCopier(); !copier.empty())
        body_.obstacles.push_back({toModel(setJumps_[0]->getBeginLoc()),
                                   "calls setjmp, and " + inQuotes(copier) + " copies a jmp_buf"});
    if (std::ranges::any_of(body_.jumpTargets, &JumpTarget::isIndirect)) {
        const EvaluatedCode code = findEvaluatedCode(function_->getBody(), context_.ast);
        for (const auto *calls : {&code.directCalls, &code.pointerCalls})
            for (const EvaluatedCall &each : *calls)
                if (!each.isInCleanup && freesJumpBuffer(each.call))
                    body_.bufferReleases.push_back(rangeOf(each.call).begin);
    }
    for (const CallExpr *call : seen_.calls)
        if (hasArms(markerName(call)))
            context_.diagnostics.warning(
                toModel(call->getBeginLoc()),
                "a longjmp must not leave an arm of this " + markerName(call).str() +
                    " for the setjmp above it; move the setjmp into the arm that needs it");
}

} // namespace yieldc
