// A header is lowered without its instantiations. This checks those that the input file makes.
#pragma once

#include "cxx/read/file.h"

namespace yieldc::cxx {

void checkIncludedTemplates(File &file);
// A system header's templates are never lowered, so they can't call a coroutine that is.
void checkLibraryTemplates(File &file, llvm::ArrayRef<const clang::FunctionDecl *> instantiations);

} // namespace yieldc::cxx
