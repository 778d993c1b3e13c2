// `yieldc --cc COMPILER ARGS...`: stands in for the compiler.
//
// Each source among the arguments is looked at first (launched_source.h). If none has anything to
// lower, yieldc turns into the compiler. Otherwise it runs the steps of toolchain/build_steps.h.
#pragma once

#include "driver/lowering.h"

namespace yieldc {

llvm::Expected<ExitStatus> standInForCompiler(const Arguments &arguments);

} // namespace yieldc
