// Fields whose intervals fall into separate groups become a union of those groups. Within a group,
// the fields that hold it together become plain members, and the rest are split again:
//
//     count   |--------------------|      struct { int count;
//     header    |-----|                            union { char header[64];
//     body              |-------|                          char body[512]; } shared; }
#include "c/lower/overlay.h"

#include "model/sorting.h"

#include <span>

namespace yieldc {
namespace {

constexpr std::uint64_t leastSaving = 8; // a smaller one is not worth the longer names
constexpr unsigned deepestUnion = 12;    // compilers limit how deep structs nest
constexpr std::size_t peeledShare = 8;

std::uint64_t roundUp(std::uint64_t bytes, std::uint64_t align) {
    return (bytes + align - 1) / align * align;
}

// Calls don't overlap, so one frame serves all that go to one callee.
class Members {
public:
    explicit Members(Member &aggregate) : members_(aggregate.members) {}

    void add(Member member) {
        const auto [entry, isNew] = positions_.try_emplace(member.field, members_.size());
        if (isNew || member.field == none)
            members_.push_back(std::move(member));
        else
            std::ranges::copy(member.calls, std::back_inserter(members_[entry->second].calls));
    }

    void add(const std::vector<FieldUse> &uses) {
        for (const FieldUse &use : uses) {
            Member member;
            member.field = use.field;
            member.bytes = use.bytes;
            member.align = use.align;
            if (use.call != none)
                member.calls.push_back(use.call);
            add(std::move(member));
        }
    }

private:
    std::vector<Member> &members_;
    std::map<Index, std::size_t> positions_; // by field
};

std::vector<std::vector<FieldUse>> separateGroups(std::vector<FieldUse> uses) {
    sortBy(uses, [](const FieldUse &use) { return use.interval.first; });
    std::vector<std::vector<FieldUse>> groups;
    Index end = 0;
    for (const FieldUse &use : uses) {
        if (groups.empty() || use.interval.first > end)
            groups.emplace_back();
        groups.back().push_back(use);
        end = std::max(end, use.interval.last);
    }
    return groups;
}

// Removes the uses that overlap all others; failing that, the longest for their size.
std::vector<FieldUse> peel(std::vector<FieldUse> &group) {
    Index latestStart = 0;
    Index earliestEnd = none;
    for (const FieldUse &use : group) {
        latestStart = std::max(latestStart, use.interval.first);
        earliestEnd = std::min(earliestEnd, use.interval.last);
    }
    const auto missesOne = [&](const FieldUse &use) {
        return use.interval.first > earliestEnd || use.interval.last < latestStart;
    };
    sortBy(group, missesOne);
    auto rest = std::ranges::find_if(group, missesOne);
    if (rest == group.begin()) {
        sortBy(group, [](const FieldUse &use) {
            return -static_cast<double>(use.interval.last - use.interval.first + 1) /
                   static_cast<double>(use.bytes + 1);
        });
        rest = group.begin() + std::max<std::ptrdiff_t>(1, group.size() / peeledShare);
    }
    std::vector<FieldUse> peeled(group.begin(), rest);
    group.erase(group.begin(), rest);
    return peeled;
}

void arrange(std::vector<FieldUse> uses, Member &parent, unsigned depth) {
    Members members(parent);
    std::vector<std::vector<FieldUse>> groups = separateGroups(uses);
    while (groups.size() == 1) {
        uses = std::move(groups[0]);
        members.add(peel(uses));
        groups = separateGroups(uses);
    }
    Member flat;
    Members(flat).add(uses);
    Member shared;
    shared.isUnion = true;
    Members alternatives(shared);
    for (std::size_t i = 0; depth < deepestUnion && i < groups.size(); ++i) {
        Member part;
        arrange(std::move(groups[i]), part, depth + 1);
        measure(part);
        alternatives.add(std::move(part.members.size() > 1 ? part : part.members[0]));
    }
    measure(flat);
    measure(shared);
    if (!shared.members.empty() && shared.bytes + leastSaving <= flat.bytes)
        members.add(std::move(shared));
    else
        members.add(uses);
}

} // namespace

void overlay(std::vector<FieldUse> uses, Member &parent) {
    arrange(std::move(uses), parent, 0);
}

void overlayApart(std::vector<FieldUse> uses, Member &parent) {
    const auto isCall = [](const FieldUse &use) { return use.call != none; };
    std::vector<FieldUse> calls;
    std::ranges::copy_if(uses, std::back_inserter(calls), isCall);
    std::erase_if(uses, isCall);
    arrange(std::move(uses), parent, 0);
    Member callees;
    callees.isUnion = true;
    Members(callees).add(calls);
    measure(callees);
    if (!calls.empty())
        parent.members.push_back(
            std::move(callees.members.size() > 1 ? callees : callees.members[0]));
}

void measure(Member &aggregate, std::size_t fixedMembers) {
    // Small members fill the gap after the state.
    if (!aggregate.isUnion)
        sortBy(std::span(aggregate.members).subspan(fixedMembers), &Member::align);
    aggregate.bytes = 0;
    for (const Member &member : aggregate.members) {
        aggregate.align = std::max(aggregate.align, member.align);
        aggregate.bytes = aggregate.isUnion ? std::max(aggregate.bytes, member.bytes)
                                            : roundUp(aggregate.bytes, member.align) + member.bytes;
    }
    aggregate.bytes = roundUp(aggregate.bytes, aggregate.align);
}

} // namespace yieldc
