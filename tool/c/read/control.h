// Finds the expressions that can't stay expressions, because control enters or leaves them.
#pragma once

#include "c/read/operands.h"

namespace yieldc {

// A yield, receive or wait, or a call to a coroutine.
bool isSuspension(const clang::Stmt *code);

// A break, continue or case label in `code` that belongs to a statement around it, or null.
const clang::Stmt *findOuterJump(const clang::Stmt *code);

class ControlFinder {
public:
    explicit ControlFinder(OperandRules &operands) : operands_(operands) {}

    bool holdsControl(const clang::Stmt *code);

private:
    OperandRules &operands_;
    llvm::DenseMap<const clang::Stmt *, bool> known_;
};

} // namespace yieldc
