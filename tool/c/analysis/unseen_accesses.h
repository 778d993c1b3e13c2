// Places the accesses that have no Node of their own in the flow.
#pragma once

#include "c/model/program.h"

#include <span>

namespace yieldc {

// Those whose token is in the node but in none of its children. They come before the node's own.
inline std::vector<UnseenAccess> unseenAccessesAt(const Node &node, const Body &body) {
    const auto within = [&body](Range range) {
        const auto from = [&body](Index token) {
            return std::ranges::lower_bound(body.unseenAccesses, token, {}, &UnseenAccess::token);
        };
        return std::span(from(range.begin), from(std::max(range.begin, range.end)));
    };
    const std::span<const UnseenAccess> all = within(node.range);
    if (all.empty())
        return {};
    std::set<const UnseenAccess *> inChildren;
    for (const Node &child : node.children)
        for (const UnseenAccess &access : within(child.range))
            inChildren.insert(&access);
    std::vector<UnseenAccess> own;
    for (const UnseenAccess &access : all)
        if (!inChildren.contains(&access))
            own.push_back(access);
    return own;
}

} // namespace yieldc
