// The input may include the header that this very run will write.
#pragma once

#include <clang/Frontend/CompilerInstance.h>

namespace yieldc {

// Reads an earlier one as empty, since what it says may be out of date. For BeginInvocation.
void ignoreEarlierHeader(clang::CompilerInstance &compiler, const std::string &path);
// Skips an #include of it if there is none yet. `path` must outlive the parse.
void allowUnwrittenHeader(clang::Preprocessor &preprocessor, const std::string &path);

} // namespace yieldc
