// Reduces a coroutine's definition to the model's Nodes.
//
// Only control flow, suspensions and accesses to locals get a Node. All other text lies between
// the Nodes, and is later copied as it is:
//
//     total += scale(i) * next(&cursor);      where next is a coroutine
//
//     Statement(Expression(Access i Read, Call(Expression(Access cursor Lend)), Access total
//     Modify))
#pragma once

#include "c/read/control.h"
#include "c/read/variables.h"

namespace yieldc {

class BodyBuilder {
public:
    // `body.definition` must be set.
    BodyBuilder(Context &context, const clang::FunctionDecl *function, const AstIndex &seen,
                OperandRules &operands, Body &body);

    void build();

private:
    // In statements.cpp.
    Node statement(const clang::Stmt *code, bool inBlock = false);
    Node block(const clang::CompoundStmt *code, const clang::Expr *result = nullptr);
    Node loop(const clang::Stmt *code);
    Node loopClause(const clang::Expr *code);
    Node jump(const clang::Stmt *code);
    Node simple(Kind kind, const clang::Stmt *code, std::vector<Node> children = {});
    Node compound(Kind kind, const clang::Stmt *code, std::vector<Node> children);
    Index labelId(const clang::LabelDecl *label);
    void checkSuspensionsInTypes();
    void reportUnknownCode();
    void note(std::optional<Caveat> caveat);

    // In declarations.cpp.
    Node declaration(const clang::DeclStmt *code);
    void checkSharedBounds(const Node &declaration);
    void unshadowSpecifiers(const Node &declaration);
    Node declarator(const DeclaratorText &text);
    void findOwnReads(Node &declarator, const Node &part, bool comesFirst);

    // In defers.cpp.
    Node defer(const clang::DoStmt *code, bool inBlock);
    void checkDeferred(const Operand &part, Range statements);
    void checkJumpsIntoDefers();

    // In expressions.cpp.
    Node expression(const clang::Expr *code, Access access);
    void gather(const Operand &whole, std::vector<Node> &parts);
    bool canRead(const clang::Stmt *code);
    std::optional<Node> hiddenObject(const clang::Expr *code, Access access);
    std::optional<Node> controlNode(const clang::Expr *code, Access access);
    std::optional<Node> branchingNode(const clang::Expr *code);
    bool mustSettle(const clang::Expr *element);
    Node settled(const clang::Expr *element, Access access);
    Node suspension(const clang::CallExpr *call);
    Node receive(const clang::CallExpr *call);
    Node control(Kind kind, const clang::Expr *code, std::vector<Node> children);
    Index temporaryType(const clang::Expr *code);
    void checkEnumerations(const clang::Expr *code);
    void accountForUnevaluated(const clang::Stmt *code);
    void noteTemporary(const clang::Stmt *code, Access access);

    // In routed_calls.cpp.
    [[nodiscard]] bool suspends(const clang::Stmt *code) const;
    Node routedCall(const clang::CallExpr *call);

    // In races.cpp.
    Node await(const clang::CallExpr *form);
    Node race(const clang::CallExpr *form);
    bool checkArm(const clang::Expr *arm, const std::string &form);

    // In jumps.cpp.
    Node setJump(const clang::CallExpr *call);
    void readBufferSources(const clang::Expr *buffer, JumpTarget &target);
    std::vector<Handover> handoversOf(const clang::CallExpr *setJump);
    void checkSetJumps();

    [[nodiscard]] Range rangeOf(const clang::Stmt *code) const {
        return context_.map.range(code->getSourceRange());
    }

    Context &context_;
    const clang::FunctionDecl *function_;
    const AstIndex &seen_;
    OperandRules &operands_;
    Body &body_;
    LocalNameTable names_;
    VariableTable variables_;
    ControlFinder control_;
    llvm::DenseMap<const clang::LabelDecl *, Index> labels_;
    llvm::DenseSet<const clang::LabelDecl *> deferredLabels_;
    std::vector<std::pair<const clang::LabelDecl *, clang::SourceLocation>> jumps_;
    llvm::DenseSet<const clang::Expr *> temporaries_;
    llvm::DenseSet<const clang::Expr *> results_; // of statement expressions
    llvm::DenseSet<const clang::CallExpr *> suspensions_;
    std::vector<const clang::CallExpr *> setJumps_; // one for each jump target
    llvm::DenseSet<Index> callees_;
    std::vector<const clang::Stmt *> unknownCode_;
    llvm::DenseSet<clang::SourceLocation> embedsInMovedCode_;
    std::vector<Index> enumerationsInExpressions_; // tokens
    bool inMovedCode_ = false; // a full expression that will be cut into statements
};

} // namespace yieldc
