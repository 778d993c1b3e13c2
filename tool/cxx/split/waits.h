// The rules for yc_await, yc_race and yc_all. Whatever is waited for gets an *awaiter* in a slot;
// see <yieldc/cxx/awaiters.hpp>.
//
// An arm is split like any discarded expression, whose temporaries all get slots. Its actions are
// then cut in three, at the one that waits:
//
//     yc_race(size = yc_await(read(Name("a"))), ...)
//
//     start    build yc_value {Name("a")}
//              build yc_value_2 {read(yc_value.take())}
//              build yc_awaiter (yc_value_2.take())
//     turn     await yc_awaiter into yc_returned
//     finish   evaluate size = yc_returned.take()
#pragma once

#include "cxx/split/splitter.h"

namespace yieldc::cxx {

// `result` is a slot, or empty. Gives the type of the result.
Code splitAwait(Splitter &splitter, const clang::CallExpr *await, const std::string &result);
// Gives what is left of it.
Code splitRace(Splitter &splitter, const clang::CallExpr *race);

// Gives the name of a slot for the awaiter of a coroutine, or of an object. As an arm, that tells
// the scheduler of its turns.
std::string declareAwaiter(Splitter &splitter, const Code &type, const clang::Expr *origin);

} // namespace yieldc::cxx
