// Lists what a body or an initialiser may evaluate, for questions about calls.
#pragma once

#include <clang/AST/Attr.h>
#include <clang/AST/Expr.h>

#include <vector>

namespace yieldc {

struct EvaluatedCall {
    const clang::CallExpr *call = nullptr;
    bool isCertain = false;   // it is made whenever the body runs
    bool isInCleanup = false; // a yc_defer
};

struct EvaluatedCode {
    std::vector<const clang::Stmt *> all; // but for the names of direct callees
    std::vector<EvaluatedCall> directCalls, pointerCalls;
    std::vector<const clang::DeclRefExpr *> addresses; // of functions
    std::vector<const clang::CleanupAttr *> cleanups;
};

EvaluatedCode findEvaluatedCode(const clang::Stmt *code, const clang::ASTContext &ast);
// What a call of it may evaluate: the array bounds of its parameters, and then its body.
EvaluatedCode findEvaluatedCode(const clang::FunctionDecl *definition);

} // namespace yieldc
