// Which suspension may follow which, for the graph of a state machine.
#pragma once

#include "cxx/read/catalog.h"

namespace yieldc::cxx {

// For the start, and then for each of `points`.
std::vector<Successors> findSuccessors(clang::ASTContext &ast, const Routine &routine,
                                       const std::vector<const clang::Expr *> &points);

} // namespace yieldc::cxx
