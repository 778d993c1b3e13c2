// Follows the address of a local from the place that names it, to see whether anything keeps it:
//
//     int peek(const int *p) { return *p; }
//     void watch(int *p) { watched = p; }
//
//     peek(&x);      // the address is used up by the call
//     watch(&x);     // it is kept
//     int &y = x;    // it counts as kept, as does every use that there is no rule for
#pragma once

#include "cxx/read/catalog.h"

#include <clang/AST/ParentMap.h>

namespace yieldc::cxx {

enum class Keeping : std::uint8_t { No, OutOfSight, Yes };

class AddressTracer {
public:
    explicit AddressTracer(Catalog &catalog) : catalog_(catalog) {}

    // The expression in `function` that uses up the address of the object that `name` names. Null
    // if the address may be kept.
    const clang::Stmt *lastUseOf(const clang::FunctionDecl *function,
                                 const clang::DeclRefExpr *name);

    // Whether a constructor that this initialiser runs keeps the address of its object.
    Keeping keepsThis(const clang::Stmt *initializer);

private:
    // How an expression stands to the object.
    enum class Relation : std::uint8_t {
        Object,          // it is the object, or a part of it
        Pointer,         // its value points into the object
        PointerVariable, // it is a variable that holds such a value
        UsedUp,
        Kept,
    };

    const clang::Stmt *trace(const clang::FunctionDecl *function, const clang::Expr *start,
                             Relation relation);
    const clang::Stmt *traceIn(const clang::Stmt *root, const clang::FunctionDecl *function,
                               const clang::Expr *start, Relation relation);
    const clang::ParentMap &parentsIn(const clang::Stmt *root);
    Keeping keepsThis(const clang::CXXMethodDecl *method);
    Keeping keepsThisIn(const clang::Stmt *root);
    bool yieldsCopy(const clang::FunctionDecl *function, const clang::Stmt *statement);
    Relation relationOf(const clang::Stmt *user, const clang::Stmt *operand, Relation relation);
    static Relation afterCast(const clang::CastExpr *cast, Relation relation);
    static Relation afterUnary(const clang::UnaryOperator *unary, Relation relation);
    static Relation afterBinary(const clang::BinaryOperator *binary, const clang::Stmt *operand,
                                Relation relation);
    Relation afterCall(const clang::CallExpr *call, const clang::Stmt *operand, Relation relation);
    bool keepsParameter(const clang::FunctionDecl *function, unsigned position);

    Catalog &catalog_;
    llvm::DenseMap<const clang::Stmt *, std::unique_ptr<clang::ParentMap>> parents_; // by root
    llvm::DenseMap<const clang::CXXMethodDecl *, Keeping> methods_;
    llvm::DenseMap<const clang::ParmVarDecl *, bool> kept_;
};

} // namespace yieldc::cxx
