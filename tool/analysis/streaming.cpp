#include "analysis/streaming.h"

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
            if (suspension.reachable && suspension.callee == none)
                undecided_.push_back(node.id);
        }
        const std::size_t callsBefore = allocatingCalls_;
        const auto first = std::ssize(undecided_);
        for (const Node &child : node.children)
            visit(child);
        if (node.kind != Kind::While && node.kind != Kind::DoWhile && node.kind != Kind::For)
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

} // namespace

std::vector<Index> findStreaming(Index coroutine, const Body &body, const Plan &plan) {
    if (!plan.hasChain || !isSmallRecursion(coroutine, body, plan))
        return {};
    return Finder(plan).find(body.root);
}

} // namespace yieldc
