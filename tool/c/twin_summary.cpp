#include "c/twin_summary.h"

#include "c/analysis/repetition.h"
#include "model/diagnostic.h"

namespace yieldc {
namespace {

// What would be an error in a coroutine, or does no harm to one, since its text stands only once.
std::optional<Obstacle> whyNoCopy(const Program &program, const Coroutine &twin) {
    const Body &body = *twin.body;
    if (const std::string why = whyNotRepeatable(program.source, body); !why.empty())
        return Obstacle{twin.location, why};
    if (sharedByCopies(body).readyOffset >
        program.source.unitOf(body.definition.begin).beginOffset + 1)
        return Obstacle{twin.location, "has a static that names the function itself"};
    for (const Variable &variable : body.variables)
        if (const std::string &why = body.types[variable.type].needs.obstacle;
            !why.empty() && (variable.origin == Variable::Origin::Temporary || variable.needsField))
            return Obstacle{variable.location, "has to store a value that " + why};
    return std::nullopt;
}

// A twin takes no stack of its own if all of its callers are on one already.
void acceptSharedStacks(const Program &program, FileSummary &file) {
    std::vector<bool> isCalledStackless(file.coroutines.size());
    std::vector<Index> pending;
    const auto isOnStack = [&](Index index) {
        const Summary &summary = file.coroutines[index];
        return summary.obstacle || summary.request == EngineRequest::Stackful ||
               summary.request == EngineRequest::SharedStack;
    };
    std::vector<bool> isReached(file.coroutines.size());
    const auto reach = [&](Index index) {
        if (!isReached[index] && !(file.coroutines[index].isTwin && isOnStack(index)))
            pending.push_back(index);
        isReached[index] = true;
    };
    for (const Index index : file.defined) {
        isCalledStackless[index] = program.coroutines[index].reached.fromElsewhere;
        if (!file.coroutines[index].isTwin || isCalledStackless[index])
            reach(index);
    }
    while (!pending.empty()) {
        const Index caller = pending.back();
        pending.pop_back();
        for (const CallSummary &call : file.coroutines[caller].calls) {
            isCalledStackless[call.callee] = isCalledStackless[call.callee] || !isOnStack(caller);
            reach(call.callee);
        }
    }
    for (const Index index : file.defined)
        if (Summary &summary = file.coroutines[index]; summary.isTwin && summary.obstacle &&
                                                       !isCalledStackless[index] &&
                                                       summary.abandonedCleanup.empty())
            summary.request = EngineRequest::Stackful;
}

} // namespace

void summarizeTwins(const Program &program, FileSummary &file) {
    bool hasTwins = false;
    for (const Index index : file.defined) {
        const Coroutine &coroutine = program.coroutines[index];
        Summary &summary = file.coroutines[index];
        summary.isTwin = coroutine.role != Role::Annotated;
        for (CallSummary &call : summary.calls)
            call.isInferred = call.isInferred || summary.isTwin ||
                              program.coroutines[call.callee].role != Role::Annotated;
        if (!summary.isTwin)
            continue;
        hasTwins = true;
        summary.twinPath = coroutine.reached.path;
        summary.abandonedCleanup = coroutine.reached.abandonedCleanup;
        if (!summary.obstacle)
            summary.obstacle = whyNoCopy(program, coroutine);
    }
    if (hasTwins)
        acceptSharedStacks(program, file);
}

} // namespace yieldc
