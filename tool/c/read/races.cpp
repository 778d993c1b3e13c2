// yc_await, yc_race and yc_all.
//
//     yc_race(size = read_line(fd), yc_await(yc_task_sleep(time)))
//
//     Race(Expression(Call(Access fd), Access size Write), Await(Expression(Access time)))
#include "c/read/body_builder.h"
#include "parse/arms.h"
#include "parse/waiting_calls.h"

namespace yieldc {
namespace {

using namespace clang;

// The call in `place = (type)call`.
const Expr *operationOf(const Expr *arm) {
    arm = arm->IgnoreParenCasts();
    const auto *assignment = dyn_cast<BinaryOperator>(arm);
    return assignment != nullptr && assignment->isAssignmentOp() ? operationOf(assignment->getRHS())
                                                                 : arm;
}

// Whether its value may be that of a call which gives a yc_task_status.
bool mayBeWaitingCall(const Expr *code) {
    code = code->IgnoreParenImpCasts();
    if (const auto *choice = dyn_cast<ConditionalOperator>(code))
        return mayBeWaitingCall(choice->getTrueExpr()) || mayBeWaitingCall(choice->getFalseExpr());
    if (const auto *binary = dyn_cast<BinaryOperator>(code))
        return binary->isCommaOp() && mayBeWaitingCall(binary->getRHS());
    return isa<CallExpr, StmtExpr>(code) && isTaskStatus(code->getType());
}

// The argument that points at the value which the scheduler copies when the wait ends, or null. Any
// other address may go to an event loop, which uses it while the coroutine is suspended.
const Expr *lentArgument(const CallExpr *call) {
    const FunctionDecl *callee = call->getDirectCallee();
    const bool lends =
        callee != nullptr && call->getNumArgs() > 1 &&
        llvm::is_contained({"yc_channel_send_at", "yc_channel_receive_at", "yc_task_join_at"},
                           callee->getName());
    return lends ? call->getArg(1) : nullptr;
}

} // namespace

Node BodyBuilder::await(const CallExpr *form) {
    const auto refuse = [&](const std::string &message) {
        context_.error(form->getBeginLoc(), message);
        return control(Kind::Yield, form, {});
    };
    if (form->getNumArgs() != 1)
        return refuse("wrong number of arguments; write yc_await(call)");
    const Expr *written = form->getArg(0);
    const auto *call = dyn_cast<CallExpr>(written->IgnoreParenImpCasts());
    if (call != nullptr && suspends(call))
        return refuse("this suspends by itself; write it without yc_await");
    if (!mayBeWaitingCall(written))
        return refuse("yc_await takes a waiting call, which gives a yc_task_status; to wait for a "
                      "condition, use yc_wait_until");
    checkAwaitedHelpers(written, context_.diagnostics);
    // Whatever holds control moves before the yc_await, and the waiting call must not go with it.
    if (call == nullptr && control_.holdsControl(written))
        return refuse("in a yc_await, only the waiting call's own arguments can suspend or jump; "
                      "compute the rest in variables first");
    if (call == nullptr)
        return control(Kind::Await, form, nodes(expression(written, Access::Read)));

    Node waiting;
    waiting.kind = Kind::Expression;
    waiting.range = rangeOf(call);
    waiting.holdsControl = control_.holdsControl(call);
    for (const Operand &operand : operands_.of(call, Access::Read))
        gather({operand.code, operand.code == lentArgument(call) ? Access::Lend : operand.access},
               waiting.children);
    return control(Kind::Await, form, nodes(std::move(waiting)));
}

Node BodyBuilder::race(const CallExpr *form) {
    const std::string name = markerName(form).str();
    const std::vector<const Expr *> arms = armsOf(form);
    if (arms.empty() || arms.size() > mostArms)
        context_.error(arms.empty() ? form->getBeginLoc() : arms[mostArms]->getBeginLoc(),
                       name + " takes 1 to " + std::to_string(mostArms) +
                           " arms; to have more, make another " + name + " one of them");
    std::vector<Node> children;
    for (const Expr *arm : arms) {
        if (!checkArm(arm, name))
            continue;
        children.push_back(expression(arm, Access::Read));
        if (operationIn(children.back()) == nullptr && !context_.diagnostics.failed())
            context_.error(arm->getBeginLoc(), "this call can't be an arm of " + name +
                                                   "; make it in a coroutine, and call that");
    }
    return control(name == "yc_race" ? Kind::Race : Kind::All, form, std::move(children));
}

bool BodyBuilder::checkArm(const Expr *arm, const std::string &form) {
    const auto refuse = [this](const Stmt *where, const std::string &message) {
        context_.error(where->getBeginLoc(), message);
        return false;
    };
    const auto *call = dyn_cast<CallExpr>(operationOf(arm));
    if (call == nullptr || !suspends(call))
        return refuse(arm,
                      mayBeWaitingCall(operationOf(arm))
                          ? "this waiting call would block the other arms; put yc_await around it"
                          : "an arm of " + form +
                                " is a call to a coroutine or a yc_await, alone or assigned to "
                                "a place; move this into a coroutine, and call that");
    const StringRef marker = markerName(call);
    if (!marker.empty() && marker != "yc_await" && !hasArms(marker))
        return refuse(arm, marker.str() + " can't be an arm of " + form +
                               "; move it into a coroutine, and call that");
    if (marker.empty() && call->getDirectCallee() != nullptr &&
        call->getDirectCallee()->isVariadic())
        return refuse(arm, "a variadic coroutine can't be an arm of " + form +
                               ", since it has no frame; call it from one that is not variadic");

    std::vector<const Expr *> operands;
    if (!hasArms(marker))
        operands.assign(call->arg_begin(), call->arg_end());
    for (const Expr *part = arm->IgnoreParenCasts(); part != call;
         part = cast<BinaryOperator>(part)->getRHS()->IgnoreParenCasts())
        operands.push_back(cast<BinaryOperator>(part)->getLHS());
    for (const Expr *operand : operands)
        if (control_.holdsControl(operand))
            return refuse(operand, "this would suspend or jump outside its arm, while the others "
                                   "stand still; compute it before the " +
                                       form + ", or in the coroutine that the arm calls");
    return true;
}

} // namespace yieldc
