// Work that an expression does without any text for it, so that no statement can do it earlier or
// keep its result. Where that would show, the expression has to stay whole.
#pragma once

#include <clang/AST/ExprCXX.h>

namespace yieldc::cxx {

// Its operands, of which the first runs first; for an aggregate, every element in turn, even those
// that are left out. Empty if the order is open.
std::vector<const clang::Expr *> sequenceOf(const clang::Expr *expression);

// A default member initialiser or constructor whose time could matter.
bool isRunningDefault(const clang::ASTContext &ast, const clang::Expr *element);
// The same, or a constructor or conversion function that a template's text does not name.
bool runsUnwritten(const clang::ASTContext &ast, const clang::Expr *element);

// Whether the default makes a temporary besides its own value, which would be missed if it died.
bool hasInnerTemporary(const clang::ParmVarDecl *parameter);
bool leavesOutInnerTemporary(const clang::Stmt *argument);

} // namespace yieldc::cxx
