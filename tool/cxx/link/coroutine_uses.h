// Edits the names of coroutines where their addresses don't serve.
#pragma once

#include "cxx/read/form_arguments.h"
#include "cxx/read/uses.h"

namespace yieldc::cxx {

void rewriteUses(File &file, const std::vector<CoroutineUse> &uses);
// Writes out the default arguments that driver forms leave out.
void addOmittedArguments(File &file, const std::vector<OmittedArguments> &omitted);

} // namespace yieldc::cxx
