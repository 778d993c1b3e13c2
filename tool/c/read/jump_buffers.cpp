#include "c/read/jump_buffers.h"

#include "c/read/evaluated_code.h"

#include <clang/AST/ASTContext.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/DenseSet.h>

namespace yieldc {
namespace {

using namespace clang;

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

bool leadsToJumpBuffer(const Expr *argument) {
    const QualType type = argument->IgnoreParenCasts()->getType();
    return holdsJumpBuffer(type) ||
           (type->isPointerType() && holdsJumpBuffer(type->getPointeeType()));
}

// As in `free(parser)`, but not in `parser_free(parser, text)`, which takes it for a context.
bool isBlockWithJumpBuffer(const Expr *argument) {
    return argument->getType()->isVoidPointerType() && leadsToJumpBuffer(argument);
}

// A local variable or a member of one, or its address.
bool isOwnObject(const Expr *code) {
    code = code->IgnoreParenCasts();
    if (const auto *unary = dyn_cast<UnaryOperator>(code))
        return unary->getOpcode() == UO_AddrOf && isOwnObject(unary->getSubExpr());
    if (code->getType()->isPointerType())
        return false;
    if (const auto *member = dyn_cast<MemberExpr>(code))
        return !member->isArrow() && isOwnObject(member->getBase());
    const auto *name = dyn_cast<DeclRefExpr>(code);
    const auto *variable = name != nullptr ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
    return variable != nullptr && variable->hasLocalStorage();
}

// Libraries wrap these functions, or call them through hooks, but keep the word in the name.
bool hasNameWith(const CallExpr *call, llvm::ArrayRef<StringRef> words) {
    const auto *callee = dyn_cast_or_null<NamedDecl>(call->getCalleeDecl());
    return callee != nullptr && llvm::any_of(words, [callee](StringRef word) {
               return callee->getName().contains_insensitive(word);
           });
}

} // namespace

QualType bufferTypeOf(const FunctionDecl *function) {
    const SourceManager &sources = function->getASTContext().getSourceManager();
    for (const FunctionDecl *each : function->redecls())
        if (!each->isImplicit() && !each->param_empty() &&
            sources.isInSystemHeader(each->getLocation()) &&
            each->getParamDecl(0)->getOriginalType()->isConstantArrayType())
            return each->getParamDecl(0)->getOriginalType();
    return {};
}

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

bool isLongJump(const CallExpr *call) {
    return hasNameWith(call, {"longjmp"});
}

JumpBufferCopy jumpBufferCopyIn(const Stmt *code) {
    llvm::SmallVector<const Expr *, 2> ends;
    if (const auto *read = dyn_cast<ImplicitCastExpr>(code);
        read != nullptr && read->getCastKind() == CK_LValueToRValue &&
        read->getType()->isRecordType())
        ends = {read->getSubExpr()};
    else if (const auto *call = dyn_cast<CallExpr>(code);
             call != nullptr && call->getNumArgs() >= 2 &&
             hasNameWith(call, {"memcpy", "memmove", "bcopy"}))
        ends = {call->getArg(0), call->getArg(1)};
    if (llvm::none_of(ends, leadsToJumpBuffer))
        return JumpBufferCopy::None;
    return llvm::any_of(ends, isOwnObject) ? JumpBufferCopy::Local : JumpBufferCopy::Lasting;
}

bool freesJumpBuffer(const CallExpr *call) {
    llvm::DenseSet<const FunctionDecl *> seen;
    for (std::vector<const CallExpr *> pending{call}; !pending.empty();) {
        const CallExpr *next = pending.back();
        pending.pop_back();
        const FunctionDecl *callee = next->getDirectCallee();
        const Stmt *body = callee != nullptr ? callee->getBody(callee) : nullptr;
        if (hasNameWith(next, {"free", "realloc", "munmap"}) &&
            llvm::any_of(next->arguments(), isBlockWithJumpBuffer))
            return true;
        if (body == nullptr || !seen.insert(callee).second)
            continue;
        const EvaluatedCode code = findEvaluatedCode(body, callee->getASTContext());
        for (const auto *calls : {&code.directCalls, &code.pointerCalls})
            for (const EvaluatedCall &each : *calls)
                pending.push_back(each.call);
    }
    return false;
}

} // namespace yieldc
