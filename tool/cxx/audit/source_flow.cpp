#include "cxx/audit/source_flow.h"

#include "cxx/ast/syntax.h"

#include <clang/AST/ASTContext.h>
#include <clang/Basic/Builtins.h>

namespace yieldc::cxx::audit {

using namespace clang;

bool ignoresArguments(const ASTContext &ast, const Stmt *call) {
    const auto *builtin = dyn_cast<CallExpr>(call);
    return builtin != nullptr && (builtin->isUnevaluatedBuiltinCall(ast) ||
                                  builtin->getBuiltinCallee() == Builtin::BI__builtin_assume);
}

SourceFlow::SourceFlow(const FunctionDecl *function,
                       llvm::function_ref<bool(const Stmt *)> isSuspension) {
    ASTContext &ast = function->getASTContext();
    CFG::BuildOptions options;
    options.setAllAlwaysAdd();
    options.PruneTriviallyFalseEdges = false;
    options.AddEHEdges = options.AddImplicitDtors = options.AddTemporaryDtors =
        options.AddLifetime = true;
    graph_ = CFG::buildCFG(function, function->getBody(), &ast, options);
    // The graph lists these operands, though they never run.
    anyWritten(function->getBody(), [&](const Stmt *part) {
        if (ignored_.contains(part) || ignoresArguments(ast, part) || isa<CXXNoexceptExpr>(part))
            ignored_.insert(part->child_begin(), part->child_end());
        return false;
    });
    if (graph_ == nullptr) {
        forEachEvaluated(function->getBody(), [&](const Stmt *part) {
            if (!ignored_.contains(part))
                evaluated_.insert(part);
        });
        return;
    }
    blocks_.resize(graph_->getNumBlockIDs());
    for (const CFGBlock *block : *graph_)
        blocks_[block->getBlockID()] = block;
    for (const CFGBlock *block : blocks_)
        for (unsigned i = 0; i < block->size(); ++i) {
            const Place place{block->getBlockID(), i};
            add((*block)[i], place);
            if (const auto statement = (*block)[i].getAs<CFGStmt>();
                statement && evaluates(statement->getStmt()) && isSuspension(statement->getStmt()))
                suspensions_.push_back(place);
        }
}

void SourceFlow::add(const CFGElement &element, Place place) {
    if (const auto destructor = element.getAs<CFGTemporaryDtor>())
        destroyed_.insert(destructor->getBindTemporaryExpr());
    if (const auto destructor = element.getAs<CFGAutomaticObjDtor>())
        variables_[destructor->getVarDecl()].uses.push_back(place);
    if (const auto end = element.getAs<CFGLifetimeEnds>()) {
        variables_[end->getVarDecl()].ends.push_back(place);
        variables_[end->getVarDecl()].bounds.push_back(place);
    }
    const auto statement = element.getAs<CFGStmt>();
    if (!statement || ignored_.contains(statement->getStmt()))
        return;
    evaluated_.insert(statement->getStmt());
    if (const auto *name = dyn_cast<DeclRefExpr>(statement->getStmt())) {
        const auto *binding = dyn_cast<BindingDecl>(name->getDecl());
        variables_[binding != nullptr ? binding->getDecomposedDecl() : name->getDecl()]
            .uses.push_back(place);
    }
    if (const auto *declaration = dyn_cast<DeclStmt>(statement->getStmt()))
        for (const Decl *each : declaration->decls())
            if (const auto *variable = dyn_cast<VarDecl>(each))
                variables_[variable].bounds.push_back(place);
}

// Goes backwards from each use until it meets the declaration, so it stays within the scope.
const Stmt *SourceFlow::suspensionAcross(const VarDecl *variable, Need need,
                                         llvm::function_ref<bool(const Stmt *)> counts) const {
    const auto events = variables_.find(variable);
    if (events == variables_.end())
        return nullptr;
    const auto lastBefore = [](const std::vector<Place> &places, Place place) {
        const auto next = llvm::lower_bound(places, place);
        return next != places.begin() && std::prev(next)->first == place.first
                   ? std::optional(std::prev(next)->second)
                   : std::nullopt;
    };
    std::vector<Place> pending = events->second.uses;
    if (need == Need::ToItsEnd)
        llvm::append_range(pending, events->second.ends);
    llvm::DenseSet<const CFGBlock *> seen;
    while (!pending.empty()) {
        const Place place = pending.back();
        pending.pop_back();
        const CFGBlock &block = *blocks_[place.first];
        const std::optional<unsigned> bound = lastBefore(events->second.bounds, place);
        if (const auto suspension = lastBefore(suspensions_, place);
            suspension && suspension > bound) {
            if (const Stmt *call = block[*suspension].castAs<CFGStmt>().getStmt(); counts(call))
                return call;
        } else if (!bound) {
            for (const CFGBlock *previous : block.preds())
                if (previous != nullptr && seen.insert(previous).second)
                    pending.emplace_back(previous->getBlockID(), previous->size());
        }
    }
    return nullptr;
}

} // namespace yieldc::cxx::audit
