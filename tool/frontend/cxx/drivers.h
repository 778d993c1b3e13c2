// Checks the driver forms, and edits those that need more than a coroutine's address.
#pragma once

#include "frontend/cxx/uses.h"

namespace yieldc::cxx {

void rewriteUses(File &file, const std::vector<Use> &uses);

} // namespace yieldc::cxx
