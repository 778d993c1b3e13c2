// Finds where a compiler flag that the lowering can't follow would change a coroutine.
//
// The output repeats the user's text, so the compiler applies its flags to nearly everything. What
// is left is what yieldc works out and writes down. Under -fexec-charset=ISO-8859-1:
//
//     puts("é");         // stays as it is
//     char s[] = "é";    // would become `char s[3]` in the frame, where the compiler counts 2
#pragma once

#include "model/compiler_facts.h"
#include "model/diagnostic.h"

#include <clang/AST/ASTContext.h>

namespace yieldc {

void checkUnfollowedFlags(clang::ASTContext &ast, const std::vector<UnfollowedFlag> &flags,
                          Diagnostics &diagnostics);

} // namespace yieldc
