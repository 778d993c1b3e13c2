// What the instantiations in this file tell about the dependent code of its templates.
#pragma once

#include <clang/AST/ExprCXX.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SetVector.h>

namespace yieldc::cxx {

class Instances {
public:
    explicit Instances(const std::vector<const clang::Decl *> &declarations);

    // The functions that a dependent call resolved to. Null stands for a call through a pointer.
    [[nodiscard]] llvm::ArrayRef<const clang::FunctionDecl *>
    callees(const clang::CallExpr *call) const;

    // How an operand was made a temporary, in any instantiation.
    struct Temporary {
        bool isItself = false;
        clang::QualType converted; // to this other type
        bool varies = false;       // from one instantiation to another
    };
    [[nodiscard]] const Temporary *temporary(const clang::Expr *operand) const; // or null
    [[nodiscard]] bool isOverloaded(const clang::Expr *operation) const {
        return overloaded_.contains(operation->getExprLoc());
    }

    void add(const clang::Stmt *body);

private:
    using Place = std::pair<clang::SourceLocation, clang::SourceLocation>;

    llvm::DenseMap<Place, llvm::SmallSetVector<const clang::FunctionDecl *, 2>> callees_;
    llvm::DenseMap<Place, Temporary> temporaries_;
    llvm::DenseSet<clang::SourceLocation> overloaded_;
};

} // namespace yieldc::cxx
