// The rule for a call of another coroutine. Each argument that is an object first gets a slot of
// the caller's:
//
//     send(Text("a"), 3);     build yc_argument {Text("a")}
//                             call send(yc_argument.take(), 3)
#pragma once

#include "cxx/split/splitter.h"

namespace yieldc::cxx {

// Whether a suspension builds its result in a slot that it is given: a call, or a yc_await.
bool buildsItsResult(const clang::Expr *suspension);
// For one that does. `result` is a slot, or empty. Gives the type of the result.
Code splitCall(Splitter &splitter, const clang::CallExpr *call, const std::string &result);
// The same for the body of the generator or task that the call would make. Gives nothing if that
// has to be an object.
std::optional<Code> callBodyInPlace(Splitter &splitter, const clang::CallExpr *call,
                                    const std::string &result);
// The call of a lowered coroutine as an ordinary one, for an expression that stays whole.
Code blockingCall(Splitter &splitter, const clang::CallExpr *call);
// The arguments and type of a local generator that stands for this call, if one can.
std::optional<Code> localGenerator(Splitter &splitter, const clang::CallExpr *call, Code &type);

} // namespace yieldc::cxx
