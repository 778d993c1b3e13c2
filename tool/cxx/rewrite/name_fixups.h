// A variable in a slot is named through a reference, and a body stands in a lambda. These edits
// keep what the names meant before:
//
//     decltype(text)    yc_type_of_text, since `text` itself is now a reference
//     return text;      return yc::impl::returned<...>(text); which still moves it
//     __func__          "read", and not "operator()"
#pragma once

#include "cxx/rewrite/variables.h"

namespace yieldc::cxx {

// Whether a parameter stands in a constant expression, as a tag may.
bool isUsedAsConstant(const Step &step, const Variables &variables,
                      const clang::ParmVarDecl *parameter);

void keepMeanings(Step &step, const Variables &variables, bool isInLambda);

} // namespace yieldc::cxx
