// Reads what <yieldc.h> leaves in the AST.
#pragma once

#include "model/diagnostic.h"
#include "model/summary.h"

#include <clang/AST/Decl.h>
#include <clang/AST/Expr.h>

namespace yieldc {

struct Annotations {
    clang::QualType yielded; // null if absent
    clang::QualType received;
    EngineRequest request = EngineRequest::Any;
};

bool hasAnnotation(const clang::Decl *declaration); // on this very declaration
bool isCoroutine(const clang::FunctionDecl *function);
// Merges all declarations of a coroutine, and reports those that disagree.
Annotations readAnnotations(const clang::FunctionDecl *function, Diagnostics &diagnostics);

// The name of the form that this calls, such as "yc_yield"; empty for any other call.
llvm::StringRef markerName(const clang::CallExpr *call);
bool isSuspensionMarker(llvm::StringRef name);
bool isDefer(const clang::Stmt *statement);

// The function that a driver form's first argument names, or null.
const clang::FunctionDecl *drivenFunction(const clang::CallExpr *call);
// The f of a type that was written as yc_frame(f), or null.
const clang::FunctionDecl *frameOwner(clang::QualType type);

} // namespace yieldc
