// The members of an aggregate in a template, from its type as it is written.
#pragma once

#include <clang/AST/ExprCXX.h>

#include <vector>

namespace yieldc::cxx {

// The definition that a type is written with, if that is an aggregate without bases. The library's
// own, such as std::array, count on braces that are left out.
const clang::CXXRecordDecl *aggregateOf(clang::QualType type);

// The members that the initialisers are for, in the aggregate's own terms. Empty if that is unsure.
std::vector<clang::QualType> fieldTypes(clang::QualType type, const clang::InitListExpr *list);

} // namespace yieldc::cxx
