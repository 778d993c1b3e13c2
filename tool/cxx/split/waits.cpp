#include "cxx/split/waits.h"

#include "cxx/ast/syntax.h"
#include "cxx/link/keys.h"
#include "cxx/read/waits.h"
#include "cxx/split/calls.h"

#include <llvm/Support/SaveAndRestore.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

// An arm's slot waits for the rest of that arm's, so that it is the first of them to die.
std::string declareWaitingSlot(Splitter &splitter, const Code &type, const Expr *origin) {
    const std::string name = splitter.fresh("yc_awaiter");
    const unsigned line =
        splitter.file.program.source.lineOf(splitter.file.text.range(origin).begin);
    declaration::Slot slot{
        SlotKind::Tracked, name, type, {name, "the wait on line " + std::to_string(line)}};
    if (splitter.arm.path.empty())
        splitter.actions.declare(std::move(slot));
    else
        splitter.arm.awaiter = std::move(slot);
    return name;
}

// The record is offered once the call's arguments have done their own suspending.
Code awaitWaitingCall(Splitter &splitter, const CallExpr *await, const std::string &result) {
    const Code call = splitter.rest(argumentOf(await), Keep::Temporaries);
    const std::string awaiter = declareWaitingSlot(splitter, "yc::impl::scheduler_wait", await);
    splitter.actions.add(constructIn(awaiter, {}));
    splitter.actions.add(action::Evaluate{"(*" + awaiter + ").begin(" + call + ")"});
    splitter.actions.add(action::Await{await, awaiter, result});
    return "yc_task_status";
}

// `await` is null for an arm that is a bare task.
Code awaitObject(Splitter &splitter, const Expr *operand, const CallExpr *await,
                 const std::string &result) {
    const Code value = splitter.hold(operand);
    const Code type = "YC_TYPE_OF(" + repeated(value) + ")";
    const char *place = !splitter.arm.path.empty() ? "in_arm"
                        : splitter.body.onStack    ? "on_stack"
                                                   : "in_step";
    const std::string awaiter = declareAwaiter(
        splitter, "yc::impl::awaiter<" + type + ", yc::impl::" + place + ">", operand);
    splitter.actions.add(constructIn(awaiter, "(" + value + ")"));
    splitter.actions.add(action::Await{await, awaiter, result});
    splitter.body.holdsLazyObject |= operand->isTypeDependent() || isTaskType(operand->getType());
    return "yc::impl::await_result<" + type + ">";
}

// Whether each function that the call may reach is a task whose body could run in this frame.
bool callsTaskInSight(const Body &body, const CallExpr *call) {
    const Callees callees = body.file.catalog.callees(call);
    return !body.onStack && !callees.coroutines.empty() && !callees.hasOthers &&
           llvm::all_of(callees.coroutines, [](const Routine *each) {
               return each->kind == Routine::Kind::Task && hasKey(*each);
           });
}

// The yc_await of an arm that assigns nothing, if what it awaits has a name and so can keep its
// result. Or null.
const CallExpr *awaitThatKeeps(const Body &body, const Expr *arm) {
    const auto *await = dyn_cast<CallExpr>(coreOfArm(arm));
    if (await == nullptr || markerOf(await) != Marker::Await || !placesOfArm(arm).empty() ||
        argumentOf(await)->isPRValue() || awaitsWaitingCall(body.file.catalog, await))
        return nullptr;
    const CallExpr *call = awaitedCall(await);
    return call != nullptr && callsTaskInSight(body, call) ? nullptr : await;
}

// The local of which a place is a part, or null.
const DeclRefExpr *localAround(const Expr *place) {
    place = place->IgnoreParenImpCasts();
    if (const auto *member = dyn_cast<MemberExpr>(place))
        return member->isArrow() ? nullptr : localAround(member->getBase());
    if (const auto *element = dyn_cast<ArraySubscriptExpr>(place))
        return localAround(element->getBase());
    const auto *name = dyn_cast<DeclRefExpr>(place);
    const auto *variable = name != nullptr ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
    return variable != nullptr && variable->isLocalVarDecl() &&
                   !variable->getType()->isVariablyModifiedType()
               ? name
               : nullptr;
}

