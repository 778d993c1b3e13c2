// The tokens of a function's declarations, and the edits that lowering makes to them.
//
//     template <class T> void walk(T tree) {...}
//
// becomes
//
//     template <class T> decltype(auto) walk(T yc_tree) {...}
//     template <class T> auto yc_key_of_walk(yc_near_walk *, T yc_tree) {...}
//
// The parameter is renamed, so that the lambda that holds the body can take its name. The second
// function is a *resolver*: generated code asks it which instantiation a call would reach.
#pragma once

#include "cxx/read/file.h"
#include "model/names.h"

namespace yieldc::cxx {

// Empty if it is deduced, or wrapped around the name.
Range returnTypeOf(const EditedText &text, const clang::FunctionDecl *declaration);

// Why no key can name this function, completing "it ...". Null if one can.
const char *whyUnnamed(const File &file, const Routine &routine);

// Gives each parameter of this declaration another name, and returns them. `all` includes those
// that have one.
std::vector<std::string> nameParameters(File &file, const clang::FunctionDecl *declaration,
                                        bool all, Names &names);

// The function's own key, valid in its body and in its resolver.
Code ownKey(const File &file, const Routine &routine, const clang::FunctionDecl *declaration,
            const std::vector<std::string> &parameters);
// A statement that lets the function's address lead to `key`, if that is something else.
Code noteAddress(const File &file, const Routine &routine, const std::string &key);
// As in ", decltype(a), decltype(rest)...".
std::string parameterTypes(const clang::FunctionDecl *declaration,
                           const std::vector<std::string> &names);
std::string selfType(const clang::FunctionDecl *function);
Code resultType(const File &file, const clang::FunctionDecl *declaration);

// A template's body is instantiated, and takes its notes, as soon as its return type is deduced.
void deduceReturnType(File &file, const clang::FunctionDecl *function);
// Keeps the compiler from making a symbol for it, and from accepting a call.
void forbidCalls(File &file, const clang::FunctionDecl *function);

// A resolver has the parameters of a coroutine, and returns its key. So decltype of a call to it
// lets the compiler do overload resolution and deduction.
void addResolver(File &file, const Routine &routine, const std::vector<std::string> &definedNames);

} // namespace yieldc::cxx
