// Puts yields before a function's statements and inside its expressions, and cleanups in its
// blocks.
#pragma once

#include "insertions.h"
#include "style.h"

#include <random>
#include <set>
#include <string>

namespace clang {
class ASTContext;
class CallExpr;
class CompoundStmt;
class Expr;
class FunctionDecl;
class Stmt;
} // namespace clang

namespace yieldc::differential {

class YieldScatterer {
public:
    // The seed also decides how dense the yields are, from a few to nearly everywhere.
    YieldScatterer(const clang::ASTContext &context, Insertions &insertions, unsigned seed,
                   Style style);

    // Calls of these definitions may go through pointers.
    void mayCallThroughPointers(std::set<const clang::FunctionDecl *> functions) {
        targets_ = std::move(functions);
    }

    void visit(const clang::Stmt *node);

private:
    void visitBlock(const clang::CompoundStmt *block);
    void visitBlockItem(const clang::Stmt *statement);
    void visitExpression(const clang::Expr *expression);
    void visitOperands(const clang::Expr *expression);
    void visitCallee(const clang::CallExpr *call);
    void visitArguments(const clang::CallExpr *call);
    [[nodiscard]] bool takesAYield(const clang::Expr *expression) const;

    struct Wrapper {
        std::string open, close;
    };

    Wrapper wrapperFor(const clang::Expr *expression);
    std::string yield();
    bool chance(unsigned percent) { return random_() % 100 < percent; }

    const clang::ASTContext *context_;
    Insertions *insertions_;
    Style style_;
    std::set<const clang::FunctionDecl *> targets_;
    std::mt19937 random_;
    unsigned statementPercent_;
    unsigned expressionPercent_;
    unsigned guardPercent_;
    unsigned recursionPercent_;
    unsigned sites_ = 0;
};

} // namespace yieldc::differential
