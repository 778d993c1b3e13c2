#include "c/analysis/saving.h"

#include "c/analysis/saved_places.h"
#include "c/model/saved_callees.h"

namespace yieldc {
namespace {

class SavingPlanner {
public:
    SavingPlanner(const Program &program, Plans &plans)
        : program_(program), plans_(plans), callers_(plans.size()) {}

    enum class Reason : std::uint8_t { SavedHere, Offered };

    void add(Index root, Reason reason) {
        for (std::vector<Index> pending{root}; !pending.empty();) {
            const Index index = pending.back();
            pending.pop_back();
            Plan &plan = plans_[index];
            if (plan.saved)
                continue;
            plan.saved = program_.coroutines[index].body ? findSavedPlaces(program_, index, plan)
                                                         : foreignFrame(index);
            plan.saved->isSavedHere = reason == Reason::SavedHere;
            for (SavedPlace &place : plan.saved->places) {
                for (const Index callee : calleesAt(program_, plan, place)) {
                    refuseForeign(callee, plan, place);
                    pending.push_back(callee);
                    if (place.target.empty())
                        callers_[callee].push_back(index);
                }
            }
        }
    }

    // Each gets the nearest, and so the simplest to explain. None comes through a pointer, which
    // may never lead there.
    void spreadObstacles() {
        std::vector<std::pair<Index, Index>> queue; // a coroutine, and the one at fault
        for (Index index = 0; index < plans_.size(); ++index)
            if (plans_[index].saved && (plans_[index].saved->obstacle = ownObstacle(index)))
                queue.emplace_back(index, index);
        for (std::size_t i = 0; i < queue.size(); ++i) {
            const auto [index, origin] = queue[i];
            for (const Index caller : callers_[index]) {
                std::optional<Obstacle> &obstacle = plans_[caller].saved->obstacle;
                if (obstacle)
                    continue;
                obstacle = plans_[origin].saved->obstacle;
                obstacle->what = callOf(origin) + obstacle->what;
                queue.emplace_back(caller, origin);
            }
        }
    }

private:
    [[nodiscard]] std::string callOf(Index callee) const {
        return "calls " + inQuotes(program_.coroutines[callee].name) + ", which ";
    }

    // Of a bare prototype nothing is known until the program is linked.
    [[nodiscard]] SavedFrame foreignFrame(Index index) const {
        const Coroutine &coroutine = program_.coroutines[index];
        SavedFrame frame;
        if (coroutine.provided && !coroutine.provided->whyUnsaved.empty())
            frame.refusal = {coroutine.location, coroutine.provided->whyUnsaved};
        return frame;
    }

    // Such a callee may have no table to name.
    void refuseForeign(Index callee, const Plan &plan, SavedPlace &place) const {
        const std::optional<Obstacle> why = foreignFrame(callee).refusal;
        if (!why || place.refusal)
            return;
        const Location where =
            place.suspension == none
                ? why->location
                : program_.source.tokens[plan.suspensions[place.suspension].token].location;
        place.refusal = {where, callOf(callee) + why->what};
    }

    [[nodiscard]] std::optional<Obstacle> ownObstacle(Index index) const {
        const SavedFrame &frame = *plans_[index].saved;
        for (const SavedPlace &place : frame.places)
            if (place.refusal && place.target.empty())
                return place.refusal;
        return frame.refusal;
    }

    const Program &program_;
    Plans &plans_;
    std::vector<std::vector<Index>> callers_;
};

} // namespace

void planSaving(const Program &program, Plans &plans, Diagnostics &diagnostics) {
    if (!program.saving.isWanted)
        return;
    SavingPlanner planner(program, plans);
    for (const Use &use : program.uses)
        if (use.form == Form::Save)
            planner.add(use.coroutine, SavingPlanner::Reason::SavedHere);
    for (const Index index : definedCoroutines(program))
        if (const Coroutine &coroutine = program.coroutines[index];
            (coroutine.isLinked() || program.isHeader) && !coroutine.variadic)
            planner.add(index, SavingPlanner::Reason::Offered);
    planner.spreadObstacles();
    std::set<Index> reported;
    for (const Use &use : program.uses) {
        if (use.form != Form::Save || !reported.insert(use.coroutine).second)
            continue;
        if (const std::optional<Obstacle> &why = plans[use.coroutine].saved->obstacle) {
            diagnostics.error(use.location, inQuotes(program.coroutines[use.coroutine].name) +
                                                " can't be saved: it " + why->what);
            diagnostics.note(why->location, "the cause is here");
        }
    }
}

} // namespace yieldc
