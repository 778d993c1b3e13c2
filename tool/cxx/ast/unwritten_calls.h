// Functions that the language calls where the text shows no call of its own for them:
//
//     pointer->member          operator->
//     new T, delete object     the class's operator new and operator delete
//     auto [a, b] = value      get<0> and get<1>
#pragma once

#include <clang/AST/Expr.h>

#include <vector>

namespace yieldc::cxx {

// Those of this node alone, not of its children.
std::vector<const clang::FunctionDecl *> unwrittenCallees(const clang::Stmt *node);

} // namespace yieldc::cxx
