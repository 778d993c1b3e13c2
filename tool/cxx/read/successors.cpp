#include "cxx/read/successors.h"

#include <clang/Analysis/CFG.h>
#include <llvm/ADT/DenseSet.h>

#include <set>

namespace yieldc::cxx {

using namespace clang;

namespace {

struct GraphPosition {
    const CFGBlock *block = nullptr;
    std::size_t element = 0;
};

// These test their condition first, so they may not suspend at all, or do so again.
bool isTest(const Expr *point) {
    return markerOf(point) == Marker::Receive || markerOf(point) == Marker::WaitUntil;
}

} // namespace

std::vector<std::vector<Index>> findSuccessors(ASTContext &ast, const Routine &routine,
                                               const std::vector<const Expr *> &points) {
    const FunctionDecl *function = routine.function;
    CFG::BuildOptions options;
    options.setAllAlwaysAdd();
    const std::unique_ptr<CFG> graph = CFG::buildCFG(function, function->getBody(), &ast, options);
    if (graph == nullptr)
        return {};
    llvm::DenseMap<const Stmt *, Index> indices;
    for (Index i = 0; i < points.size(); ++i)
        indices[points[i]] = i;
    const auto pointAt = [&](const CFGBlock *block, std::size_t element) {
        const std::optional<CFGStmt> statement = (*block)[element].getAs<CFGStmt>();
        const auto found = statement ? indices.find(statement->getStmt()) : indices.end();
        return found == indices.end() ? none : found->second;
    };
    const auto restartsAt = [&](const CFGBlock *block, std::size_t element) {
        const std::optional<CFGStmt> statement = (*block)[element].getAs<CFGStmt>();
        return statement && routine.tailCalls.contains(statement->getStmt());
    };
    std::vector<GraphPosition> starts(points.size() + 1);
    starts[0] = {&graph->getEntry(), 0};
    for (const CFGBlock *block : *graph)
        for (std::size_t element = 0; element < block->size(); ++element)
            if (const Index point = pointAt(block, element); point != none)
                starts[point + 1] = {block, element + (isTest(points[point]) ? 0 : 1)};

    std::vector<std::vector<Index>> successors;
    for (const GraphPosition &start : starts) {
        std::set<Index> found;
        llvm::DenseSet<const CFGBlock *> seen;
        for (std::vector<GraphPosition> pending(start.block != nullptr ? 1 : 0, start);
             !pending.empty();) {
            auto [block, element] = pending.back();
            pending.pop_back();
            bool hasStopped = false;
            for (; element < block->size() && !hasStopped; ++element)
                if (const Index point = pointAt(block, element); point != none) {
                    found.insert(point);
                    hasStopped = !isTest(points[point]);
                } else if (restartsAt(block, element)) {
                    if (seen.insert(&graph->getEntry()).second)
                        pending.push_back(starts[0]);
                    hasStopped = true;
                }
            if (block == &graph->getExit())
                found.insert(none);
            for (const CFGBlock *next : block->succs())
                if (!hasStopped && next != nullptr && seen.insert(next).second)
                    pending.push_back({next, 0});
        }
        successors.emplace_back(found.begin(), found.end());
    }
    return successors;
}

} // namespace yieldc::cxx
