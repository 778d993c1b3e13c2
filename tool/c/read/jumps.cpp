// A stackless coroutine calls setjmp again at each resume, on the buffer that it was first given.
// This file finds what would make that wrong:
//
//     memcpy(outer, handler, sizeof outer);      a copy that is put back leads into a dead frame
//     free(parser); yc_yield();                  the buffer may be gone; see c/analysis/jumps.h
#include "c/read/jumps.h"

#include "c/read/body_builder.h"
#include "parse/arms.h"
#include "parse/native_frame.h"

namespace yieldc {
namespace {

using namespace clang;

// The array that its first parameter is declared as, or null.
QualType bufferTypeOf(const FunctionDecl *function) {
    const SourceManager &sources = function->getASTContext().getSourceManager();
    for (const FunctionDecl *each : function->redecls())
        if (!each->isImplicit() && !each->param_empty() &&
            sources.isInSystemHeader(each->getLocation()) &&
            each->getParamDecl(0)->getOriginalType()->isConstantArrayType())
            return each->getParamDecl(0)->getOriginalType();
    return {};
}

// Its elements may be plain numbers, so only the typedef tells.
bool holdsJumpBuffer(QualType type) {
    if (const auto *decayed = type->getAs<DecayedType>())
        return holdsJumpBuffer(decayed->getOriginalType());
    if (const auto *alias = type->getAs<TypedefType>())
        return alias->getDecl()->getName().ends_with("jmp_buf") ||
               holdsJumpBuffer(alias->desugar());
    if (const ArrayType *array = type->getAsArrayTypeUnsafe())
        return holdsJumpBuffer(array->getElementType());
    const RecordDecl *record = type->getAsRecordDecl();
    return record != nullptr && (record->getName() == "__jmp_buf_tag" ||
                                 llvm::any_of(record->fields(), [](const FieldDecl *field) {
                                     return holdsJumpBuffer(field->getType());
                                 }));
}

bool copiesJumpBuffer(const Stmt *code) {
    if (const auto *read = dyn_cast<ImplicitCastExpr>(code))
        return read->getCastKind() == CK_LValueToRValue && read->getType()->isRecordType() &&
               holdsJumpBuffer(read->getType());
    const auto *call = dyn_cast<CallExpr>(code);
    const FunctionDecl *callee = call != nullptr ? call->getDirectCallee() : nullptr;
    if (callee == nullptr || call->getNumArgs() < 2 ||
        !(callee->getName().contains("memcpy") || callee->getName().contains("memmove")))
        return false;
    return llvm::any_of(ArrayRef(call->getArgs(), 2), [](const Expr *argument) {
        const QualType type = argument->IgnoreParenCasts()->getType();
        return holdsJumpBuffer(type) ||
               (type->isPointerType() && holdsJumpBuffer(type->getPointeeType()));
    });
}

// In any function of the file; invalid if there is none.
SourceLocation findCopyOfJumpBuffer(const ASTContext &ast) {
    std::vector<const Stmt *> pending;
    for (const Decl *declaration : ast.getTranslationUnitDecl()->decls())
        if (const auto *function = dyn_cast<FunctionDecl>(declaration);
            function != nullptr && function->doesThisDeclarationHaveABody())
            pending.push_back(function->getBody());
    while (!pending.empty()) {
        const Stmt *code = pending.back();
        pending.pop_back();
        if (copiesJumpBuffer(code))
            return code->getBeginLoc();
        llvm::copy_if(code->children(), std::back_inserter(pending),
                      [](const Stmt *child) { return child != nullptr; });
    }
    return {};
}

// The `pointer` of `pointer` or `&pointer`, or null.
const DeclRefExpr *pointerIn(const Expr *argument) {
    argument = argument->IgnoreParenCasts();
    if (const auto *address = dyn_cast<UnaryOperator>(argument);
        address != nullptr && address->getOpcode() == UO_AddrOf)
        argument = address->getSubExpr()->IgnoreParens();
    return argument->getType()->isPointerType() ? dyn_cast<DeclRefExpr>(argument) : nullptr;
}

} // namespace

bool isSetJump(const Stmt *code) {
    const auto *call = dyn_cast<CallExpr>(code);
    const FunctionDecl *callee = call != nullptr ? call->getDirectCallee() : nullptr;
    if (callee == nullptr)
        return false;
    const StringRef name = callee->getName().ltrim('_');
    return ((name == "setjmp" && call->getNumArgs() == 1) ||
            (name == "sigsetjmp" && call->getNumArgs() == 2)) &&
           !bufferTypeOf(callee).isNull();
}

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
    if (!context_.copyOfJumpBuffer)
        context_.copyOfJumpBuffer = findCopyOfJumpBuffer(context_.ast);
    if (context_.copyOfJumpBuffer->isValid())
        body_.obstacles.push_back(
            {toModel(*context_.copyOfJumpBuffer), "calls setjmp, and this file copies a jmp_buf"});
    for (const CallExpr *call : seen_.calls)
        if (hasArms(markerName(call)))
            context_.diagnostics.warning(
                toModel(call->getBeginLoc()),
                "a longjmp must not leave an arm of this " + markerName(call).str() +
                    " for the setjmp above it; move the setjmp into the arm that needs it");
}

} // namespace yieldc
