// Writes the keys by which generated code names coroutines: see <yieldc/cxx/signature.hpp>.
//
//     count(3)          YC_OWN_KEY(::count)
//     reader.read()     YC_OWN_KEY(::Reader::read)
//     walk(tree)        decltype(yc_key_of_walk(..., tree)), for a template; see signatures.h
#pragma once

#include "cxx/read/file.h"

namespace yieldc::cxx {

bool isOverloaded(const clang::FunctionDecl *function);
std::string resolverName(const clang::FunctionDecl *function);
std::string resolverTag(const clang::FunctionDecl *function);

// In the function's own scope.
std::string yieldedAsWritten(const Routine &routine);
// What it yields and receives, as in "int, void".
std::string valueTypes(const Routine &routine);
std::string valueTypes(const clang::ASTContext &ast, const clang::FunctionDecl *instance,
                       const Routine &routine);

// The key of a function that is not a template, written as `name`.
std::optional<Code> addressKey(const Routine &routine, const Code &name);

// Whether YC_OWN_KEY serves for it, given that its body is in sight.
bool hasOwnKey(const Routine &routine);

// Whether a call can go through a key. The others have to be made as written, on a stack.
bool hasKey(const Routine &routine);

struct KeyedCall {
    const clang::CallExpr *call = nullptr;
    const Routine *caller = nullptr;
    Callees callees;
    Code self;                   // a pointer to the object, without a lambda in it
    std::vector<Code> arguments; // likewise
};
bool usesResolver(const clang::CallExpr *call, const Callees &callees);
// The arguments that a call leaves out. Empty if one can't be written.
std::optional<std::vector<Code>> spellDefaults(const clang::CallExpr *call, const Callees &callees,
                                               const Routine &caller);
// Whether a file that includes this one could make the call reach another function.
bool isOpen(const File &file, const clang::CallExpr *call);
// Whether a range-for can keep the frame of the generator that this call gives.
bool isConsumedInPlace(File &file, const Routine &consumer, const clang::CallExpr *call);
// Empty if the callee can't be named.
std::optional<Code> keyOf(File &file, const KeyedCall &keyed);

} // namespace yieldc::cxx
