// Most variables stay ordinary locals of the step function, where the compiler can keep them in
// registers. Each gets one of three homes:
//
//     int twice = 2 * n;      Local  no suspension comes between its writes and its reads
//     int i = twice;          Saved  copied to the frame before a suspension, and back after it
//     char line[80];          Frame  written `frame->line`: it is no scalar, or its address is held
//     yc_yield(i);
//     fill(line, i);
//
// This is worked out for one variable at a time, by walks over the events in its scope:
//   live     backwards from its uses, as far as a Write or its declaration
//   kept     the live suspensions that a value can reach, which must restore it
//   dirty    those that a change can reach without passing another save, which must save it
//   exposed  a suspension can be reached from where its address escapes
// A walk that grows out of proportion to the variable's uses is given up, and the variable goes to
// the frame for its whole scope. That keeps both time and output linear.
#include "c/analysis/storage.h"

#include "c/analysis/jumps.h"

namespace yieldc {
namespace {

using EventKind = Event::Kind;

constexpr std::size_t savesPerUse = 8;
constexpr std::size_t stepsPerUse = 64;
constexpr std::size_t freeSteps = 2048;

// A set of events that is emptied in constant time.
class EventSet {
public:
    explicit EventSet(std::size_t size) : stamps_(size) {}

    void clear() {
        ++now_;
        members_.clear();
    }
    void insert(Index event) {
        if (!contains(event))
            members_.push_back(event);
        stamps_[event] = now_;
    }
    [[nodiscard]] bool contains(Index event) const { return stamps_[event] == now_; }
    // In the order of insertion, so it also serves as a queue.
    [[nodiscard]] const std::vector<Index> &members() const { return members_; }

private:
    std::vector<unsigned> stamps_;
    std::vector<Index> members_;
    unsigned now_ = 1;
};

class StorageChooser {
public:
    StorageChooser(const Body &body, Plan &plan)
        : body_(body), plan_(plan), events_(plan.flow.events), live_(events_.size()),
          reached_(events_.size()) {
        for (Index event = 0; event < events_.size(); ++event)
            if (events_[event].kind == EventKind::Suspend)
                suspensionEvents_.push_back(event);
    }

    Storage choose(Index id) {
        id_ = id;
        const Variable &variable = body_.variables[id];
        scope_ = plan_.flow.scopes[variable.scope];
        isParameter_ = variable.origin == Variable::Origin::Parameter;
        budget_ = freeSteps + (stepsPerUse * own().size());

        Storage storage;
        storage.escapesAt =
            variable.pinned ? variable.mentions[0] : tokenOfFirst(EventKind::Escape);
        storage.lentAt = tokenOfFirst(EventKind::Lend);
        const auto firstSuspension = std::ranges::lower_bound(suspensionEvents_, scope_.first);
        const bool suspends =
            firstSuspension != suspensionEvents_.end() && *firstSuspension <= scope_.last;
        if (!suspends && !isParameter_ && !variable.needsField)
            return storage;

        storage.exposed = suspends && (variable.pinned || escapeReachesSuspension());
        // What a longjmp finds in a variable is what was last stored, not what was last saved.
        const bool isJumpedTo = outlivesJumps(body_, plan_, id);
        const bool mustBeCurrent = isJumpedTo && variable.origin != Variable::Origin::Temporary &&
                                   (!own().empty() || variable.origin == Variable::Origin::Literal);
        if (storage.exposed || variable.needsField || variable.pinned || mustBeCurrent ||
            !findLive()) {
            storage.home = Home::Frame;
            storage.interval = scope_;
            storage.passedIn = isParameter_;
            storage.keptBy = suspends ? events_[*firstSuspension].id : none;
        } else {
            storage.passedIn = isParameter_ && live_.contains(0);
            placeByLiveness(variable, storage);
        }
        if (isJumpedTo)
            storage.interval = plan_.flow.scopes[0];
        return storage;
    }

private:
    [[nodiscard]] const std::vector<Index> &own() const { return plan_.flow.byVariable[id_]; }

    [[nodiscard]] Index tokenOfFirst(EventKind kind) const {
        for (const Index event : own())
            if (events_[event].kind == kind)
                return events_[event].token;
        return none;
    }

    [[nodiscard]] bool isOwn(Index event, EventKind kind) const {
        return events_[event].kind == kind && events_[event].id == id_;
    }

    bool escapeReachesSuspension() {
        reached_.clear();
        for (const Index event : own())
            if (events_[event].kind == EventKind::Escape)
                reached_.insert(event);
        for (std::size_t i = 0; i < reached_.members().size(); ++i) {
            const Event &event = events_[reached_.members()[i]];
            if (event.kind == EventKind::Suspend || i > budget_)
                return true;
            for (const Index after : event.after)
                if (scope_.contains(after))
                    reached_.insert(after);
        }
        return false;
    }

    // Fills `live_` with the events before which the value is needed. False if it gave up.
    bool findLive() {
        live_.clear();
        mayBeUnset_ = false;
        for (const Index event : own())
            if (events_[event].kind != EventKind::Write &&
                events_[event].kind != EventKind::Declare)
                live_.insert(event);
        for (std::size_t i = 0; i < live_.members().size(); ++i) {
            if (i > budget_)
                return false;
            for (const Index before : events_[live_.members()[i]].before) {
                if (!scope_.contains(before) || isOwn(before, EventKind::Declare))
                    mayBeUnset_ = true;
                else if (!isOwn(before, EventKind::Write))
                    live_.insert(before);
            }
        }
        return true;
    }

