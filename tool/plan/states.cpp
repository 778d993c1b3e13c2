#include "plan/states.h"

#include <set>

namespace yieldc {

StateNumbering numberStates(const std::vector<unsigned> &lines, StateNumbers style) {
    StateNumbering states;
    std::set<unsigned> taken{0};
    for (const unsigned line : lines)
        states.numbers.push_back(style == StateNumbers::Line && taken.insert(line).second ? line
                                                                                          : 0);
    unsigned candidate = 0;
    const auto takeLowestUnused = [&] {
        while (!taken.insert(candidate).second)
            ++candidate;
        return candidate;
    };
    for (unsigned &number : states.numbers)
        if (number == 0)
            number = takeLowestUnused();
    states.done = takeLowestUnused();
    const unsigned largest = *taken.rbegin();
    states.bytes = largest <= UINT8_MAX ? 1 : largest <= UINT16_MAX ? 2 : 4;
    return states;
}

} // namespace yieldc
