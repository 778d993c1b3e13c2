// Whether cancelling an expression on a stack could abandon an object, or a block of memory, that
// the expression has made.
#pragma once

#include "cxx/ast/instances.h"

namespace yieldc::cxx {

bool abandonsObjects(const Instances &instances, const clang::Expr *expression,
                     llvm::function_ref<bool(const clang::Stmt *)> suspends);

} // namespace yieldc::cxx
