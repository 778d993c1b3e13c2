#include "c/read/evaluated_code.h"

#include "c/read/declarators.h"
#include "c/read/operands.h"
#include "parse/annotations.h"

#include <llvm/ADT/DenseSet.h>

namespace yieldc {
namespace {

using namespace clang;

// Whether running `whole` runs this child of it too, unless something jumps away first.
bool isAlwaysRun(const Stmt *whole, const Stmt *child) {
    if (const auto *choice = dyn_cast<IfStmt>(whole))
        return child == choice->getCond();
    if (const auto *choice = dyn_cast<SwitchStmt>(whole))
        return child == choice->getCond();
    if (const auto *loop = dyn_cast<WhileStmt>(whole)) {
        const auto *number = dyn_cast<IntegerLiteral>(loop->getCond()->IgnoreParenImpCasts());
        return child == loop->getCond() || (number != nullptr && !number->getValue().isZero());
    }
    if (const auto *loop = dyn_cast<ForStmt>(whole))
        return child == loop->getInit() || child == loop->getCond() ||
               (loop->getCond() == nullptr && child == loop->getBody());
    const auto *binary = dyn_cast<BinaryOperator>(whole);
    if (isa<AbstractConditionalOperator>(whole) || (binary != nullptr && binary->isLogicalOp()))
        return child == *whole->child_begin();
    return true;
}

class EvaluatedCodeFinder {
public:
    struct Surroundings {
        bool isCertain = true;
        bool isInCleanup = false;
    };

    explicit EvaluatedCodeFinder(const ASTContext &ast) : ast_(ast) {}

    void visit(const Stmt *code, Surroundings around) {
        if (code == nullptr || !isEvaluated(code))
            return;
        found.all.push_back(code);
        if (const auto *selection = dyn_cast<GenericSelectionExpr>(code))
            return visit(selection->getResultExpr(), around);
        if (const auto *choice = dyn_cast<ChooseExpr>(code))
            return visit(choice->getChosenSubExpr(), around);
        if (const auto *call = dyn_cast<CallExpr>(code))
            return visitCall(call, around);
        if (const auto *name = dyn_cast<DeclRefExpr>(code);
            name != nullptr && isa<FunctionDecl>(name->getDecl()))
            found.addresses.push_back(name);
        const bool isCleanup = around.isInCleanup || isDefer(code);
        if (const auto *declarations = dyn_cast<DeclStmt>(code))
            for (const Decl *declared : declarations->decls())
                visitDeclared(declared, around);
        for (const Stmt *child : code->children())
            visit(child, {around.isCertain && isAlwaysRun(code, child), isCleanup});
        if (isa<ReturnStmt, GotoStmt, IndirectGotoStmt, BreakStmt, ContinueStmt, GCCAsmStmt>(code))
            mayHaveLeft_ = true;
    }

    EvaluatedCode found;

private:
    bool isEvaluated(const Stmt *code) {
        if (const auto *size = dyn_cast<UnaryExprOrTypeTraitExpr>(code))
            return size->getTypeOfArgument()->isVariableArrayType();
        const auto *call = dyn_cast<CallExpr>(code);
        // One call may initialise a range of elements.
        return call == nullptr || (!call->isUnevaluatedBuiltinCall(ast_) &&
                                   !onlyInspectsItsOperand(call) && calls_.insert(call).second);
    }

    // The children of a declaration lack the bounds behind a pointer.
    void visitDeclared(const Decl *declared, Surroundings around) {
        if (const auto *cleanup = declared->getAttr<CleanupAttr>())
            found.cleanups.push_back(cleanup);
        if (const auto *variable = dyn_cast<VarDecl>(declared);
            variable != nullptr && variable->getType()->isVariablyModifiedType())
            for (const Expr *bound : variableBounds(variable))
                visit(bound, around);
    }

    void visitCall(const CallExpr *call, Surroundings around) {
        const FunctionDecl *callee = call->getDirectCallee();
        if (callee == nullptr)
            visit(call->getCallee(), around);
        const bool namesCoroutine = isMarkerFunction(callee) && drivenFunction(call) != nullptr &&
                                    !isSuspensionMarker(callee->getName());
        for (const Expr *argument : llvm::drop_begin(call->arguments(), namesCoroutine ? 1 : 0))
            visit(argument, around);
        if (callee != nullptr || call->getCallee()->getType()->isFunctionPointerType())
            (callee != nullptr ? found.directCalls : found.pointerCalls)
                .push_back({call, around.isCertain && !mayHaveLeft_, around.isInCleanup});
        mayHaveLeft_ = mayHaveLeft_ || (callee != nullptr && callee->isNoReturn());
    }

    const ASTContext &ast_;
    llvm::DenseSet<const CallExpr *> calls_;
    bool mayHaveLeft_ = false;
};

} // namespace

EvaluatedCode findEvaluatedCode(const Stmt *code, const ASTContext &ast) {
    EvaluatedCodeFinder finder(ast);
    finder.visit(code, {});
    return std::move(finder.found);
}

EvaluatedCode findEvaluatedCode(const FunctionDecl *definition) {
    EvaluatedCodeFinder finder(definition->getASTContext());
    for (const ParmVarDecl *parameter : definition->parameters())
        for (const Expr *bound : variableBounds(parameter))
            finder.visit(bound, {});
    finder.visit(definition->getBody(), {});
    return std::move(finder.found);
}

} // namespace yieldc
