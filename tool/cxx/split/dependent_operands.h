// Keeps the temporaries that the operands of a dependent expression may turn into.
//
//     show(look(name), wait());
//
// may bind a reference to `name`, or convert it to a temporary that `look` returns a view of. A
// template's tree doesn't say. In a source file the instantiations show it, and a header leaves it
// to the compiler where it can.
#pragma once

#include "cxx/split/splitter.h"

namespace yieldc::cxx {

// For an operand of which DemandFinder::mayBeTemporary holds.
Code holdPossibleTemporary(Splitter &splitter, const clang::Expr *operand, const clang::Expr *user);
Code holdAsConverted(Splitter &splitter, const clang::Expr *operand, const Code &type,
                     Lasts lasts = Lasts::Expression);
void holdDiscarded(Splitter &splitter, const clang::Expr *expression);
// Sets `proof` if the type of the function object shows that no other temporary is made.
Code rebuildCallOfObject(Splitter &splitter, const clang::CallExpr *call, Code &proof);

} // namespace yieldc::cxx
