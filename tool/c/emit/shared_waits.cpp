#include "c/emit/shared_waits.h"

#include "c/emit/suspensions.h"

namespace yieldc {
namespace {

constexpr std::size_t fewestPlaces = 2; // to pay for a second switch

bool mayShare(const Suspension &suspension) {
    return suspension.reachable &&
           (suspension.kind == Suspension::Kind::Input || suspension.calleeField != none);
}

std::string caseOf(unsigned state) {
    return " case " + std::to_string(state) + ":";
}

// Each place has just stored this, with the arguments. To store it here lets the compiler drop
// those.
std::string restartOf(const Subject &subject, const Suspension &place) {
    if (place.callee == none || !subject.other(place.callee).coroutine().body)
        return "";
    return " " + calleeFrame(subject, place) + "." + subject.plans[place.callee].frame.state +
           " = 0; YC_GOES_ON;";
}

} // namespace

std::string waitFor(const Subject &subject, const Suspension &suspension) {
    const LocalNames &names = subject.plan().names;
    if (suspension.kind == Suspension::Kind::Input)
        return " if (yc_starved(" + names.io + ")) { return YC_NEEDS_INPUT; }";
    return " if (" + stepOf(subject, suspension) + ") { return " + names.status + "; }";
}

SharedWaits::SharedWaits(const Subject &subject) : subject_(subject) {
    if (subject.plan().goal != Goal::Size)
        return;
    for (const Suspension &suspension : subject.plan().suspensions)
        if (mayShare(suspension))
            waits_[suspension.calleeField].places.push_back(&suspension);
    std::erase_if(waits_,
                  [](const auto &entry) { return entry.second.places.size() < fewestPlaces; });
    Names labels(subject.program.takenNames);
    for (auto &[field, wait] : waits_)
        wait.label = labels.fresh(
            "yc_wait_for_" +
            (field == none ? "input" : subject.other(wait.places[0]->callee).coroutine().name));
}

std::string SharedWaits::labelOf(const Suspension &suspension) const {
    const auto found = waits_.find(suspension.calleeField);
    return mayShare(suspension) && found != waits_.end() ? found->second.label : "";
}

// The wait with the most places is the default, so that those need no cases.
std::string SharedWaits::text() const {
    if (waits_.empty())
        return "";
    const Plan &plan = subject_.plan();
    std::string text = " switch (" + subject_.member(plan.frame.state) + ") {" + caseOf(0) +
                       caseOf(plan.doneState);
    for (const Suspension &suspension : plan.suspensions)
        if (suspension.reachable && suspension.kind != Suspension::Kind::Restart &&
            labelOf(suspension).empty())
            text += caseOf(suspension.state);
    text += " break;";
    const auto busiest = std::ranges::max_element(
        waits_, {}, [](const auto &entry) { return entry.second.places.size(); });
    for (const auto &[field, wait] : waits_) {
        text += " " + wait.label + ":" + restartOf(subject_, *wait.places[0]);
        if (field == busiest->first)
            text += " default:";
        else
            for (const Suspension *place : wait.places)
                text += caseOf(place->state);
        text += waitFor(subject_, *wait.places[0]) + " break;";
    }
    return text + " }";
}

} // namespace yieldc
