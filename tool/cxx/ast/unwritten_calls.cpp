#include "cxx/ast/unwritten_calls.h"

#include "cxx/ast/implicit_operations.h"

#include <clang/AST/StmtCXX.h>

namespace yieldc::cxx {

using namespace clang;

std::vector<const FunctionDecl *> unwrittenCallees(const Stmt *node) {
    std::vector<const FunctionDecl *> found;
    if (const auto *call = dyn_cast<CXXOperatorCallExpr>(node); call && arrowCall(call))
        found = {call->getDirectCallee()};
    else if (const auto *creation = dyn_cast<CXXNewExpr>(node))
        found = {creation->getOperatorNew(), creation->getOperatorDelete()};
    else if (const auto *deletion = dyn_cast<CXXDeleteExpr>(node))
        found = {deletion->getOperatorDelete()};

    const auto *loop = dyn_cast<CXXForRangeStmt>(node);
    const auto *statement = loop != nullptr ? loop->getLoopVarStmt() : dyn_cast<DeclStmt>(node);
    if (const auto *whole =
            statement ? dyn_cast<DecompositionDecl>(*statement->decl_begin()) : nullptr)
        for (const BindingDecl *binding : whole->bindings())
            if (const VarDecl *holder = binding->getHoldingVar(); holder && holder->hasInit())
                if (const auto *get = dyn_cast<CallExpr>(holder->getInit()->IgnoreImplicit()))
                    found.push_back(get->getDirectCallee());
    llvm::erase(found, nullptr);
    return found;
}

} // namespace yieldc::cxx
