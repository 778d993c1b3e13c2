// Writes the type of a local from the tokens of its declaration, so that it keeps the user's words.
//
//     alignas(16) const char *names[3];     const char *[3], with the alignment (16)
//     auto *node = find();                  yc::impl::auto_object<decltype(find()), 1> *
#pragma once

#include "cxx/ast/declarators.h"

namespace yieldc::cxx {

// Its declarator with another name.
Code asTypedef(const EditedText &text, const Declarator &declarator, const Code &specifiers,
               const std::string &name);
// Its type alone, as in `int (*)[3]`. Empty if that can only be written as a typedef.
std::optional<Code> asTypeName(const EditedText &text, const Declarator &declarator,
                               const Code &specifiers);
// The specifiers without what a typedef can't have, and with `deduced` for the placeholder.
Code typeSpecifiers(const EditedText &text, const Declarator &declarator, const Code &deduced);
// What the placeholder stands for, given the decltype of the initialiser in parentheses.
Code deducedFrom(const Declarator &declarator, const Code &expressionType);
// The alignment that its attributes ask for, or nothing.
Code alignmentOf(const EditedText &text, const clang::VarDecl *variable);

} // namespace yieldc::cxx
