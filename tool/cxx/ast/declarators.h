// Takes a local declaration apart, so that each variable's type can be written alone.
//
//     static const char *first = a, second[4];
//     ^ specifiers      ^ own     ^ initializer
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
std::vector<Declarator> declaratorsOf(const EditedText &text, const clang::DeclStmt *statement,
                                      Index end);

// Whether a typedef asks for more alignment than the type that it names has.
bool hasAlignedTypedef(clang::QualType type);
bool hasOwnAlignment(const clang::VarDecl *variable); // in that way, or by an attribute

// The token after the attribute that starts here, or the same token.
Index skipAttribute(const EditedText &text, Index token, bool withGnu);

} // namespace yieldc::cxx
