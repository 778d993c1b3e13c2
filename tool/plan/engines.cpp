#include "plan/engines.h"

#include "plan/call_graph.h"

#include <utility>

namespace yieldc {
namespace {

// Empty if nothing asks for a stack.
std::string requestedReason(EngineRequest request, EnginePolicy policy) {
    if (request == EngineRequest::Stackful)
        return "YC_STACKFUL asks for it";
    if (request == EngineRequest::SharedStack)
        return "YC_SHARED_STACK asks for it";
    return request == EngineRequest::Any && policy == EnginePolicy::Stackful
               ? "--engine=stackful asks for it"
               : "";
}

class EngineChooser {
public:
    EngineChooser(const FileSummary &file, EnginePolicy policy,
                  const std::string &targetWithoutFibers, FilePlan &plan, Diagnostics &diagnostics)
        : file_(file), policy_(policy), targetWithoutFibers_(targetWithoutFibers),
          decisions_(plan.decisions), diagnostics_(diagnostics),
          handsOutCallback_(file.coroutines.size()) {
        for (const Summary &coroutine : file.coroutines)
            obstacles_.push_back(coroutine.obstacle);
    }

    void run() {
        for (const Callback &callback : file_.callbacks)
            giveUserAStack(callback);
        if (!file_.callbacks.empty())
            findInterrupted();
        for (const Index index : file_.defined)
            decide(index);
        for (Index index = 0; index < decisions_.size(); ++index) {
            const Summary &coroutine = file_.coroutines[index];
            if (coroutine.isKnownStackful)
                decisions_[index].engine = Engine::PrivateStack;
        }
        for (Index index = 0; index < decisions_.size(); ++index)
            if (const Index pattern = file_.coroutines[index].pattern; pattern != none)
                decisions_[index].engine = decisions_[pattern].engine;
    }

private:
    [[nodiscard]] bool needsStack(Index index) const {
        const Summary &coroutine = file_.coroutines[index];
        return coroutine.hasBody()
                   ? obstacles_[index] || !requestedReason(coroutine.request, policy_).empty()
                   : coroutine.isKnownStackful;
    }

    void giveUserAStack(const Callback &callback) {
        const std::string what =
            callback.isLambda ? "a lambda that suspends"
            : callback.coroutine == none
                ? "the suspending function " + inQuotes(callback.function)
                : "the coroutine " + inQuotes(file_.coroutines[callback.coroutine].name);
        if (callback.isBoundToAbort && policy_ == EnginePolicy::Stackless) {
            diagnostics_.error(
                callback.location,
                "ordinary code calls " + what +
                    " through this pointer, and nothing has a stack to pause it on, so "
                    "the program is bound to abort; call it from a coroutine, or add "
                    "YC_STACKFUL to one above that code");
            return;
        }
        if (callback.user == none && (callback.drawsWarning || callback.isBoundToAbort))
            diagnostics_.warning(callback.location,
                                 "the address of " + what +
                                     " is taken outside a coroutine; if ordinary code calls it, a "
                                     "suspension aborts unless a stackful coroutine is running");
        if (callback.user == none || !callback.needsStack)
            return;
        handsOutCallback_[callback.user] = true;
        if (!obstacles_[callback.user])
            obstacles_[callback.user] = {callback.location,
                                         callback.isLambda
                                             ? "passes on " + what
                                             : "takes the address of " + what + " as a callback"};
    }

    // For each coroutine, whether it may run on a stack that a callback suspends.
    [[nodiscard]] std::vector<Index> findStacksWithCallbacks(const CallGraph &calls) const {
        std::vector<bool> isCallback(decisions_.size());
        bool mayBeStored = false;
        for (const Callback &callback : file_.callbacks) {
            // A function's address may be stored, and so reach any stack. A lambda is used up by
            // the coroutine that makes it, whose locals it captures.
            mayBeStored = mayBeStored || !callback.isLambda;
            if (callback.coroutine != none)
                isCallback[callback.coroutine] = true;
        }
        return calls.nearestAbove([&](Index index) {
            return isCallback[index] || handsOutCallback_[index] ||
                   (mayBeStored && needsStack(index));
        });
    }

