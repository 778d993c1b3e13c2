// The forms of <yieldc.h> in Clang's tree, where they are calls of marker functions.
#pragma once

#include <clang/AST/ExprCXX.h>

namespace yieldc::cxx {

enum class Marker : std::uint8_t {
    None,
    Yield,
    YieldFrom,
    Receive,
    WaitUntil,
    Await,
    Race,
    All,
    Defer
};
Marker markerOf(const clang::Stmt *statement);
// A yc_race or a yc_all.
bool isRace(const clang::Stmt *statement);
// One of those, or a yc_await.
bool isWait(const clang::Stmt *statement);

// A form takes its argument by reference, which is no part of its meaning.
const clang::Expr *withoutBinding(const clang::Expr *argument);
const clang::Expr *argumentOf(const clang::CallExpr *form);
// The call that a yc_await is given, or null.
const clang::CallExpr *awaitedCall(const clang::Stmt *statement);

// From left to right, as they were written.
std::vector<const clang::Expr *> armsIn(const clang::Expr *race);
// What an arm waits for, inside its assignment, casts and brackets.
const clang::Expr *coreOfArm(const clang::Expr *arm);
// What it assigns to.
std::vector<const clang::Expr *> placesOfArm(const clang::Expr *arm);

} // namespace yieldc::cxx
