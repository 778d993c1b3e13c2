// Where in a struct do pointers to functions lie?
#pragma once

#include <clang/AST/Decl.h>

#include <string>
#include <vector>

namespace yieldc {

// A function, a pointer to one, or an array of those.
bool isCallable(clang::QualType type);

struct CallableMember {
    const clang::FieldDecl *field = nullptr;
    std::string position; // its offset; or "8->16" if it is in a struct that the one at 8 points to
};

// Also those in the structs and arrays that it holds, and in the structs that it points to.
std::vector<CallableMember> callableMembersOf(const clang::RecordDecl *record);

} // namespace yieldc
