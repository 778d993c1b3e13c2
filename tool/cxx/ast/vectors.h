// The vector types of GCC and Clang, such as __m128.
#pragma once

#include "cxx/ast/instances.h"

namespace yieldc::cxx {

// Whether it is one, or an array or aggregate with one in it.
bool hasVector(clang::QualType type);
// Whether these are braces that initialise such a type, or a _Complex.
bool fillsVector(const Instances &instances, const clang::Expr *value);

} // namespace yieldc::cxx
