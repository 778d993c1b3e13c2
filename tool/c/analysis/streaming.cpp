#include "c/analysis/streaming.h"

namespace yieldc {
namespace {

class Finder {
public:
    explicit Finder(const Plan &plan) : plan_(plan) {}

    std::vector<Index> find(const Node &root) {
        visit(root);
        return std::move(found_);
    }

private:
    void visit(const Node &node) {
        if (node.kind == Kind::Suspend) {
            const Suspension &suspension = plan_.suspensions[node.id];
            allocatingCalls_ += suspension.allocates ? 1 : 0;
            if (suspension.reachable && suspension.callee == none &&
                suspension.kind != Suspension::Kind::Restart)
                undecided_.push_back(node.id);
        }
        const std::size_t callsBefore = allocatingCalls_;
        const auto first = std::ssize(undecided_);
        for (const Node &child : node.children)
            visit(child);
        if (!isLoop(node))
            return;
        if (allocatingCalls_ == callsBefore)
            found_.insert(found_.end(), undecided_.begin() + first, undecided_.end());
        undecided_.erase(undecided_.begin() + first, undecided_.end());
    }

    const Plan &plan_;
    std::size_t allocatingCalls_ = 0;
    std::vector<Index> undecided_; // whose innermost loop, if any, has not ended
    std::vector<Index> found_;
};

void findInLoops(const Node &node, bool isInLoop, std::vector<Index> &suspensions) {
    if (node.kind == Kind::Suspend && isInLoop)
        suspensions.push_back(node.id);
    for (const Node &child : node.children)
        findInLoops(child, isInLoop || isLoop(node), suspensions);
}

Index findUsualStop(const Body &body, const Plan &plan) {
    std::vector<Index> inLoops;
    findInLoops(body.root, false, inLoops);
    if (inLoops.size() != 1)
        return none;
    const Suspension &stop = plan.suspensions[inLoops[0]];
    const bool yields =
        stop.kind == Suspension::Kind::Value || stop.kind == Suspension::Kind::Yield;
    return yields && stop.reachable ? inLoops[0] : none;
}

} // namespace

void findStreaming(Index coroutine, const Body &body, Plan &plan) {
    if (plan.jumps == none && isSmallRecursion(coroutine, body, plan))
        plan.streaming = Finder(plan).find(body.root);
    else if (plan.stackless())
        plan.usualStop = findUsualStop(body, plan);
}

} // namespace yieldc
