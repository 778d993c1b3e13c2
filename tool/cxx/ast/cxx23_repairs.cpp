#include "cxx/ast/cxx23_repairs.h"

#include "cxx/ast/traversal.h"

#include <clang/AST/ASTContext.h>
#include <clang/Basic/SourceManager.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

void keepRunTimeBranch(const ASTContext &ast, IfStmt *choice) {
    choice->setCond(CXXBoolLiteralExpr::Create(ast, choice->isNegatedConsteval(), ast.BoolTy,
                                               SourceLocation()));
    const auto emptied = [&](const Stmt *branch) {
        return CompoundStmt::Create(ast, {}, {}, branch->getBeginLoc(), branch->getEndLoc());
    };
    if (!choice->isNegatedConsteval())
        choice->setThen(emptied(choice->getThen()));
    else if (choice->getElse() != nullptr)
        choice->setElse(emptied(choice->getElse()));
}

} // namespace

void repairCxx23(const Decl *declaration) {
    const ASTContext &ast = declaration->getASTContext();
    if (!ast.getLangOpts().CPlusPlus23)
        return;
    std::vector<const CallExpr *> calls;
    Traversal traversal;
    traversal.withInstantiations = true;
    bool runsAtRunTime = false;
    traversal.onFunction = [&](const FunctionDecl *function, const LambdaExpr *, auto visit) {
        const bool outer = std::exchange(runsAtRunTime, !function->isConstexpr());
        visit();
        runsAtRunTime = outer;
    };
    traversal.onStatement = [&](const Stmt *statement) {
        if (const auto *choice = dyn_cast<IfStmt>(statement);
            choice != nullptr && choice->isConsteval() && runsAtRunTime)
            keepRunTimeBranch(ast, const_cast<IfStmt *>(choice));
        const auto *call = dyn_cast<CallExpr>(statement);
        if (call != nullptr && !isa<CXXOperatorCallExpr>(call) && call->getNumArgs() > 0 &&
            call->getDirectCallee() != nullptr &&
            call->getDirectCallee()->hasCXXExplicitFunctionObjectParameter())
            calls.push_back(call);
    };
    traversal.run(declaration);
    // The object may begin with another such call.
    for (const CallExpr *call : llvm::reverse(calls)) {
        const SourceLocation object = call->getArg(0)->getBeginLoc();
        const auto *name = dyn_cast<DeclRefExpr>(call->getCallee()->IgnoreImpCasts());
        if (name != nullptr && object.isValid() &&
            ast.getSourceManager().isBeforeInTranslationUnit(object, call->getBeginLoc()))
            const_cast<DeclRefExpr *>(name)->setLocation(object);
    }
}

} // namespace yieldc::cxx
