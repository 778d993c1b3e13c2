// What an expression does with each operand that it evaluates.
//
// For an lvalue, the Access is what happens to the object. For a pointer, it is what happens to the
// object pointed at, so that `buffer[i]` only reads `buffer` while `p = buffer` lets it escape.
#pragma once

#include "c/model/node.h"
#include "c/read/frame_sizes.h"

#include <clang/AST/Expr.h>

namespace yieldc {

struct Operand {
    const clang::Stmt *code = nullptr;
    Access access = Access::Escape;
    bool conditional = false; // it may not be evaluated
};

// Such as __builtin_assume, which never runs its operand.
bool onlyInspectsItsOperand(const clang::CallExpr *call);

class OperandRules {
public:
    OperandRules(const clang::ASTContext &ast, FrameSizes &frameSizes)
        : ast_(ast), frameSizes_(frameSizes) {}

    llvm::SmallVector<Operand, 4> of(const clang::Stmt *code, Access access);

    // One that may suspend, though it names no coroutine.
    void addResumableCall(const clang::CallExpr *call) { resumableCalls_.insert(call); }
    [[nodiscard]] bool isResumableCall(const clang::Stmt *code) const {
        return resumableCalls_.contains(code);
    }

private:
    llvm::SmallVector<Operand, 4> ofCall(const clang::CallExpr *call, Access access);
    Access ofArgument(const clang::CallExpr *call, unsigned position, Access resultAccess);
    bool keepsParameter(const clang::FunctionDecl *function, unsigned position);

    const clang::ASTContext &ast_;
    FrameSizes &frameSizes_;
    llvm::DenseMap<const clang::ParmVarDecl *, bool> kept_;
    llvm::DenseSet<const clang::Stmt *> resumableCalls_;
};

} // namespace yieldc
