// What a dependent expression may turn out to do, as far as its text shows.
#pragma once

#include <clang/AST/ExprCXX.h>

namespace yieldc::cxx {

bool isClassTemplate(clang::QualType type); // as `List<T>` is, unlike `T`
// Its class, or its class template's own. Null if that is unknown, or has partial specialisations.
const clang::CXXRecordDecl *definitionOf(clang::QualType type);
// Whether its value may be a new object with a destructor.
bool mayMakeObject(const clang::Expr *expression);
// Whether it is a call in which every function in sight takes the arguments as they are.
bool convertsNothing(const clang::Expr *expression);
// Whether it may make a temporary of its own, for an operand or as a default argument.
bool mayConvertOperands(const clang::ASTContext &ast, const clang::Expr *expression);
// Whether it calls a variable or a member, so that no lookup can find another function.
bool callsObject(const clang::Expr *expression);
// Whether every function that `user` may call binds a reference straight to this argument.
bool deducesReference(const clang::Expr *user, const clang::Expr *argument);

// The same for the constructors of a type as it is written, which may be null.
bool constructorsBind(clang::QualType type, const clang::InitListExpr *list,
                      const clang::Expr *element);

} // namespace yieldc::cxx
