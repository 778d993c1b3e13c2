// A generator runs after the call that made it has ended, and so after that call's temporaries.
#pragma once

#include "frontend/cxx/file.h"

namespace yieldc::cxx {

struct BoundTemporary {
    const clang::Expr *value = nullptr;
    clang::QualType converted; // null if it is of the type that it is written in
    bool isCertain = false;    // the callee is known to be a generator's own function
};

// The temporaries that this call's generator, or one passed to it, may refer to. Innermost first.
std::vector<BoundTemporary> temporariesOfGenerator(File &file, const clang::CallExpr *call);

// Reports those of a generator that is stored or returned.
void checkKeptGenerator(File &file, const clang::Expr *value);

} // namespace yieldc::cxx
