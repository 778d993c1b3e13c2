#include "c/lower/states.h"

namespace yieldc {

void numberStates(const Source &source, const Options &options, Plan &plan) {
    if (!plan.stackless())
        return;
    std::set<unsigned> taken{0};
    for (Suspension &suspension : plan.suspensions) {
        const unsigned line = source.lineOf(suspension.token);
        if (options.states == StateNumbers::Line && taken.insert(line).second) {
            suspension.state = line;
            suspension.stateIsLine = options.lineDirectives && suspension.label.empty();
        }
    }
    unsigned candidate = 0;
    const auto unused = [&] {
        while (!taken.insert(candidate).second)
            ++candidate;
        return candidate;
    };
    for (Suspension &suspension : plan.suspensions)
        if (suspension.state == 0)
            suspension.state = unused();
    plan.doneState = unused();
    plan.largestState = *taken.rbegin();
}

} // namespace yieldc
