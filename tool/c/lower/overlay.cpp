// Slots whose intervals fall into separate groups become a union of those groups. Within a group,
// the slots that hold it together become plain members, and the rest are split again.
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

    void add(const std::vector<Slot> &slots) {
        for (const Slot &slot : slots)
            add(Member{"",
                       slot.field,
                       false,
                       {},
                       slot.bytes,
                       slot.align,
                       std::vector<Index>(slot.call == none ? 0 : 1, slot.call)});
    }

private:
    std::vector<Member> &members_;
    std::map<Index, std::size_t> positions_; // by field
};

std::vector<std::vector<Slot>> separateGroups(std::vector<Slot> slots) {
    sortBy(slots, [](const Slot &slot) { return slot.interval.first; });
    std::vector<std::vector<Slot>> groups;
    Index end = 0;
    for (const Slot &slot : slots) {
        if (groups.empty() || slot.interval.first > end)
            groups.emplace_back();
        groups.back().push_back(slot);
        end = std::max(end, slot.interval.last);
    }
    return groups;
}

// Removes the slots that overlap all others; failing that, the longest for their size.
std::vector<Slot> peel(std::vector<Slot> &group) {
    Index latestStart = 0;
    Index earliestEnd = none;
    for (const Slot &slot : group) {
        latestStart = std::max(latestStart, slot.interval.first);
        earliestEnd = std::min(earliestEnd, slot.interval.last);
    }
    const auto missesOne = [&](const Slot &slot) {
        return slot.interval.first > earliestEnd || slot.interval.last < latestStart;
    };
    sortBy(group, missesOne);
    auto rest = std::ranges::find_if(group, missesOne);
    if (rest == group.begin()) {
        sortBy(group, [](const Slot &slot) {
            return -static_cast<double>(slot.interval.last - slot.interval.first + 1) /
                   static_cast<double>(slot.bytes + 1);
        });
        rest = group.begin() + std::max<std::ptrdiff_t>(1, group.size() / peeledShare);
    }
    std::vector<Slot> peeled(group.begin(), rest);
    group.erase(group.begin(), rest);
    return peeled;
}

void arrange(std::vector<Slot> slots, Member &parent, unsigned depth) {
    Members members(parent);
    std::vector<std::vector<Slot>> groups = separateGroups(slots);
    while (groups.size() == 1) {
        slots = std::move(groups[0]);
        members.add(peel(slots));
        groups = separateGroups(slots);
    }
    Member flat;
    Members(flat).add(slots);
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
        members.add(slots);
}

} // namespace

void overlay(std::vector<Slot> slots, Member &parent) {
    arrange(std::move(slots), parent, 0);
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
