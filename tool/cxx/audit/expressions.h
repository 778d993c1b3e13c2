// Checks that the statements which stand for a full expression keep the order that C++ promises,
// and run an operand of `&&`, `||` or `?:` only in a branch.
//
// Clang's graph shows one order among those that are allowed, so the promises are restated here.
#pragma once

#include "cxx/audit/effects.h"
#include "cxx/audit/temporaries.h"

namespace yieldc::cxx::audit {

struct FullExpression {
    const clang::Expr *expression = nullptr;
    Taker::Kind use = Taker::Kind::Operation;
    Owner owner{};
    const clang::Expr *replaced = nullptr; // a call for which a local generator may stand
};

void checkExpression(Comparison &comparison, Effects &effects, const FullExpression &whole);

} // namespace yieldc::cxx::audit
