// Checks that each local is still there when a resume needs it, and dies where its scope ends.
#pragma once

#include "cxx/audit/comparison.h"

namespace yieldc::cxx::audit {

// The statement that declares the variable as it was written, or none.
Index declarationOf(const EditedText &text, const PrintedBody &printed,
                    const clang::VarDecl *variable);

// A slot has its variable's name but not its token, so the two are paired in order. The keys are
// those tokens, which the instantiations of `function` share.
using VariableSlots = llvm::DenseMap<Index, const PrintedSlot *>;
VariableSlots findVariableSlots(const EditedText &text, const PrintedBody &printed,
                                const clang::FunctionDecl *function);

class Locals {
public:
    Locals(Comparison &comparison, const VariableSlots &slots);

    void check(const clang::VarDecl *variable, Range scope);

private:
    void noteAddress(const clang::Expr *value);
    void noteMention(const clang::DeclRefExpr *name);

    Comparison &comparison_;
    const VariableSlots &slots_;
    llvm::DenseSet<const clang::ValueDecl *> kept_;     // something stores its address
    llvm::DenseSet<const clang::ValueDecl *> deferred_; // a yc_defer uses it
    llvm::DenseSet<const clang::ValueDecl *> delayed_;  // a use was moved behind a suspension
};

} // namespace yieldc::cxx::audit
