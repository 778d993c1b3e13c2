// Takes a declaration apart, so that each variable can be declared alone or as a frame's field.
#pragma once

#include "c/read/local_names.h"

namespace yieldc {

struct DeclaratorText {
    const clang::NamedDecl *declaration = nullptr;
    Range specifiers;
    Range declarator; // without the initialiser
    Range whole;      // with it
};

std::vector<DeclaratorText> splitDeclaration(const SourceMap &map,
                                             const clang::DeclStmt *statement);

// The sizes of its variable-length arrays, as far as they are written in the declarator.
std::vector<const clang::Expr *> variableBounds(const clang::NamedDecl *declaration);

// The variable's type in its own words, and without its outermost const where nothing can tell.
Type spellVariable(const Context &context, const LocalNameTable &names, const DeclaratorText &text);

} // namespace yieldc