    // Nearly all C++ has objects, so they count only below a coroutine that hands out a callback.
    // There, the one that calls ordinary code takes the stack, and so shields its stackless
    // callers. Their other callees' objects count too: the runtime can't tell that those are gone.
    void findObjectsAtRisk(const CallGraph &calls, const std::vector<Index> &belowUser) {
        const std::vector<Index> owners = calls.nearestBelow(
            [&](Index index) { return file_.coroutines[index].object.has_value(); });
        objectAtRisk_ = calls.nearestAbove([&](Index index) {
            return belowUser[index] != none && !needsStack(index) && owners[index] != none;
        });
        for (Index &found : objectAtRisk_)
            if (found != none)
                found = owners[found];
    }

    // Works upwards from the calls of ordinary code, as far as the start of each stack.
    void findInterrupted() {
        const CallGraph calls(file_, [](const CallSummary &call) {
            return call.kind != CallSummary::Kind::Delegation;
        });
        const std::vector<Index> onStack = findStacksWithCallbacks(calls);
        const std::vector<Index> belowUser =
            calls.nearestAbove([&](Index index) { return handsOutCallback_[index]; });
        findObjectsAtRisk(calls, belowUser);
        std::vector<Index> pending;
        const auto interrupt = [&](Index index) {
            if (onStack[index] != none && !std::exchange(decisions_[index].mayBeInterrupted, true))
                pending.push_back(index);
        };
        for (Index index = 0; index < decisions_.size(); ++index) {
            decisions_[index].hasCallbackAtHand = belowUser[index] != none;
            if (file_.coroutines[index].callsOrdinaryCode || !file_.coroutines[index].hasBody() ||
                handsOutCallback_[index])
                interrupt(index);
        }
        while (!pending.empty()) {
            const Index index = pending.back();
            pending.pop_back();
            if (file_.coroutines[index].hasBody() && !obstacles_[index])
                obstacles_[index] = whyNotInterruptible(index, calls, belowUser[index]);
            // A stackless caller starts a stack of its own for a stackful callee, and sees an
            // interruption in there as an ordinary suspension.
            for (const Index caller : calls.callers(index))
                if (!needsStack(index) || needsStack(caller))
                    interrupt(caller);
        }
    }

    [[nodiscard]] std::optional<Obstacle> whyNotInterruptible(Index index, const CallGraph &calls,
                                                              Index userAbove) const {
        const Summary &coroutine = file_.coroutines[index];
        if (const Index owner = objectAtRisk_[index]; owner != none)
            return Obstacle{owner == index ? *coroutine.object : coroutine.location,
                            (owner == index ? "has an object that"
                                            : "calls ordinary code, and " +
                                                  inQuotes(file_.coroutines[owner].name) +
                                                  " has an object that") +
                                " may be alive while a callback of " +
                                inQuotes(file_.coroutines[userAbove].name) + " suspends"};
        if (coroutine.cleanup)
            return Obstacle{*coroutine.cleanup,
                            "has a cleanup that may be pending while a callback suspends"};
        for (const Index caller : calls.callers(index))
            for (const CallSummary &call : file_.coroutines[caller].calls)
                if (call.callee == index && call.kind == CallSummary::Kind::Arm)
                    return Obstacle{call.location, "is an arm, and a callback that suspends it "
                                                   "must not hold up the others"};
        if (calls.recurses(index))
            return Obstacle{coroutine.location,
                            "recurses, and may hold allocated frames while a callback suspends"};
        return std::nullopt;
    }

