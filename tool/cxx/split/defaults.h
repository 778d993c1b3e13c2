// Writes out default arguments, so that their temporaries can have slots. Given
// `open(string_view name = make_name())`:
//
//     open();     build yc_value {::make_name()}
//                 build yc_argument {yc_value.take()}
//                 call open(yc_argument.take())
//
// The call has no tokens for them, so their text comes from Clang's tree; see ast/spelling.h.
#pragma once

#include "cxx/split/splitter.h"

namespace yieldc::cxx {

Code parameterOf(const Code &key, std::size_t index); // its type

// Those that a call of a coroutine leaves out: as text, or each in a slot.
std::vector<Code> defaultsOf(Body &body, const clang::CallExpr *call, const Callees &callees);
std::vector<Code> holdDefaultsOf(Splitter &splitter, const clang::CallExpr *call,
                                 const Callees &callees, const Code &key);

// What to write before the closing bracket of an ordinary call. Empty unless a default argument
// has a temporary to keep.
Code holdDefaultsOf(Splitter &splitter, const clang::Expr *call);

} // namespace yieldc::cxx
