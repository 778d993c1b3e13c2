#include "cxx/ast/forms.h"

#include "cxx/ast/syntax.h"
#include "parse/annotations.h"
#include "parse/arms.h"

#include <llvm/ADT/StringSwitch.h>

namespace yieldc::cxx {

using namespace clang;

Marker markerOf(const Stmt *statement) {
    const auto *call = dyn_cast<CallExpr>(statement);
    if (call == nullptr)
        return Marker::None;
    const NamedDecl *callee = call->getDirectCallee();
    if (const auto *lookup = dyn_cast<UnresolvedLookupExpr>(call->getCallee()->IgnoreParens());
        lookup != nullptr && lookup->getNumDecls() > 0)
        callee = *lookup->decls_begin();
    if (callee == nullptr || !isMarkerFunction(callee->getUnderlyingDecl()->getAsFunction()))
        return Marker::None;
    return llvm::StringSwitch<Marker>(callee->getName())
        .Case("yc_yield", Marker::Yield)
        .Case("yc_yield_from", Marker::YieldFrom)
        .Case("yc_receive", Marker::Receive)
        .Case("yc_wait_until", Marker::WaitUntil)
        .Case("yc_await", Marker::Await)
        .Case("yc_race", Marker::Race)
        .Case("yc_all", Marker::All)
        .Default(Marker::Defer);
}

bool isRace(const Stmt *statement) {
    const Marker marker = markerOf(statement);
    return marker == Marker::Race || marker == Marker::All;
}

bool isWait(const Stmt *statement) {
    return markerOf(statement) == Marker::Await || isRace(statement);
}

const Expr *withoutBinding(const Expr *argument) {
    if (const auto *qualified = dyn_cast<ImplicitCastExpr>(argument);
        qualified != nullptr && qualified->getCastKind() == CK_NoOp)
        argument = qualified->getSubExpr();
    if (const auto *temporary = dyn_cast<MaterializeTemporaryExpr>(argument))
        return temporary->getSubExpr();
    return argument;
}

const Expr *argumentOf(const CallExpr *form) {
    return withoutBinding(form->getArg(0));
}

const CallExpr *awaitedCall(const Stmt *statement) {
    return markerOf(statement) == Marker::Await
               ? dyn_cast<CallExpr>(initializerOf(argumentOf(cast<CallExpr>(statement))))
               : nullptr;
}

std::vector<const Expr *> armsIn(const Expr *race) {
    return armsOf(cast<CallExpr>(race));
}

namespace {

const Expr *takeArmApart(const Expr *arm, std::vector<const Expr *> &places) {
    arm = asWritten(arm);
    const auto *builtIn = dyn_cast<BinaryOperator>(arm);
    const auto *overloaded = dyn_cast<CXXOperatorCallExpr>(arm);
    if (builtIn != nullptr && builtIn->isAssignmentOp()) {
        places.push_back(builtIn->getLHS());
        return takeArmApart(builtIn->getRHS(), places);
    }
    if (overloaded != nullptr && overloaded->isAssignmentOp()) {
        places.push_back(overloaded->getArg(0));
        return takeArmApart(overloaded->getArg(1), places);
    }
    return isa<ParenExpr, ExplicitCastExpr>(arm)
               ? takeArmApart(cast<Expr>(*arm->child_begin()), places)
               : arm;
}

} // namespace

const Expr *coreOfArm(const Expr *arm) {
    std::vector<const Expr *> places;
    return takeArmApart(arm, places);
}

std::vector<const Expr *> placesOfArm(const Expr *arm) {
    std::vector<const Expr *> places;
    takeArmApart(arm, places);
    return places;
}

} // namespace yieldc::cxx
