// Which local constants stay what they are, since a reference to a slot would be no constant.
#pragma once

#include <clang/AST/Decl.h>

namespace yieldc::cxx {

enum class Constant : std::uint8_t {
    No,
    Automatic, // only its value is used, so each step may declare it anew
    Static,    // its address may be kept
};

Constant constancyOf(const clang::VarDecl *variable, const clang::Stmt *body);

} // namespace yieldc::cxx
