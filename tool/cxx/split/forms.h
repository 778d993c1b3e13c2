// The rules for yc_yield and the other forms.
//
//     yc_yield(i);           yield i
//     yc_yield(text);        build yc_value {text}; yield *yc_value
//     yc_receive(&i)         wait for input; build yc_received {yc_ctx.take(&i)}
#pragma once

#include "cxx/split/splitter.h"

namespace yieldc::cxx {

// A form, or a call of a coroutine. Gives its value.
Code splitSuspension(Splitter &splitter, const clang::CallExpr *call);
// Gives false unless it is `(yc_yield(values), ...)`, and can become a loop over the pack.
bool yieldEach(Splitter &splitter, const clang::Expr *expression);

} // namespace yieldc::cxx
