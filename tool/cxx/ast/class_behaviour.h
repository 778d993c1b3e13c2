// What a class does when it is made or dies, and what it may point at.
//
// Work that nobody can see may run earlier or later than it was written. A standard class is only
// as quiet as its arguments: `set<int, Less>` makes a Less, and `vector<string_view>` points at
// strings that it doesn't own. Each answer errs on the side of caution.
#pragma once

#include <clang/AST/ExprCXX.h>

namespace yieldc::cxx {

bool isStandardClass(clang::QualType type);
// A number, or a standard class of such at any depth, so that none of it is the user's code.
bool isLibraryOnly(clang::QualType type);
// A standard class whose default constructor runs none of the user's code.
bool startsUnseen(clang::QualType type);
// Whether its destructor does nothing but free memory.
bool endsUnseen(clang::QualType type);

enum class Parts : std::uint8_t { All, OfAggregates };
// Of the type itself, or of its bases, members and elements at any depth.
bool anyPart(clang::QualType type, llvm::function_ref<bool(clang::QualType)> test,
             Parts which = Parts::All);
// Whether it may point at anything that it doesn't own.
bool mayPoint(clang::QualType type);
// Whether a value could point into an object of this type, or at what that owns.
bool mayReferTo(const clang::ASTContext &ast, const clang::Expr *value, clang::QualType object);

} // namespace yieldc::cxx
