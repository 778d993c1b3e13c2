// Does anything depend on where a function's locals lie?
#pragma once

#include "frontend/cxx/file.h"

namespace yieldc::cxx {

// Why its locals can't be copied as bytes, or taken off a shared stack. Its callees are left aside.
std::optional<Obstacle> findExposure(File &file, const clang::FunctionDecl *function);

} // namespace yieldc::cxx
