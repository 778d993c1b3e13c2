#include "cxx/read/successors.h"

#include "model/transition_budget.h"

#include <clang/Analysis/CFG.h>
#include <llvm/ADT/DenseSet.h>

#include <deque>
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
    return markerOf(point) == Marker::Receive || markerOf(point) == Marker::WaitUntil ||
           isWait(point);
}

} // namespace

std::vector<Successors> findSuccessors(ASTContext &ast, const Routine &routine,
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

    const std::size_t mostSteps = searchStepsForEachOf(starts.size());
    std::vector<Successors> successors;
    for (const GraphPosition &start : starts) {
        const bool isBounded = !successors.empty();
        std::set<Index> found;
        llvm::DenseSet<const CFGBlock *> seen;
        std::deque<GraphPosition> pending(start.block != nullptr ? 1 : 0, start);
        std::size_t steps = 0;
        const auto hasTime = [&] { return !isBounded || steps < mostSteps; };
        for (; !pending.empty() && hasTime(); pending.pop_front()) { // the nearest first
            auto [block, element] = pending.front();
            bool hasStopped = false;
            for (; element < block->size() && !hasStopped; ++element, ++steps)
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
            if (hasStopped)
                continue;
            for (const CFGBlock *next : block->succs())
                if (next != nullptr && seen.insert(next).second)
                    pending.push_back({next, 0});
            steps += block->succ_size();
        }
        successors.push_back({{found.begin(), found.end()}, !pending.empty()});
    }
    return successors;
}

} // namespace yieldc::cxx
