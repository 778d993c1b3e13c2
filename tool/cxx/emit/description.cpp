#include "cxx/emit/description.h"

#include <algorithm>

namespace yieldc::cxx {

FrameReport describe(const LoweredFile &program, const States &states, Index index) {
    const LoweredFunction &function = program.functions[index];
    FrameReport report;
    report.line = program.source.lineOf(function.tokens.begin);
    if (function.engine != Engine::Stackless)
        return report;
    const unsigned done = states.done[index];
    report.states.push_back({0, report.line, "start", {}});
    for (const Index point : function.points)
        report.states.push_back({states.numbers[point],
                                 program.source.lineOf(program.points[point].token),
                                 program.points[point].action,
                                 {}});
    for (std::size_t from = 0; from < function.successors.size(); ++from) {
        report.states[from].hasMoreNext = function.successors[from].hasMore;
        for (const Index to : function.successors[from].points)
            report.states[from].next.push_back(to == none ? done
                                                          : states.numbers[function.points[to]]);
    }
    for (StateReport &state : report.states)
        std::ranges::sort(state.next);
    report.states.push_back({done, program.source.lineOf(function.tokens.end - 1), "done", {}});
    return report;
}

} // namespace yieldc::cxx
