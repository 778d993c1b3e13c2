// --saves and --old-saves: whether this file can load all that an earlier version could save.
#pragma once

#include "c/model/plan.h"

namespace yieldc {

std::string saveDescriptionText(const Program &program, const Plans &plans);

// `oldText` is such a description.
void checkOldSaves(const Program &program, const Plans &plans, const std::string &oldText,
                   Diagnostics &diagnostics);

} // namespace yieldc
