// Checks the arguments of the driver forms, and finds the default ones that they leave out.
#pragma once

#include "cxx/read/file.h"

namespace yieldc::cxx {

struct OmittedArguments {
    Index before = none; // the token that they belong in front of
    bool followOthers = false;
    bool precedeOthers = false; // yc_new passes one more of its own
    std::vector<std::string> values;
};

std::vector<OmittedArguments> checkForms(File &file);

// False only if it is certain that the value can't initialise the type.
bool mayConvert(clang::Sema &sema, const clang::Expr *value, clang::QualType type);

} // namespace yieldc::cxx
