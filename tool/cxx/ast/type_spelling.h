// Writes a type so that it means the same in any scope:
//
//     std::tuple<int, Name> (*)[2]      yc::impl::same<::std::tuple<int, ::app::Name>[2]> *
//
// Clang's printer is meant for messages. It drops the scopes of some template arguments, and writes
// values without their types.
#pragma once

#include <clang/AST/ASTContext.h>

#include <optional>

namespace yieldc::cxx {

// For a type that is not dependent. Empty if some part of it has no name.
std::optional<std::string> spellInFull(const clang::ASTContext &ast, clang::QualType type);

// Whether that names a class or enum that is not public.
bool namesPrivateType(const clang::ASTContext &ast, clang::QualType type);

} // namespace yieldc::cxx