// A compiler can't tell that an arm which has finished has assigned its place, and would warn that
// a local on a stack may be unset.
void hideAssignedLocals(Splitter &splitter, const CallExpr *race) {
    for (const Expr *arm : armsIn(race)) {
        for (const Expr *place : placesOfArm(arm))
            if (const DeclRefExpr *local = localAround(place))
                splitter.actions.add(action::Evaluate{
                    "yc::impl::may_be_assigned(" + repeated(splitter.file.text.code(local)) + ")",
                    true});
        if (isRace(coreOfArm(arm)))
            hideAssignedLocals(splitter, cast<CallExpr>(coreOfArm(arm)));
    }
}

action::Arm splitArm(Splitter &splitter, const Expr *arm, unsigned index) {
    const llvm::SaveAndRestore outer(splitter.arm, Splitter::Arm{splitter.arm.path, {}});
    splitter.arm.path.push_back(index);
    const Actions all = splitter.actions.apart([&] {
        splitter.actions.add(action::Line{arm});
        if (isBareTask(splitter.file.catalog, arm))
            awaitObject(splitter, arm, nullptr, "");
        else if (const CallExpr *await = awaitThatKeeps(splitter.body, arm))
            awaitObject(splitter, argumentOf(await), await, "");
        else // what only the assignment makes dies with that
            splitter.discard(arm, placesOfArm(arm).empty() ? Keep::Temporaries : Keep::Nothing);
    });
    if (splitter.arm.awaiter)
        splitter.actions.declare(*splitter.arm.awaiter);
    const auto turn = llvm::find_if(all, [](const Action &each) {
        return std::holds_alternative<action::Await>(each.what) ||
               std::holds_alternative<action::Race>(each.what);
    });
    if (turn == all.end()) {
        splitter.obstacle(arm, "has an arm that yieldc can't take apart");
        return {};
    }
    return {{all.begin(), turn}, {*turn}, {std::next(turn), all.end()}};
}

} // namespace

std::string declareAwaiter(Splitter &splitter, const Code &type, const Expr *origin) {
    std::string path;
    for (const unsigned index : splitter.arm.path)
        path += ", " + std::to_string(index);
    return declareWaitingSlot(splitter, path.empty() ? type : "yc::impl::arm<" + type + path + ">",
                              origin);
}

Code splitAwait(Splitter &splitter, const CallExpr *await, const std::string &result) {
    if (awaitsWaitingCall(splitter.file.catalog, await))
        return awaitWaitingCall(splitter, await, result);
    if (const CallExpr *call = awaitedCall(await);
        call != nullptr && callsTaskInSight(splitter.body, call))
        if (const std::optional<Code> type = callBodyInPlace(splitter, call, result))
            return *type;
    return awaitObject(splitter, argumentOf(await), await, result);
}

Code splitRace(Splitter &splitter, const CallExpr *race) {
    const bool hasWinner = markerOf(race) == Marker::Race;
    const std::vector<const Expr *> arms = armsIn(race);
    action::Race made{race, splitter.fresh("yc_arms"), {}};
    if (splitter.body.onStack && splitter.arm.path.empty())
        hideAssignedLocals(splitter, race);
    splitter.actions.declare(declaration::Slot{
        SlotKind::InFrame,
        made.state,
        hasWinner ? "yc::impl::arms<yc::impl::until::first>"
                  : "yc::impl::arms<yc::impl::until::last>",
        {made.state, hasWinner ? "the turns of a yc_race" : "the turns of a yc_all"}});
    splitter.actions.add(constructIn(made.state, "(" + std::to_string(arms.size()) + ")"));
    for (const Expr *arm : arms)
        made.arms.push_back(splitArm(splitter, arm, made.arms.size()));
    const std::string winner = "(*" + made.state + ").winner()";
    splitter.actions.add(std::move(made));
    return hasWinner ? winner : "(void)0";
}

} // namespace yieldc::cxx