    void decide(Index index) {
        const Summary &coroutine = file_.coroutines[index];
        Decision &decision = decisions_[index];
        decision.engine = needsStack(index) ? Engine::SharedStack : Engine::Stackless;
        decision.reason = requestedReason(coroutine.request, policy_);
        if (decision.stackless()) {
            decision.reason = "nothing in it needs a stack";
        } else if (coroutine.isTwin && coroutine.request == EngineRequest::Stackful) {
            decision.reason =
                "it " + obstacles_[index]->what + ", and its callers have a stack anyway";
        } else if (decision.reason.empty()) {
            decision.reason = "it " + obstacles_[index]->what;
            reportFallback(coroutine, *obstacles_[index]);
        } else if (!targetWithoutFibers_.empty()) {
            diagnostics_.error(coroutine.location, inQuotes(coroutine.name) +
                                                       " can't run on a stack, though " +
                                                       decision.reason + ": " + lackOfFibers());
        }
    }

    [[nodiscard]] std::string lackOfFibers() const {
        return "the runtime has no fibers on " + targetWithoutFibers_;
    }

    // Its text may be a library's, so the mend is no annotation of its own.
    void reportTwinsFallback(const Summary &twin, const Obstacle &obstacle) {
        const std::string problem =
            ": it " + obstacle.what + ", and lies on the path " + twin.twinPath;
        if (!targetWithoutFibers_.empty() || policy_ == EnginePolicy::Stackless)
            diagnostics_.error(twin.location,
                               inQuotes(twin.name) + " can't be lowered" + problem +
                                   "; avoid that, " +
                                   (targetWithoutFibers_.empty() ? "or leave out --engine=stackless"
                                                                 : "since " + lackOfFibers()));
        else
            diagnostics_.warning(
                twin.location,
                inQuotes(twin.name) + " takes a stack for each call that may pause" + problem +
                    (twin.abandonedCleanup.empty()
                         ? ""
                         : "; yc_destroy during such a call skips the cleanup attribute in " +
                               inQuotes(twin.abandonedCleanup)));
        if (obstacle.location != twin.location)
            diagnostics_.note(obstacle.location, "the cause is here");
    }

    void reportFallback(const Summary &coroutine, const Obstacle &obstacle) {
        if (coroutine.isTwin)
            return reportTwinsFallback(coroutine, obstacle);
        const std::string name = inQuotes(coroutine.name);
        const std::string problem = name + " can't be lowered: it " + obstacle.what;
        if (!targetWithoutFibers_.empty()) {
            diagnostics_.error(obstacle.location,
                               problem + "; avoid that, since " + lackOfFibers());
        } else if (coroutine.request == EngineRequest::Stackless) {
            diagnostics_.error(obstacle.location, problem + "; avoid that, or remove YC_STACKLESS");
        } else if (policy_ == EnginePolicy::Stackless) {
            diagnostics_.error(obstacle.location, problem + "; avoid that, or add YC_STACKFUL");
        } else if (coroutine.partOf == none || !decisions_[coroutine.partOf].mayBeInterrupted) {
            diagnostics_.warning(coroutine.location, name + " runs on the stackful engine: it " +
                                                         obstacle.what +
                                                         "; add YC_STACKFUL to accept that");
            if (obstacle.location != coroutine.location)
                diagnostics_.note(obstacle.location, "the cause is here");
        }
    }

    const FileSummary &file_;
    EnginePolicy policy_;
    const std::string &targetWithoutFibers_;
    std::vector<Decision> &decisions_;
    Diagnostics &diagnostics_;
    std::vector<bool> handsOutCallback_;
    std::vector<Index> objectAtRisk_; // for each coroutine, the owner of one, or none
    std::vector<std::optional<Obstacle>> obstacles_; // their own, and those that callbacks add
};

} // namespace

void chooseEngines(const FileSummary &file, EnginePolicy policy,
                   const std::string &targetWithoutFibers, FilePlan &plan,
                   Diagnostics &diagnostics) {
    EngineChooser(file, policy, targetWithoutFibers, plan, diagnostics).run();
}

} // namespace yieldc
