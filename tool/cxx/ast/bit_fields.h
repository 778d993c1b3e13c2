// A const reference to a bit-field, or under GCC to a packed member, binds to a temporary copy.
// Nothing in the expression's type says so, and a slot that held that reference would dangle.
#pragma once

#include "cxx/ast/instances.h"

#include <clang/AST/Expr.h>

namespace yieldc::cxx {

bool isMemberOrBinding(const clang::Expr *expression);
bool isPacked(const clang::Expr *expression);

// A packed member as the argument for a const reference. It is copied for Clang too.
bool isCopiedArgument(const clang::ASTContext &ast, const clang::Expr *operand,
                      const clang::Expr *user);

// So a slot can hold the copy.
bool isAlwaysBitField(const Instances &instances, const clang::Expr *expression);
// So only the compiler can tell, for each instantiation.
bool mayLackAnAddress(const Instances &instances, const clang::Expr *expression);

} // namespace yieldc::cxx
