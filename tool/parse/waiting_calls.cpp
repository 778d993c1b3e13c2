#include "parse/waiting_calls.h"

#include "parse/ast_index.h"
#include "parse/source_map.h"

#include <clang/AST/ExprCXX.h>
#include <llvm/ADT/StringSwitch.h>

#include <map>
#include <set>

namespace yieldc {
namespace {

using namespace clang;

// The parameter that one of the runtime's functions keeps until its wait is over.
std::optional<unsigned> keptByRuntime(const FunctionDecl *function) {
    return llvm::StringSwitch<std::optional<unsigned>>(
               function->getIdentifier() != nullptr ? function->getName() : "")
        .Case("yc_mutex_lock_at", 0)
        .Case("yc_semaphore_acquire_at", 0)
        .Case("yc_event_wait_at", 0)
        .Case("yc_group_join_at", 0)
        .Case("yc_bell_wait_at", 0)
        .Case("yc_channel_send_at", 1)
        .Case("yc_channel_receive_at", 1)
        .Case("yc_task_join_at", 1)
        .Case("yc_waker_open", 2)
        .Case("yc_uv_wait_for_input", 2)
        .Case("yc_uv_use_file", 2)
        .Default(std::nullopt);
}

// The object that an argument points or refers to, or to a part of which. For one that is reached
// through a pointer, that pointer.
struct Target {
    const Expr *object = nullptr;
    bool isThroughPointer = false;
};

Target targetOf(const Expr *code) {
    code = code->IgnoreParens();
    if (const auto *cast = dyn_cast<CastExpr>(code))
        return cast->getCastKind() == CK_LValueToRValue
                   ? Target{cast->getSubExpr()->IgnoreParens(), true}
                   : targetOf(cast->getSubExpr());
    if (const auto *unary = dyn_cast<UnaryOperator>(code);
        unary != nullptr && (unary->getOpcode() == UO_AddrOf || unary->getOpcode() == UO_Deref))
        return targetOf(unary->getSubExpr());
    if (const auto *element = dyn_cast<ArraySubscriptExpr>(code))
        return targetOf(element->getBase());
    const auto *member = dyn_cast<MemberExpr>(code);
    if (member != nullptr && isa<FieldDecl>(member->getMemberDecl()) &&
        !member->getMemberDecl()->getType()->isReferenceType())
        return targetOf(member->getBase());
    return {code, false};
}

class HelperSearch {
public:
    HelperSearch(const Expr *operand, Diagnostics &diagnostics)
        : operand_(operand), diagnostics_(diagnostics) {}

    // The parameters that it hands to a wait.
    const std::set<unsigned> &keptBy(const FunctionDecl *function) {
        const auto [place, isNew] = kept_.try_emplace(function->getCanonicalDecl());
        if (!isNew)
            return place->second;
        const FunctionDecl *helper = nullptr;
        if (const std::optional<unsigned> position = keptByRuntime(function))
            place->second.insert(*position);
        else if (mayBeginWait(function) && function->hasBody(helper))
            for (const CallExpr *call : indexAst(helper->getBody()).calls)
                examine(helper, call, place->second);
        return place->second;
    }

private:
    static bool mayBeginWait(const FunctionDecl *function) {
        return isTaskStatus(function->getReturnType()) ||
               (function->getIdentifier() != nullptr && function->getName().starts_with("yc_uv_"));
    }

    void examine(const FunctionDecl *helper, const CallExpr *call, std::set<unsigned> &kept) {
        const FunctionDecl *callee = call->getDirectCallee();
        if (callee == nullptr)
            return;
        const unsigned skipped = isa<CXXOperatorCallExpr>(call) && isa<CXXMethodDecl>(callee);
        for (const unsigned position : std::set(keptBy(callee)))
            if (position + skipped < call->getNumArgs())
                follow(helper, targetOf(call->getArg(position + skipped)), kept);
    }

    void follow(const FunctionDecl *helper, Target target, std::set<unsigned> &kept) {
        if (!target.isThroughPointer &&
            isa<CompoundLiteralExpr, MaterializeTemporaryExpr>(target.object))
            refuse(helper, "a temporary");
        const auto *name = dyn_cast<DeclRefExpr>(target.object);
        const auto *variable = name != nullptr ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
        if (variable == nullptr || !variable->hasLocalStorage() ||
            variable->getDeclContext() != helper)
            return;
        if (!target.isThroughPointer && !variable->getType()->isReferenceType())
            refuse(helper, "its own " + inQuotes(variable->getNameAsString()));
        else if (const auto *parameter = dyn_cast<ParmVarDecl>(variable))
            kept.insert(parameter->getFunctionScopeIndex());
    }

    void refuse(const FunctionDecl *helper, const std::string &what) {
        diagnostics_.error(toModel(operand_->getBeginLoc()),
                           inQuotes(helper->getNameAsString()) +
                               " gives a waiting call the address of " + what +
                               ", and returns before that wait is over; make it a coroutine, or "
                               "pass it something that lasts");
    }

    const Expr *operand_;
    Diagnostics &diagnostics_;
    std::map<const FunctionDecl *, std::set<unsigned>> kept_;
};

} // namespace

bool isTaskStatus(QualType type) {
    const TagDecl *tag = type->getAsTagDecl();
    return tag != nullptr && tag->getIdentifier() != nullptr && tag->getName() == "yc_task_status";
}

void checkDroppedWait(const Expr *statement, Diagnostics &diagnostics) {
    const auto *call = dyn_cast<CallExpr>(statement->IgnoreParens());
    const FunctionDecl *callee = call != nullptr ? call->getDirectCallee() : nullptr;
    // The calls that may wait are those that take their caller's place, for the scheduler's dump.
    if (callee != nullptr && callee->getIdentifier() != nullptr &&
        isTaskStatus(callee->getReturnType()) && !callee->param_empty() &&
        callee->parameters().back()->getName() == "where")
        diagnostics.warning(
            toModel(call->getBeginLoc()),
            callee->getName().rsplit('_').first.str() +
                " doesn't wait in a coroutine that runs as a task; wrap it in "
                "yc_await or yc_task_await, or cast it to void if a fiber or main drives this one");
}

void checkAwaitedHelpers(const Expr *operand, Diagnostics &diagnostics) {
    HelperSearch search(operand, diagnostics);
    for (const CallExpr *call : indexAst(operand).calls)
        if (const FunctionDecl *callee = call->getDirectCallee())
            search.keptBy(callee);
}

} // namespace yieldc
