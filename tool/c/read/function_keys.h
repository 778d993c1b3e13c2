// How the facts of model/call_facts.h name a function and its type, alike in every file.
#pragma once

#include <clang/AST/Expr.h>

#include <string>

namespace yieldc {

std::string keyOf(const clang::FunctionDecl *function);

// Its definition, if that is the one that calls will run, and yieldc may copy it; or else null.
const clang::FunctionDecl *definitionInSight(const clang::FunctionDecl *function);
// Why calls of an ordinary function can't go to a copy of it, such as "is weak"; or nothing.
std::string whyNoTwin(const clang::FunctionDecl *function);
// The key of the function that this is another name of, or nothing.
std::string aliasedKeyOf(const clang::FunctionDecl *function);
// Declared by the system, the compiler or yieldc's runtime.
bool isOfSystem(const clang::NamedDecl *declaration);

struct TypeKey {
    std::string type, shape; // as in FunctionFacts
};
TypeKey typeKeyOf(const clang::FunctionDecl *function);
TypeKey typeKeyOf(const clang::FunctionProtoType *type, const clang::ASTContext &ast);
TypeKey typeKeyOf(const clang::CallExpr *throughPointer, const clang::ASTContext &ast);

} // namespace yieldc
