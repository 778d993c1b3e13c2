#include "choose_coroutines.h"

#include "positions.h"

#include <clang/AST/Decl.h>
#include <clang/AST/Expr.h>

#include <map>
#include <set>

namespace yieldc::differential {
namespace {

using Function = const clang::FunctionDecl *;

struct Uses {
    std::map<Function, std::vector<Function>> callees;
    std::vector<Function> byAddress;
};

Function definitionNamedBy(const clang::Stmt *node) {
    const auto *reference = llvm::dyn_cast<clang::DeclRefExpr>(node);
    const auto *function =
        reference ? llvm::dyn_cast<clang::FunctionDecl>(reference->getDecl()) : nullptr;
    return function ? function->getDefinition() : nullptr;
}

void collectUses(const clang::Stmt *node, Function user, Uses &uses) {
    if (!node)
        return;
    if (const auto *call = llvm::dyn_cast<clang::CallExpr>(node)) {
        if (Function callee = definitionNamedBy(call->getCallee()->IgnoreParenImpCasts())) {
            uses.callees[user].push_back(callee);
            for (const clang::Expr *argument : call->arguments())
                collectUses(argument, user, uses);
            return;
        }
    }
    if (Function named = definitionNamedBy(node))
        uses.byAddress.push_back(named);
    for (const clang::Stmt *child : node->children())
        collectUses(child, user, uses);
}

bool canBeAnnotated(Function function) {
    return !function->isVariadic() && llvm::all_of(function->redecls(), [](Function declaration) {
        return offsetBefore(declaration->getBeginLoc(), declaration->getASTContext()).has_value();
    });
}

} // namespace

std::vector<Function> chooseCoroutines(const clang::ASTContext &context, Style style) {
    Uses uses;
    std::vector<Function> functions;
    for (const clang::Decl *declaration : context.getTranslationUnitDecl()->decls()) {
        if (const auto *variable = llvm::dyn_cast<clang::VarDecl>(declaration))
            collectUses(variable->getInit(), nullptr, uses);
        const auto *function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
        if (function && function->doesThisDeclarationHaveABody()) {
            functions.push_back(function);
            collectUses(function->getBody(), function, uses);
        }
    }

    std::vector<Function> pending;
    if (!style.usesPointers)
        pending = uses.byAddress;
    llvm::copy_if(functions, std::back_inserter(pending), std::not_fn(canBeAnnotated));
    std::set<Function> ordinary;
    while (!pending.empty()) {
        Function function = pending.back();
        pending.pop_back();
        if (ordinary.insert(function).second)
            llvm::append_range(pending, uses.callees[function]);
    }
    llvm::erase_if(functions, [&](Function function) { return ordinary.contains(function); });
    return functions;
}

} // namespace yieldc::differential
