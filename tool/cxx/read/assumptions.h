// Checks the claims that a lowered header makes about its templates, in this file's instantiations.
//
//     YC_CLAIM(built_in, ..., a && b);
//
// is false in an instantiation whose `&&` calls an operator. The claims are listed in
// <yieldc/cxx/assumptions.hpp>.
#pragma once

#include "cxx/read/file.h"

namespace yieldc::cxx {

void checkAssumptions(File &file);

} // namespace yieldc::cxx
