// A type that all the instantiations of a template agree on, in the template's own terms.
//
// If `name` becomes a std::string in each of them, that is the type. If it becomes an A in `f<A>`
// and a B in `f<B>`, it is the template's parameter.
#pragma once

#include "cxx/ast/instances.h"

namespace yieldc::cxx {

// Without qualifiers. Null if they have none in common, or there are no copies.
clang::QualType commonType(clang::Sema &sema, const clang::FunctionDecl *pattern,
                           llvm::ArrayRef<Instances::Copy> copies);
// The same for the elements of the arrays that they are.
clang::QualType commonElementType(clang::Sema &sema, const clang::FunctionDecl *pattern,
                                  llvm::ArrayRef<Instances::Copy> arrays);

} // namespace yieldc::cxx
