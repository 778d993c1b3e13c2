// Reads the arms of a yc_race or a yc_all, which are macros around one comma expression:
//
//     yc_race(size = read_line(fd), yc_await(sleep))    is    yc_race((size = ..., yc_await(...),
//     0))
#pragma once

#include <clang/AST/Expr.h>

#include <vector>

namespace yieldc {

// <yieldc/detail/race.h> has a bit for each.
constexpr unsigned mostArms = 8;

// Whether a markerName is yc_race or yc_all.
bool hasArms(llvm::StringRef form);

// From left to right, as they were written.
std::vector<const clang::Expr *> armsOf(const clang::CallExpr *race);

} // namespace yieldc
