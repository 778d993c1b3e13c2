// Applies the answers of plan/inference.h to the tree: which functions have twins, and which calls
// that look ordinary must be made so that they can pause.
#pragma once

#include "c/read/context.h"
#include "c/read/operands.h"
#include "model/call_answers.h"

#include <llvm/ADT/StringMap.h>

namespace yieldc {

class CallRoutes {
public:
    // It has a callee or targets.
    struct Route {
        Index callee = none;
        std::vector<Index> targets;
    };

    CallRoutes(const FileAnswers &answers, const clang::ASTContext &ast, bool infers);

    // Whether ordinary functions may suspend, and call coroutines.
    [[nodiscard]] bool infers() const { return infers_; }
    // Whether this is the definition that a twin is made from.
    [[nodiscard]] bool isOriginal(const clang::FunctionDecl *function) const; // which may be null
    [[nodiscard]] const CallbackAnswer *asCallback(const clang::FunctionDecl *function) const;
    [[nodiscard]] const std::string &jumpBufferCopier() const { return answers_.jumpBufferCopier; }
    // Fills in `coroutine.reached`, and its role.
    void describe(const clang::FunctionDecl *function, Coroutine &coroutine) const;

    // Before the body is built. A call that can't be routed becomes an obstacle.
    void findRoutes(Context &context, const clang::FunctionDecl *function, OperandRules &operands,
                    Body &body);
    [[nodiscard]] const Route *routeOf(const clang::Stmt *code) const;

    // Reports the problems, and adds a callback if there is one that no use in sight has shown.
    void finish(Context &context, EnginePolicy policy) const;

private:
    struct Caller {
        Context &context;
        Body &body;
    };

    void describe(const Resumable &resumable, Coroutine &coroutine) const;
    std::optional<Route> directRoute(const Caller &caller, const clang::CallExpr *call);
    std::optional<Route> pointerRoute(const Caller &caller, const clang::CallExpr *call,
                                      const PointerTargets &targets);
    std::optional<Route> routeOnStack(const Caller &caller, const clang::CallExpr *call,
                                      const Resumable &callee);
    Index indexOf(Context &context, const Resumable &callee, const clang::CallExpr *call);

    const FileAnswers &answers_;
    bool infers_;
    llvm::StringMap<const Resumable *> resumables_; // all by key
    llvm::StringMap<const PointerCallAnswers *> pointerCalls_;
    llvm::StringMap<const CallbackAnswer *> callbacks_;
    llvm::StringMap<const TwinPath *> paths_;
    llvm::StringMap<const clang::FunctionDecl *> functions_;
    llvm::StringMap<Index> undeclared_; // coroutines that only their calls describe
    llvm::DenseMap<const clang::Stmt *, Route> routes_;
};

// With the same qualifiers.
clang::QualType asVoidPointer(clang::QualType pointer, const clang::ASTContext &ast);
// The types that a call passes its arguments as.
std::vector<clang::QualType> passedTypesOf(const clang::CallExpr *call,
                                           const clang::ASTContext &ast);

} // namespace yieldc
