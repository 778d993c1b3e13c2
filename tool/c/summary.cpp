#include "c/summary.h"

#include "c/analysis/hoisting.h"
#include "c/analysis/jumps.h"
#include "c/lower/tail_calls.h"
#include "c/twin_summary.h"
#include "model/diagnostic.h"

namespace yieldc {
namespace {

class BodySummarizer {
public:
    BodySummarizer(const Program &program, Index index, const Plan &plan)
        : program_(program), index_(index), coroutine_(program.coroutines[index]),
          body_(*coroutine_.body), plan_(plan) {}

    void addTo(Summary &summary) const {
        summary.calls = calls();
        summary.obstacle = obstacle();
        if (!body_.cleanups.empty())
            summary.cleanup = locationOf(body_.cleanups[0].token);
        summary.callsOrdinaryCode = body_.callsOrdinaryCode;
        summary.escape =
            body_.exposedMemory ? body_.exposedMemory : firstAddress(&Storage::escapesAt, escapeOf);
        summary.loan = firstAddress(&Storage::lentAt, loanOf);
        summary.frameKnownAt = frameNeedsOf(coroutine_, plan_, Engine::Stackless).readyOffset;
        summary.stackfulFrameKnownAt =
            frameNeedsOf(coroutine_, plan_, Engine::PrivateStack).readyOffset;
        summary.cloneObstacle = cloneObstacle();
    }

private:
    [[nodiscard]] Location locationOf(Index token) const {
        return program_.source.tokens[token].location;
    }

    [[nodiscard]] std::vector<CallSummary> calls() const {
        const std::set<Index> tailCalls = findTailCalls(index_, body_, plan_);
        std::vector<CallSummary> calls;
        for (Index id = 0; id < plan_.suspensions.size(); ++id)
            if (const Suspension &call = plan_.suspensions[id]; call.callee != none)
                calls.push_back({call.callee, locationOf(call.token),
                                 tailCalls.contains(id) ? CallSummary::Kind::Restart
                                                        : CallSummary::Kind::Ordinary,
                                 /*isInferred=*/call.pointer != none});
        for (const Arm &arm : plan_.arms)
            if (arm.callee != none)
                calls.push_back({arm.callee, locationOf(arm.token), CallSummary::Kind::Arm});
        return calls;
    }

    [[nodiscard]] std::optional<Obstacle> obstacle() const {
        if (!body_.obstacles.empty())
            return body_.obstacles[0];
        if (std::optional<Obstacle> lost = findLostBuffer(program_.source, body_, plan_))
            return lost;
        for (const Suspension &call : plan_.suspensions)
            if (call.callee != none && program_.coroutines[call.callee].variadic)
                return Obstacle{locationOf(call.token),
                                "calls the variadic " +
                                    inQuotes(program_.coroutines[call.callee].name)};
        for (Index id = 0; id < body_.variables.size(); ++id) {
            const Variable &variable = body_.variables[id];
            const std::string &why = body_.types[variable.type].needs.obstacle;
            if (plan_.storage[id].home != Home::Local && !why.empty())
                return Obstacle{variable.location, "keeps " + inQuotes(variable.name) +
                                                       " across a suspension, which " + why};
        }
        return std::nullopt;
    }

    // Describes the first variable that has such a token.
    [[nodiscard]] std::optional<Obstacle> firstAddress(Index Storage::*token,
                                                       decltype(escapeOf) describe) const {
        for (Index id = 0; id < body_.variables.size(); ++id)
            if (const Index at = plan_.storage[id].*token; at != none)
                return describe(addressAt(id, at));
        return std::nullopt;
    }

    [[nodiscard]] TakenAddress addressAt(Index id, Index token) const {
        const Variable &variable = body_.variables[id];
        return {variable.origin == Variable::Origin::Literal ? "" : variable.name,
                locationOf(token), program_.source.lineOf(token)};
    }

    [[nodiscard]] std::optional<Obstacle> cloneObstacle() const {
        if (!body_.jumpTargets.empty())
            return Obstacle{locationOf(body_.jumpTargets[0].token),
                            "calls setjmp, and two frames can't share one buffer"};
        for (const Arm &arm : plan_.arms)
            if (arm.wait != none)
                return Obstacle{locationOf(arm.token),
                                "has a yc_await, and two frames can't share one wait"};
        for (const Suspension &suspension : plan_.suspensions) {
            // Whether a race's arms can be copied is the planner's to say.
            const Index pending = suspension.race == none
                                      ? suspension.pendingCleanup
                                      : plan_.outerCleanup[suspension.pendingCleanup];
            if (pending != none)
                return pendingCleanupAt(locationOf(body_.cleanups[pending].token));
        }
        for (Index id = 0; id < body_.variables.size(); ++id) {
            const Storage &storage = plan_.storage[id];
            if (const Index token = storage.exposed ? storage.escapesAt : storage.lentAt;
                token != none)
                return selfPointerOf(addressAt(id, token));
        }
        return std::nullopt;
    }

    const Program &program_;
    Index index_;
    const Coroutine &coroutine_;
    const Body &body_;
    const Plan &plan_;
};

void addForeign(const Coroutine &coroutine, Summary &summary) {
    summary.sight = coroutine.provided ? Summary::Sight::Frame : Summary::Sight::Prototype;
    if (coroutine.variadic)
        summary.escape = {coroutine.location, "is variadic, and has no body in sight"};
    if (!coroutine.provided)
        return;
    summary.frameKnownAt = coroutine.provided->needs.readyOffset;
    summary.allocates = coroutine.provided->hasChain;
    if (!coroutine.provided->canClone)
        summary.cloneObstacle = {coroutine.location,
                                 "is marked as unsafe to clone in its generated header"};
}

} // namespace

FileSummary summarizeProgram(const Program &program, const Plans &plans) {
    FileSummary file;
    for (Index index = 0; index < program.coroutines.size(); ++index) {
        const Coroutine &coroutine = program.coroutines[index];
        Summary &summary = file.coroutines.emplace_back();
        summary.name = coroutine.name;
        summary.location = coroutine.location;
        summary.request = coroutine.request;
        if (coroutine.body)
            BodySummarizer(program, index, plans[index]).addTo(summary);
        else
            addForeign(coroutine, summary);
    }
    file.defined = definedCoroutines(program);
    // A frame's struct goes before its definition at the latest, since the step uses it.
    for (const Index index : file.defined) {
        const Index first = program.coroutines[index].body->definition.begin;
        file.frameNeeds.push_back({index, program.source.unitOf(first).beginOffset});
    }
    file.callbacks = program.callbacks;
    for (const Use &use : program.uses)
        if (use.form == Form::Clone)
            file.clones.push_back({use.coroutine, use.location});
    summarizeTwins(program, file);
    return file;
}

} // namespace yieldc
