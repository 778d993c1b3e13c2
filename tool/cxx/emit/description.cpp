#include "cxx/emit/description.h"

#include "cxx/emit/file.h"

namespace yieldc::cxx {

FunctionReport describe(const Program &program, const States &states, Index index) {
    const Function &function = program.functions[index];
    FunctionReport report{function.name,
                          function.line,
                          function.engine,
                          function.reason,
                          0,
                          function.allocates,
                          {},
                          {}};
    if (function.engine != Engine::Stackless)
        return report;
    const unsigned done = finishedState(states.largest[index]);
    report.states.push_back({0, function.line, "start", {}});
    for (const Index point : function.points)
        report.states.push_back({states.numbers[point],
                                 program.source.lineOf(program.points[point].token),
                                 program.points[point].action,
                                 {}});
    for (std::size_t from = 0; from < function.successors.size(); ++from)
        for (const Index to : function.successors[from])
            report.states[from].next.push_back(to == none ? done
                                                          : states.numbers[function.points[to]]);
    report.states.push_back({done, function.line, "done", {}});
    return report;
}

} // namespace yieldc::cxx
