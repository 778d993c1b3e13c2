// Work that an expression does without any text for it, so that no statement can do it earlier or
// keep its result, unless the rewriter writes it out.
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

// The temporary of a default argument that something could refer to, or null.
const clang::MaterializeTemporaryExpr *defaultTemporary(const clang::Stmt *argument);
// Those that the default makes besides its own value, and that would be missed if they died. Each
// comes after those inside it.
std::vector<const clang::MaterializeTemporaryExpr *>
innerTemporaries(const clang::ParmVarDecl *parameter);
bool hasInnerTemporary(const clang::ParmVarDecl *parameter);
bool leavesOutInnerTemporary(const clang::Stmt *argument);
// Whether any of its default arguments has a temporary of either kind.
bool leavesOutTemporary(const clang::Expr *call);

// Whether it makes an object whose address or destructor could show how long it lives.
bool isNoticedObject(const clang::Expr *value);
// Such an object on the left of this comma, or in this cast to void; or null. Clang doesn't mark it
// as a temporary.
const clang::Expr *discardedObject(const clang::Stmt *user);

// An argument of this call or construction that initialises a parameter whose death the program
// could notice, or null.
const clang::Expr *noticedParameter(const clang::ASTContext &ast, const clang::Expr *call);
// The warning for one that dies before its full expression ends.
std::string describeEarlyParameter(const clang::ASTContext &ast, const clang::Expr *argument);

// The last call of an operator-> that the `p` of `p->member` stands for, or null.
const clang::CXXOperatorCallExpr *arrowCall(const clang::Expr *base);
// The calls in that chain that give objects, such as one that holds a lock for the access.
std::vector<const clang::Expr *> proxiesOf(const clang::Expr *base);

} // namespace yieldc::cxx
