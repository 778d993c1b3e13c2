#include "cxx/link/early_layouts.h"

#include "cxx/link/linkage.h"

namespace yieldc::cxx {

namespace {

// Each takes about five of the 900 levels that GCC allows.
constexpr int mostLevels = 16;

// Whether the compiler reads its body once, right where it stands.
bool isReadInPlace(const Routine &routine) {
    return routine.stackless() && routine.isNamed && !routine.function->isTemplated() &&
           routine.function->getParentFunctionOrMethod() == nullptr;
}

struct Nesting {
    int levels = 0;    // of frames, from this one down, that nothing has worked out
    Index knownAt = 0; // the end of the last body that this frame depends on
};

} // namespace

void scheduleLayouts(const FileSummary &file, const std::vector<Routine *> &routines,
                     const FilePlan &plan) {
    std::map<Index, Routine *> hosts; // by the ends of their bodies
    for (const Index index : file.defined)
        if (isReadInPlace(*routines[index]))
            hosts[routines[index]->body.end] = routines[index];

    std::vector<Nesting> nestings(routines.size());
    for (const Index index : plan.frameOrder) {
        Routine &routine = *routines[index];
        Nesting &own = nestings[index] = {1, routine.body.end};
        for (const CallSummary &call : file.coroutines[index].calls)
            if (routine.stackless() && call.callee != index &&
                !routine.allocatedCallees.contains(routines[call.callee]))
                own = {std::max(own.levels, nestings[call.callee].levels + 1),
                       std::max(own.knownAt, nestings[call.callee].knownAt)};
        const auto host = hosts.lower_bound(own.knownAt);
        if (own.levels < mostLevels || !hosts.contains(routine.body.end) || host == hosts.end())
            continue;
        routine.isLaidOutEarly = true;
        host->second->laysOut.push_back(&routine);
        own.levels = 0;
    }
}

std::string earlyLayouts(const Routine &routine) {
    std::string statements;
    for (const Routine *each : routine.laysOut)
        statements += "yc::impl::lay_out<" + aliasOf(*each) + ">(); ";
    return statements;
}

} // namespace yieldc::cxx
