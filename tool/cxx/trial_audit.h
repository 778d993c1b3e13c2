// Hands a trial rewrite to the audit, which knows nothing of the rewriter or the catalog.
#pragma once

#include "cxx/rewrite/functions.h"

namespace yieldc::cxx {

// What the stackless body would get wrong, if anything.
std::optional<Obstacle> auditTrial(File &file, const Routine &routine, const Trial &trial);

} // namespace yieldc::cxx
