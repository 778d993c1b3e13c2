// Rewrites every function of a file that needs it, once the engines are known.
#pragma once

#include "cxx/read/uses.h"

namespace yieldc::cxx {

// Leaves the result in `file.program`.
void rewriteFile(File &file, const std::vector<Use> &uses);

} // namespace yieldc::cxx
