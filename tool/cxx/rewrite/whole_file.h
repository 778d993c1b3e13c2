// Rewrites every function of a file that needs it, once the engines are known.
#pragma once

#include "cxx/read/uses.h"

namespace yieldc::cxx {

// Whether its body is rewritten: it suspends, defers, or loops over a generator.
bool hasWork(File &file, const Routine &routine);

// Leaves the result in `file.program`.
void rewriteFile(File &file, const std::vector<CoroutineUse> &uses);

} // namespace yieldc::cxx
