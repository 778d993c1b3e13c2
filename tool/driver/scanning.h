// `yieldc --scan`: reads the facts of many sources side by side, joins them with earlier scans,
// searches them once, and writes scans/program_file.h.
#pragma once

#include "driver/lowering.h"

namespace yieldc {

llvm::Expected<ExitStatus> scanAndWrite(const Arguments &arguments);

} // namespace yieldc
