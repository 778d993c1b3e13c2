// Finds the generator lambdas that are called where they are written, and hold objects:
//
//     return [text]() -> yc::generator<char> { ... }();
//
// The generator takes such a lambda over; see <yieldc/cxx/owned_closure.hpp>.
#pragma once

#include "cxx/read/file.h"

namespace yieldc::cxx {

// The lambda that is written as this operand, or null.
const clang::LambdaExpr *lambdaIn(const clang::Expr *operand);
// Whether it captures anything but references and `this`.
bool holdsObjects(const clang::LambdaExpr *lambda);

// Sets Routine::ownsClosure.
void findOwnedClosures(File &file);

} // namespace yieldc::cxx
