// Which operations could tell that they have been moved, and which objects that they have died?
#pragma once

#include <clang/AST/ExprCXX.h>
#include <llvm/ADT/DenseSet.h>

namespace yieldc::cxx::audit {

// A call, an assignment or the like, whose own operation may change something.
bool acts(const clang::Expr *operation);

// How many of the temporaries that a default argument makes would be missed if they died.
unsigned temporariesToKeep(const clang::CXXDefaultArgExpr *argument);
// Whether the constructor that makes an object could store its address.
bool seesItsAddress(const clang::Expr *maker);
// Whether a standard container is made from a list of scalars, which it copies.
bool copiesList(const clang::Expr *construction);

class Effects {
public:
    explicit Effects(const clang::FunctionDecl *function);

    // Whether it acts, or reads what may change. Its operands are left aside.
    bool dependsOnTime(const clang::Expr *operation);

private:
    [[nodiscard]] bool mayChange(const clang::Expr *object) const;
    bool reachesUsersCode(const clang::FunctionDecl *function);
    bool reachesUsersCode(const clang::Stmt *root);

    const clang::ASTContext &ast_;
    llvm::DenseSet<const clang::ValueDecl *> changing_; // locals that are more than read
    llvm::DenseMap<const clang::FunctionDecl *, bool> reaches_;
};

} // namespace yieldc::cxx::audit
