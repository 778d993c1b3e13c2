#include "plan/placement.h"

#include <algorithm>

namespace yieldc {
namespace {

// A depth-first walk over the calls. A call back into a frame that is still open closes a cycle.
// The walk enters a cycle where its callers do. In a parser, the call that allocates is then the
// one after an opening bracket, and not one that every operand makes.
class FramePlacer {
public:
    FramePlacer(const FileSummary &file, const CallGraph &graph, FilePlan &plan,
                Diagnostics &diagnostics)
        : file_(file), graph_(graph), plan_(plan), diagnostics_(diagnostics),
          isComplete_(file.coroutines.size()), heads_(graph.headsOfCycles()) {}

    void place(Index index, const FrameNeed &need) {
        Decision &decision = plan_.decisions[index];
        if (!file_.coroutines[index].hasBody() || decision.frameNeededBy != none)
            return;
        if (const Index head = heads_[index]; head != index && isKnownAt(head, need))
            place(head, need);
        if (decision.frameNeededBy != none)
            return;
        decision.frameNeededBy = need.coroutine;
        for (const CallSummary &call : file_.coroutines[index].calls) {
            // On a stack, callees keep their frames there. Only those of arms stand side by side.
            const bool holdsFrame = decision.stackless() ? call.kind != CallSummary::Kind::Restart
                                                         : call.kind == CallSummary::Kind::Arm;
            if (holdsFrame && !embed(index, call, need))
                decision.allocatedCallees.insert(call.callee);
        }
        isComplete_[index] = true;
        plan_.frameOrder.push_back(index);
    }

private:
    [[nodiscard]] bool isKnownAt(Index index, const FrameNeed &need) const {
        const Summary &summary = file_.coroutines[index];
        return need.position >= (plan_.decisions[index].stackless() ? summary.frameKnownAt
                                                                    : summary.stackfulFrameKnownAt);
    }

    bool embed(Index caller, const CallSummary &call, const FrameNeed &need) {
        const Summary &callee = file_.coroutines[call.callee];
        const Decision &decision = plan_.decisions[call.callee];
        if (callee.sight == Summary::Sight::Prototype)
            return false;
        if (decision.frameNeededBy != none)
            return isComplete_[call.callee];
        if (!isKnownAt(call.callee, need)) {
            warnOfLateFrame(caller, call, need);
            return false;
        }
        place(call.callee, need);
        return true;
    }

    // Not if the two call each other, since one of those calls allocates in any order. Nor
    // for a library's functions or a table's, whose order is rarely the user's to change.
    void warnOfLateFrame(Index caller, const CallSummary &call, const FrameNeed &need) {
        const std::vector<Index> &calledBack = graph_.callees(call.callee);
        if (call.isInferred || std::ranges::find(calledBack, caller) != calledBack.end() ||
            !warned_.insert(call.callee).second)
            return;
        const std::string callee = inQuotes(file_.coroutines[call.callee].name);
        diagnostics_.warning(call.location, "this call allocates, since the frame of " + callee +
                                                " is not yet known where that of " +
                                                inQuotes(file_.coroutines[need.coroutine].name) +
                                                " is needed; move " + callee +
                                                " and the declarations that it uses further up");
    }

    const FileSummary &file_;
    const CallGraph &graph_;
    FilePlan &plan_;
    Diagnostics &diagnostics_;
    std::vector<bool> isComplete_;
    std::vector<Index> heads_;
    std::set<Index> warned_;
};

} // namespace

void placeFrames(const FileSummary &file, const CallGraph &graph, FilePlan &plan,
                 Diagnostics &diagnostics) {
    FramePlacer placer(file, graph, plan, diagnostics);
    for (const FrameNeed &need : file.frameNeeds)
        placer.place(need.coroutine, need);

    // A stack is memory beyond the frame too.
    const std::vector<Index> allocators = graph.nearestBelow([&](Index index) {
        const Decision &decision = plan.decisions[index];
        return file.coroutines[index].allocates || !decision.stackless() ||
               !decision.allocatedCallees.empty();
    });
    for (Index index = 0; index < allocators.size(); ++index)
        plan.decisions[index].allocates = allocators[index] != none;
}

} // namespace yieldc
