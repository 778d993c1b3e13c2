// Clang forgets a typedef in arithmetic: to it, `big + 1` is an int if int_fast32_t is one. For the
// compiler that follows it may be a long. So a variable that holds such a value gets a type that
// the compiler works out for itself:
//
//     __auto_type next = big + 1;     becomes     __typeof__((int_fast32_t)0 + (int)0) next;
#pragma once

#include <clang/AST/Expr.h>

#include <vector>

namespace yieldc {

// Without the implicit conversions that only widen it, which the compiler will apply again.
const clang::Expr *beforeWidening(const clang::ASTContext &ast, const clang::Expr *value);

struct ArithmeticType {
    std::vector<clang::QualType> operands; // each once
    bool isConverted = false;              // by the usual arithmetic conversions
};

// What the type of `value` is made of. Nothing if no typedef has a say in it.
std::optional<ArithmeticType> arithmeticTypeOf(const clang::ASTContext &ast,
                                               const clang::Expr *value);

} // namespace yieldc
