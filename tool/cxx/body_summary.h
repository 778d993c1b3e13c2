// The facts of a Summary that come from one C++ body, apart from its calls.
#pragma once

#include "cxx/read/file.h"

namespace yieldc::cxx {

void summarizeBody(File &file, Routine &routine, Summary &summary);

} // namespace yieldc::cxx
