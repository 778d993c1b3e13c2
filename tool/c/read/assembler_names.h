// Inline assembly that can't stand twice in one object file, since it defines a name:
//
//     __asm__("probe_site: nop");        but "1:" and "site%=:" may be repeated
#pragma once

#include <clang/AST/Decl.h>

namespace yieldc {

bool definesAssemblerName(const clang::FunctionDecl *function);

} // namespace yieldc
