// A header is lowered without its instantiations. This checks those that the input file makes.
#pragma once

#include "cxx/read/file.h"

namespace yieldc::cxx {

void checkIncludedTemplates(File &file);

} // namespace yieldc::cxx
