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

// The variable that an argument names, if its field still has that value when the call waits.
Index lastingVariable(const Subject &subject, const Node &call, Index position) {
    const Node &whole = call.children[position];
    if (whole.kind != Kind::Expression || !whole.pattern.empty() || whole.children.size() != 1)
        return none;
    const Node &argument = whole.children[0];
    if (argument.kind != Kind::Access || !argument.pattern.empty() ||
        argument.range.begin != whole.range.begin || argument.range.end != whole.range.end ||
        subject.body().variables[argument.id].isInMacro)
        return none;
    const Storage &storage = subject.plan().storage[argument.id];
    const Interval &during = subject.plan().flow.suspensions[call.id];
    const bool lasts = storage.home == Home::Frame && storage.escapesAt == none &&
                       storage.lentAt == none && storage.interval.contains(during.first) &&
                       storage.interval.contains(during.last);
    return lasts && subject.typeOf(argument.id).fitsRegister ? argument.id : none;
}

// Each place has just stored the callee's state, and perhaps the same argument as all the others.
// To store those here lets the compiler drop them there.
std::string restartOf(const Subject &subject, const std::vector<const Node *> &calls) {
    const Suspension &first = subject.plan().suspensions[calls[0]->id];
    if (!subject.other(first.callee).coroutine().body)
        return ";";
    const Subject callee = subject.other(first.callee);
    const std::string frame = " " + calleeFrame(subject, first) + ".";
    std::string text = frame + callee.plan().frame.state + " = 0;";
    for (const Field &field : callee.plan().frame.fields) {
        if (field.kind != Field::Kind::Variable || !callee.plan().stackless() ||
            !callee.plan().storage[field.id].passedIn)
            continue;
        const Index variable = lastingVariable(subject, *calls[0], field.id);
        const auto passesIt = [&](const Node *call) {
            return lastingVariable(subject, *call, field.id) == variable;
        };
        const Type &parameter = callee.typeOf(field.id);
        if (variable != none && std::ranges::all_of(calls, passesIt) && parameter.assignable &&
            parameter.canonicalName == subject.typeOf(variable).canonicalName)
            text += frame + field.path + " = " + subject.fieldOf(variable) + ";";
    }
    return text;
}

} // namespace

std::string waitFor(const Subject &subject, const Suspension &suspension) {
    const LocalNames &names = subject.plan().names;
    if (suspension.kind == Suspension::Kind::Input)
        return " if (yc_starved(" + names.io + ")) { return YC_NEEDS_INPUT; }" +
               (subject.plan().claimsInput
                    ? " " + names.hasInput + " = yc_claim_input(" + names.io + ");"
                    : "");
    return " if (" + stepOf(subject, suspension) + ") { return " + names.status + "; }";
}

SharedWaits::SharedWaits(const Subject &subject) : subject_(subject) {
    if (subject.plan().goal != Goal::Size)
        return;
    forEachNode(subject.body().root, [&](const Node &node) {
        if (node.kind == Kind::Suspend && mayShare(suspensionAt(node)))
            waits_[suspensionAt(node).calleeField].places.push_back(&node);
    });
    std::erase_if(waits_,
                  [](const auto &entry) { return entry.second.places.size() < fewestPlaces; });
    Names labels(subject.program.takenNames);
    for (auto &[field, wait] : waits_)
        wait.label = labels.fresh(
            "yc_wait_for_" +
            (field == none ? "input"
                           : subject.other(suspensionAt(*wait.places[0]).callee).coroutine().name));
}

const Suspension &SharedWaits::suspensionAt(const Node &place) const {
    return subject_.plan().suspensions[place.id];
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
    std::string text;
    for (const auto &[field, wait] : waits_)
        if (field != none)
            text += (text.empty() ? " if (0) { " : " else if (0) { ") + wait.label + ":" +
                    restartOf(subject_, wait.places) + " }";
    text += " switch (" + subject_.member(plan.frame.state) + ") {" + caseOf(0) +
            caseOf(plan.doneState);
    for (const Suspension &suspension : plan.suspensions)
        if (suspension.reachable && suspension.kind != Suspension::Kind::Restart &&
            labelOf(suspension).empty())
            text += caseOf(suspension.state);
    text += " break;";
    const auto busiest = std::ranges::max_element(
        waits_, {}, [](const auto &entry) { return entry.second.places.size(); });
    for (const auto &[field, wait] : waits_) {
        if (field == none)
            text += " " + wait.label + ":";
        if (field == busiest->first)
            text += " default:";
        else
            for (const Node *place : wait.places)
                text += caseOf(suspensionAt(*place).state);
        text += waitFor(subject_, suspensionAt(*wait.places[0])) + " break;";
    }
    return text + " }";
}

} // namespace yieldc
