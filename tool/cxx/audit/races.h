// Checks the arms of a yc_race or a yc_all, whose statements stand in a loop that every resume goes
// round. An arm's *turn* counts as its suspension. So each must
//
//     evaluate its arguments in a branch that ends before its turn, and so only once;
//     assign in a branch that follows its turn, and so only if it finishes;
//     have its awaiter destroyed after the last arm, and before the race is over.
#pragma once

#include "cxx/audit/placement.h"

namespace yieldc::cxx::audit {

void checkArms(Comparison &comparison, const Spans &spans, const clang::Expr *race);

} // namespace yieldc::cxx::audit
