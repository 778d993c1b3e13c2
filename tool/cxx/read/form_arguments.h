// Checks the arguments of the driver forms, and adds the default ones.
#pragma once

#include "cxx/read/file.h"

namespace yieldc::cxx {

void completeForms(File &file);

// False only if it is certain that the value can't initialise the type.
bool mayConvert(clang::Sema &sema, const clang::Expr *value, clang::QualType type);

} // namespace yieldc::cxx
