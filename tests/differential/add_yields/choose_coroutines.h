// Which functions of an ordinary program can become stackless coroutines.
#pragma once

#include "style.h"

#include <vector>

namespace clang {
class ASTContext;
class FunctionDecl;
} // namespace clang

namespace yieldc::differential {

// The main file's definitions, in order, except those that are variadic, used by address or
// declared where no annotation can go, and whatever those call.
std::vector<const clang::FunctionDecl *> chooseCoroutines(const clang::ASTContext &context,
                                                          Style style);

} // namespace yieldc::differential
