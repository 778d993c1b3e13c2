// Clang in, model out.
#pragma once

#include "frontend/recording.h"
#include "model/diagnostic.h"
#include "model/program.h"

#include <clang/Sema/Sema.h>

namespace yieldc {

Program buildProgram(clang::Sema &sema, const Recording &recording, Diagnostics &diagnostics);

} // namespace yieldc
