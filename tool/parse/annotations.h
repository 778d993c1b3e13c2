// Reads what <yieldc.h> leaves in the AST.
#pragma once

#include "model/diagnostic.h"
#include "model/summary.h"

#include <clang/AST/Decl.h>
#include <clang/AST/Expr.h>

namespace yieldc {

struct Annotations {
    bool saysCoroutine = false; // as opposed to only naming an engine
    clang::QualType yielded;    // null if absent
    clang::QualType received;
    EngineRequest request = EngineRequest::Any;
};

bool hasAnnotation(const clang::Decl *declaration); // on this very declaration
bool isCoroutine(const clang::FunctionDecl *function);
// Merges all declarations of a coroutine, and reports those that disagree. A lambda's annotations
// may stand on the `variable` that it initialises; that is null otherwise.
Annotations readAnnotations(const clang::FunctionDecl *function, const clang::Decl *variable,
                            const std::string &name, Diagnostics &diagnostics);
// The error for one that only names an engine.
std::string engineWithoutCoroutine(const std::string &name);
// Replaces the types that a template's annotations give by those of one instantiation.
void readInstantiatedTypes(const clang::FunctionDecl *instance, clang::QualType &yielded,
                           clang::QualType &received);
// Whether a string literal, with its quotes, is one that an annotation expands to.
bool isAnnotationText(llvm::StringRef literal);

// The T of `yc::generator<T>`, even if that is dependent.
clang::QualType firstTemplateArgument(clang::QualType type);

bool isMarkerFunction(const clang::FunctionDecl *function); // which may be null
// The name of the form that this calls, such as "yc_yield"; empty for any other call.
llvm::StringRef markerName(const clang::CallExpr *call);
bool isSuspensionMarker(llvm::StringRef name);
bool isDefer(const clang::Stmt *statement);

// The function that a driver form's first argument names, or null.
const clang::FunctionDecl *drivenFunction(const clang::CallExpr *call);
// The f of a type that was written as yc_frame(f), or null.
const clang::FunctionDecl *frameOwner(clang::QualType type);

} // namespace yieldc
