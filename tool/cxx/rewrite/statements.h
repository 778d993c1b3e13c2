// Rewrites the statements of one function. Those with nothing to change keep their text. Each kind
// has a rule in Statements::rewrite, and a body with any other kind is not rewritten.
#pragma once

#include "cxx/rewrite/variables.h"

#include <llvm/Support/SaveAndRestore.h>

namespace yieldc::cxx {

class Statements {
public:
    Statements(Step &step, Variables &variables)
        : step_(step), file_(step.file), text_(step.file.text), variables_(variables) {}

    // Empty if it stays as it is.
    std::optional<Code> rewrite(const clang::Stmt *statement);
    // With code of its own inside each brace.
    std::optional<Code> compound(const clang::CompoundStmt *block, const Code &first = {},
                                 const Code &last = {});

private:
    // A condition, and the statements that have to run before it.
    struct Test {
        Code before, value;
    };
    class Block;

    Code written(const clang::Stmt *statement);
    // As a scope of its own, in braces if it has changed.
    std::optional<Code> nested(const clang::Stmt *statement);
    Code nestedText(const clang::Stmt *statement);
    std::optional<Code> withChildren(const clang::Stmt *statement,
                                     llvm::ArrayRef<const clang::Stmt *> children);
    void rewriteStatementExpressions(const clang::Stmt *root);

    Code fullExpression(const clang::Expr *expression, llvm::function_ref<Code(Splitter &)> write);
    Code expressionStatement(const clang::Expr *expression);
    std::optional<Test> condition(const clang::Expr *value, const clang::DeclStmt *declaration);

    std::optional<Code> labelled(const clang::Stmt *statement);
    std::optional<Code> branch(const clang::IfStmt *choice);
    std::optional<Code> selection(const clang::SwitchStmt *choice);
    std::optional<Code> attempt(const clang::CXXTryStmt *statement);
    std::optional<Code> returning(const clang::ReturnStmt *statement);
    Code deferral(const clang::DoStmt *statement);

    // task_returns.cpp
    std::optional<Code> returningFromTask(const clang::ReturnStmt *statement);

    // loops.cpp
    std::optional<Code> whileLoop(const clang::WhileStmt *loop);
    std::optional<Code> doLoop(const clang::DoStmt *loop);
    std::optional<Code> forLoop(const clang::ForStmt *loop);
    std::optional<Code> rangeLoop(const clang::CXXForRangeStmt *loop);
    Code awaitingRangeLoop(const clang::CXXForRangeStmt *loop, const clang::CallExpr *await);
    std::optional<Code> unsuspendedRangeLoop(const clang::CXXForRangeStmt *loop);
    Code breakUnless(const Code &value);
    // Followed by the label that its `continue`s now go to.
    Code bodyBeforeStep(const clang::Stmt *body);

    [[nodiscard]] bool suspends(const clang::Stmt *statement) const {
        return statement != nullptr && step_.suspendsIn(text_.statementRange(statement));
    }

    Step &step_;
    File &file_;
    EditedText &text_;
    Variables &variables_;
    Index scopeEnd_ = 0;
    Index stopAtLoop_ = none;   // the last one before the loop or switch that a `break` would leave
    std::string continueLabel_; // empty while `continue` keeps its meaning
    bool hasContinued_ = false;
};

// A scope that ends with the statement.
class Statements::Block {
public:
    Block(Statements &owner, const clang::Stmt *statement)
        : scope_(owner.step_), end_(owner.scopeEnd_, owner.text_.statementRange(statement).end) {}

    // Goes before the closing brace.
    [[nodiscard]] Code end() const { return scope_.end(); }

private:
    Step::SlotScope scope_;
    llvm::SaveAndRestore<Index> end_;
};

} // namespace yieldc::cxx