    struct ChangeWalk {
        bool fromEntry = false;   // the argument counts as a change
        bool endsAtSaves = false; // a change goes no further than a suspension that saves it
    };

    // The live suspensions that a change can reach, in order.
    std::vector<Index> suspensionsAfterChanges(ChangeWalk walk) {
        reached_.clear();
        if (walk.fromEntry)
            reached_.insert(0);
        for (const Index event : own())
            if (events_[event].kind != EventKind::Read && events_[event].kind != EventKind::Declare)
                reached_.insert(event);
        std::vector<Index> found;
        for (std::size_t i = 0; i < reached_.members().size(); ++i) {
            const Event &event = events_[reached_.members()[i]];
            if (event.kind == EventKind::Suspend) {
                found.push_back(reached_.members()[i]);
                // A call that finishes at once saves nothing.
                if (walk.endsAtSaves && plan_.suspensions[event.id].kind != Suspension::Kind::Call)
                    continue;
            }
            for (const Index after : event.after)
                if (live_.contains(after))
                    reached_.insert(after);
        }
        std::ranges::sort(found);
        return found;
    }

    void placeByLiveness(const Variable &variable, Storage &storage) {
        const std::vector<Index> kept = suspensionsAfterChanges({.fromEntry = storage.passedIn});
        if (kept.empty() && !storage.passedIn)
            return;
        storage.keptBy = kept.empty() ? none : events_[kept[0]].id;
        if (storage.passedIn)
            storage.interval.cover(0);
        if (canBeSaved(variable, storage, kept)) {
            storage.home = Home::Saved;
            planSaves(kept, storage.interval);
            return;
        }
        storage.home = Home::Frame;
        for (const Index event : live_.members())
            storage.interval.cover(event);
        // The compiler may order one expression's accesses as it likes, and copy struct to struct.
        for (const Index event : own()) {
            storage.interval.cover(events_[event].expressionStart);
            storage.interval.cover(event);
        }
        if (storage.escapesAt != none)
            storage.interval = scope_;
    }

    [[nodiscard]] bool canBeSaved(const Variable &variable, const Storage &storage,
                                  const std::vector<Index> &kept) const {
        if (!body_.types[variable.type].fitsRegister ||
            variable.origin == Variable::Origin::Literal)
            return false;
        if (kept.empty())
            return true;
        // A jump back can suspend above the declaration, where the name is unknown.
        const bool outOfSight = variable.origin == Variable::Origin::Local && kept[0] < own()[0];
        return !variable.shadowed && !mayBeUnset_ && !outOfSight && storage.lentAt == none &&
               kept.size() <= savesPerUse * (own().size() + 1) && !isShorterInFrame(variable, kept);
    }

    // A copy takes about four times the code that a use of a field adds. A name in a macro stays as
    // it is, since other flags may not let it be changed.
    [[nodiscard]] bool isShorterInFrame(const Variable &variable,
                                        const std::vector<Index> &kept) const {
        return plan_.goal == Goal::Size && !variable.isInMacro &&
               (kept.size() > 1 || isParameter_) && 8 * kept.size() > own().size();
    }

    // The field is in use while suspended, and on the way to a suspension that counts on it.
    void planSaves(const std::vector<Index> &kept, Interval &inUse) {
        const std::vector<Index> dirty = suspensionsAfterChanges({.endsAtSaves = true});
        const auto saves = [&dirty](Index event) {
            return std::ranges::binary_search(dirty, event);
        };
        reached_.clear();
        for (const Index event : kept) {
            Suspension &suspension = plan_.suspensions[events_[event].id];
            inUse.cover(event);
            suspension.restores.push_back(id_);
            saves(event) ? suspension.saves.push_back(id_) : reached_.insert(event);
        }
        for (std::size_t i = 0; i < reached_.members().size(); ++i) {
            inUse.cover(reached_.members()[i]);
            for (const Index before : events_[reached_.members()[i]].before)
                if (live_.contains(before) && !saves(before))
                    reached_.insert(before);
        }
    }

    const Body &body_;
    Plan &plan_;
    const std::vector<Event> &events_;
    std::vector<Index> suspensionEvents_;
    EventSet live_;
    EventSet reached_;

    // About the present variable.
    Index id_ = none;
    Interval scope_;
    bool isParameter_ = false;
    bool mayBeUnset_ = false; // copying it would read an indeterminate value
    std::size_t budget_ = 0;
};

} // namespace

void chooseStorage(const Body &body, Plan &plan) {
    StorageChooser chooser(body, plan);
    for (Index id = 0; id < body.variables.size(); ++id)
        plan.storage.push_back(chooser.choose(id));
}

void keepOnStack(const Body &body, Plan &plan) {
    for (Index id = 0; id < body.variables.size(); ++id)
        plan.storage[id].home = body.variables[id].needsField ? Home::Frame : Home::Local;
    for (Suspension &suspension : plan.suspensions) {
        suspension.saves.clear();
        suspension.restores.clear();
    }
}

} // namespace yieldc
