// A lowered body as a graph of single events, numbered in the order of the text.
#pragma once

#include "model/source.h"

#include <algorithm>

namespace yieldc {

// Events [first, last].
struct Interval {
    Index first = none;
    Index last = 0;

    void cover(Index event) {
        first = std::min(first, event);
        last = std::max(last, event);
    }
    [[nodiscard]] bool contains(Index event) const { return first <= event && event <= last; }
};

struct Event {
    enum class Kind : std::uint8_t { Join, Declare, Read, Write, Modify, Lend, Escape, Suspend };

    Kind kind = Kind::Join;
    Index id = none; // a variable or a suspension
    Index token = 0;
    Index expressionStart = 0; // the first event of its full expression
    std::vector<Index> before;
    std::vector<Index> after;
};

struct Flow {
    std::vector<Event> events;                  // the entry is first and the exit last
    std::vector<std::vector<Index>> byVariable; // each variable's events
    std::vector<Interval> scopes;
    std::vector<Interval> suspensions; // for a call, from its arguments to its result
    Interval result;                   // from the first return value on
};

} // namespace yieldc
