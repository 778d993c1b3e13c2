// An expression that stays whole on a stack, where each suspension is an ordinary call:
//
//     sum += next();      sum += yc::impl::blocking<YC_KEY(::next)>::function();
//     yc_yield(sum);      yc_ctx.yield(sum);
#pragma once

#include "cxx/split/splitter.h"

namespace yieldc::cxx {

Code whole(Splitter &splitter, const clang::Expr *expression);
// The tokens, with the suspensions below `statement` as calls.
Code wholeIn(Splitter &splitter, Range range, const clang::Stmt *statement);

} // namespace yieldc::cxx
