// Writes types and names that have no tokens where generated code needs them.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>

#include <optional>

namespace yieldc::cxx {

// Valid in any scope, unless the type is dependent or local. Empty if it has no name.
std::optional<std::string> spell(const clang::ASTContext &ast, clang::QualType type);
// With the typedefs that the user wrote, so valid only where they wrote it.
std::string spellAsWritten(const clang::ASTContext &ast, clang::QualType type);
// Of a value with a built-in type. It keeps typedefs such as int_fast32_t, which differ by
// compiler.
std::string spellBuiltinTypeOf(const clang::ASTContext &ast, const clang::Expr *value);
// Whether it is a number whose type comes through a typedef, `auto` or a template's argument.
bool hasIndirectNumberType(const clang::Stmt *code);

std::string qualifiedName(const clang::NamedDecl *declaration); // as in "::a::Tree::walk"
std::string scopeOf(const clang::FunctionDecl *function);       // as in "::a::"
// A member function's own qualifiers, as in " const &".
std::string qualifiersOf(const clang::FunctionDecl *function);
// yc::impl::pointer<...> for a function that is not dependent.
std::optional<std::string> pointerTypeOf(const clang::FunctionDecl *function);

// A default argument, valid at a call in `caller`, which may be null. Empty if there is none, or it
// can't be written so.
std::optional<std::string> spellDefault(const clang::ParmVarDecl *parameter,
                                        const clang::DeclContext *caller);
// The same for a member's default initialiser, in any scope.
std::optional<std::string> spellDefault(const clang::CXXDefaultInitExpr *member);
// The same for a part of either, with other text for some parts of that.
using Replacements = llvm::DenseMap<const clang::Stmt *, std::string>;
std::optional<std::string> spellValue(const clang::ASTContext &ast, const clang::Expr *value,
                                      const clang::DeclContext *caller,
                                      const Replacements &replacements = Replacements());

const clang::CXXMethodDecl *asInstanceMethod(const clang::FunctionDecl *function);

} // namespace yieldc::cxx
