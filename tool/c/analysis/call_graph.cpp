#include "c/analysis/call_graph.h"

#include <algorithm>

namespace yieldc {
namespace {

std::vector<Index> spread(const Program &program, const std::vector<Index> &sources,
                          bool toCallers) {
    std::vector<std::vector<Index>> edges(program.coroutines.size());
    for (const Index caller : definedCoroutines(program))
        for (const Index callee : program.coroutines[caller].body->callees)
            edges[toCallers ? callee : caller].push_back(toCallers ? caller : callee);
    std::vector<Index> origins(edges.size(), none);
    for (const Index source : sources)
        origins[source] = source;
    std::vector<Index> queue = sources;
    for (std::size_t i = 0; i < queue.size(); ++i) {
        for (const Index next : edges[queue[i]]) {
            if (origins[next] == none) {
                origins[next] = origins[queue[i]];
                queue.push_back(next);
            }
        }
    }
    return origins;
}

} // namespace

std::vector<Index> definedCoroutines(const Program &program) {
    std::vector<Index> defined;
    for (Index index = 0; index < program.coroutines.size(); ++index)
        if (program.coroutines[index].body)
            defined.push_back(index);
    std::ranges::sort(
        defined, {}, [&](Index index) { return program.coroutines[index].body->definition.begin; });
    return defined;
}

std::vector<Index> reachesOneOf(const Program &program, const std::vector<Index> &sources) {
    return spread(program, sources, true);
}

std::vector<Index> reachedFromOneOf(const Program &program, const std::vector<Index> &sources) {
    return spread(program, sources, false);
}

} // namespace yieldc
