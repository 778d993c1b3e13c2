// Takes a local declaration apart, so that each variable's type can be written as a typedef.
#pragma once

#include "cxx/ast/edited_text.h"

namespace yieldc::cxx {

struct Declarator {
    enum class Style : std::uint8_t { None, Copy, Direct };
    // What has to be filled in before it names a type.
    enum class Placeholder : std::uint8_t { None, Auto, DecltypeAuto, Template };

    const clang::VarDecl *variable = nullptr;
    Range specifiers; // shared with the other variables of its statement
    Range own;        // without the initialiser
    Range name;       // or the brackets of a structured binding
    Style style = Style::None;
    Range initializer; // after `=`, or with its brackets

    Placeholder placeholder = Placeholder::None;
    Range placeholderTokens;
    unsigned pointers = 0;
    bool isReference = false;  // as written
    bool isForwarding = false; // auto &&
    bool isUnderstood = true;
};

// `end` is where the last declarator ends: at the semicolon, or the colon of a range-for.
std::vector<Declarator> declaratorsOf(const Text &text, const clang::DeclStmt *statement,
                                      Index end);

// Its declarator with another name.
Code asTypedef(const Text &text, const Declarator &declarator, const Code &specifiers,
               const std::string &name);
// Its type alone, as in `int (*)[3]`. Empty if that can only be written as a typedef.
std::optional<Code> asTypeName(const Text &text, const Declarator &declarator,
                               const Code &specifiers);
// The specifiers without what a typedef can't have, and with `deduced` for the placeholder.
Code typeSpecifiers(const Text &text, const Declarator &declarator, const Code &deduced);
// What the placeholder stands for, given the decltype of the initialiser in parentheses.
Code deducedFrom(const Declarator &declarator, const Code &expressionType);
// The alignment that its attributes ask for, or nothing.
Code alignmentOf(const Text &text, const clang::VarDecl *variable);

} // namespace yieldc::cxx
