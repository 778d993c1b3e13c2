#include "cxx/emit/states.h"

#include "plan/states.h"

#include <algorithm>
#include <utility>

namespace yieldc::cxx {
namespace {

void numberFunction(const LoweredFile &program, const LoweredFunction &function, StateNumbers style,
                    States &states) {
    std::vector<unsigned> lines;
    for (const Index point : function.points)
        lines.push_back(program.source.lineOf(program.points[point].token));
    const StateNumbering own = yieldc::numberStates(lines, style);
    for (std::size_t i = 0; i < lines.size(); ++i)
        states.numbers[function.points[i]] = own.numbers[i];
    states.done.push_back(own.done);
    states.bytes.push_back(own.bytes);
}

// The jump with the most states goes last and lists none. So each state is listed at most a
// logarithmic number of times, however many stops lie on its way.
std::vector<unsigned> settle(std::vector<Jump> &jumps) {
    if (jumps.empty())
        return {};
    const auto most =
        std::ranges::max_element(jumps, {}, [](const Jump &jump) { return jump.states.size(); });
    std::rotate(most, most + 1, jumps.end());
    std::vector<unsigned> all = std::exchange(jumps.back().states, {});
    for (const Jump &jump : jumps)
        all.insert(all.end(), jump.states.begin(), jump.states.end());
    return all;
}

} // namespace

States numberStates(const LoweredFile &program, const Options &options) {
    States states;
    states.numbers.resize(program.points.size());
    for (const LoweredFunction &function : program.functions)
        numberFunction(program, function, options.states, states);

    states.jumps.resize(program.stops.size());
    for (Index point = 0; point < program.points.size(); ++point)
        states.jumps[program.points[point].stop].push_back({true, point, {states.numbers[point]}});
    // A stop comes after its outer one.
    for (auto index = static_cast<Index>(program.stops.size()); index-- > 0;) {
        const Stop &stop = program.stops[index];
        std::vector<unsigned> behind = settle(states.jumps[index]);
        if (stop.outer != none && !behind.empty())
            states.jumps[stop.outer].push_back({false, stop.entry, std::move(behind)});
    }
    return states;
}

} // namespace yieldc::cxx
