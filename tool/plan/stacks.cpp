#include "plan/stacks.h"

#include "model/diagnostic.h"

#include <algorithm>

namespace yieldc {
namespace {

// A fact that holds of a coroutine if it holds of any that this may come to call.
class Inherited {
public:
    using Fact = std::function<std::optional<Obstacle>(Index)>;

    // With YC_SHARED_STACK, the user vouches for the coroutine's own addresses.
    Inherited(const FileSummary &file, const CallGraph &graph, const Fact &fact)
        : file_(file), fact_(fact), origins_(graph.nearestBelow([&](Index index) {
              return file.coroutines[index].request != EngineRequest::SharedStack && fact(index);
          })) {}

    // Empty if it doesn't hold.
    [[nodiscard]] std::string describe(Index index) const {
        if (origins_[index] == none)
            return "";
        const Summary &origin = file_.coroutines[origins_[index]];
        return (origins_[index] == index ? "it "
                                         : "it calls " + inQuotes(origin.name) + ", which ") +
               fact_(origins_[index])->what;
    }

private:
    const FileSummary &file_;
    Fact fact_;
    std::vector<Index> origins_;
};

std::optional<Obstacle> escapeIn(const FileSummary &file, const FilePlan &plan, Index index) {
    const Summary &coroutine = file.coroutines[index];
    if (coroutine.isTwin && !plan.decisions[index].stackless())
        return Obstacle{coroutine.location,
                        "runs as ordinary code, whose addresses are out of sight"};
    if (coroutine.escape || !plan.decisions[index].stackless())
        return coroutine.escape;
    // A frame from a header is embedded, so it lies on the stack with its caller's.
    for (const CallSummary &call : coroutine.calls)
        if (const Summary &callee = file.coroutines[call.callee];
            callee.sight == Summary::Sight::Frame && callee.cloneObstacle)
            return Obstacle{call.location, "holds the frame of " + inQuotes(callee.name) +
                                               ", which may point into itself"};
    return std::nullopt;
}

} // namespace

void chooseStacks(const FileSummary &file, const CallGraph &graph, FilePlan &plan) {
    const Inherited escapes(file, graph, [&](Index index) { return escapeIn(file, plan, index); });
    const Inherited loans(file, graph, [&](Index index) { return file.coroutines[index].loan; });
    const auto isStackful = [&](Index index) { return !plan.decisions[index].stackless(); };
    // A stackless coroutine calls a stackful one on a second fiber, which may push this one off
    // the shared stack while it uses a lent address. So does any coroutine for an arm.
    const std::vector<Index> startsFiber = graph.nearestBelow([&](Index index) {
        return std::ranges::any_of(file.coroutines[index].calls, [&](const CallSummary &call) {
            return isStackful(call.callee) &&
                   (!isStackful(index) || call.kind == CallSummary::Kind::Arm);
        });
    });
    const auto stored = std::ranges::find(file.callbacks, false, &Callback::isLambda);

    const auto whyPrivate = [&](Index index) -> std::string {
        const Summary &coroutine = file.coroutines[index];
        if (coroutine.exchangesObjects)
            return "objects pass to and from it by address";
        if (coroutine.request == EngineRequest::SharedStack)
            return "";
        if (std::string why = escapes.describe(index); !why.empty())
            return why;
        if (stored != file.callbacks.end() || plan.decisions[index].mayBeInterrupted)
            return (stored != file.callbacks.end()
                        ? "the callback " + inQuotes(stored->coroutine == none
                                                         ? stored->function
                                                         : file.coroutines[stored->coroutine].name)
                        : "a callback") +
                   " may suspend ordinary code, whose addresses are out of sight";
        return startsFiber[index] != none ? loans.describe(index) : "";
    };
    for (const Index index : file.defined) {
        Decision &decision = plan.decisions[index];
        if (decision.stackless())
            continue;
        if (const std::string why = whyPrivate(index); !why.empty()) {
            decision.engine = Engine::PrivateStack;
            decision.reason += "; it gets a private stack because " + why;
        } else if (file.coroutines[index].request != EngineRequest::SharedStack) {
            decision.reason += "; no local's address escapes, so it shares a stack";
        }
    }
}

} // namespace yieldc
