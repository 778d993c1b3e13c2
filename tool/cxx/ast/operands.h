// The operands of a C++ expression, and the order in which they run.
#pragma once

#include <clang/AST/ExprCXX.h>
#include <clang/Sema/Sema.h>

namespace yieldc::cxx {

struct OrderedOperands {
    std::vector<const clang::Expr *> all; // in an order that the language permits
    std::size_t ordered = 0; // this many must each be complete before any later one starts
    const clang::Expr *arrowBase = nullptr; // the one that `->` applies to
};
OrderedOperands operandsOf(const clang::Expr *expression);
// The `==` or `<=>` that C++20 makes of another comparison, or null.
const clang::Expr *impliedCall(const clang::Expr *expression);

// A built-in `&&`, `||` or comma.
struct Sequencing {
    clang::BinaryOperatorKind kind;
    const clang::Expr *left;
    const clang::Expr *right;
};

// Whether evaluating it has no effect, and gives the same whenever that happens.
bool isStable(const clang::ASTContext &ast, const clang::Expr *expression);
// Whether decltype can be applied to its text a second time.
bool isRepeatable(const clang::Expr *expression);
bool hasType(const clang::Expr *expression); // unlike braces and overloaded names
bool isMovable(clang::Sema &sema, clang::QualType type);
// Agrees with yc::impl::is_plain where it says yes.
bool isPlain(clang::Sema &sema, clang::QualType type);

// Whether it makes a standard container from braces, whose list is of no use afterwards.
bool copiesItsList(const clang::CXXConstructExpr *construction);

// An element of an array or aggregate that must not be copied into place.
bool isObjectElement(const clang::Expr *element);
// The same, or one that may know its own address, or that only its place can stand for.
bool needsItsPlace(const clang::ASTContext &ast, const clang::Expr *element);
// Whether each element is an object of its own, which can be given its initialiser as text.
bool hasSeparateElements(const clang::ASTContext &ast, const clang::InitListExpr *list);

} // namespace yieldc::cxx
