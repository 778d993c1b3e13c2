// Which suspension may follow which, for the graph of a state machine.
#pragma once

#include "cxx/read/catalog.h"

namespace yieldc::cxx {

// For the start and then each of `points`, the indices of those that may come next, and none for
// the end.
std::vector<std::vector<Index>> findSuccessors(clang::ASTContext &ast, const Routine &routine,
                                               const std::vector<const clang::Expr *> &points);

} // namespace yieldc::cxx
