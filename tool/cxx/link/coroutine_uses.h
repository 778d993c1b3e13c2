// Edits the names of coroutines where their addresses don't serve.
#pragma once

#include "cxx/read/uses.h"

namespace yieldc::cxx {

void rewriteUses(File &file, const std::vector<Use> &uses);

} // namespace yieldc::cxx
