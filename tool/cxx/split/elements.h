// The elements of an array or aggregate in a template, from its type as it is written.
#pragma once

#include "cxx/model/code.h"

#include <clang/AST/ExprCXX.h>

namespace yieldc::cxx {

struct Element {
    std::string access; // as in ".first" or "[1]"
    Code type;
    clang::QualType declared; // null if it can't be said in the template's own terms
    const clang::Expr *value; // null if it is left out
};

// Empty unless each initialiser of the list, which may be null, is that of one element.
// `name` spells the type, or is empty.
std::vector<Element> writtenElements(const clang::ASTContext &ast, clang::QualType type, Code name,
                                     const clang::InitListExpr *list);

} // namespace yieldc::cxx
