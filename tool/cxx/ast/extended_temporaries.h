// The temporaries that a variable of a dependent type keeps alive, as far as the text shows them.
#pragma once

#include <clang/AST/ExprCXX.h>

namespace yieldc::cxx {

struct Extension {
    struct Operand {
        const clang::Expr *value;
        std::vector<const clang::Expr *> members; // on the way to it, which may be references
    };
    std::vector<Operand> operands; // each, if it is a temporary; outer ones first
    bool hasCast = false;          // to a reference, which may convert its operand
    unsigned braceDepth = 0;
};

// `declared` is the variable's type as written, and may be null.
Extension extensionOf(const clang::ASTContext &ast, clang::QualType declared, bool isReference,
                      const clang::Expr *initializer);

// In an instantiation: a temporary that a variable with this initialiser would keep alive, or null.
const clang::Expr *extendedTemporary(const clang::Expr *initializer);

} // namespace yieldc::cxx
