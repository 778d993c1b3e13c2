#include "c/emit/frame_table.h"

#include "c/emit/checks.h"
#include "c/emit/signatures.h"
#include "c/model/saved_callees.h"
#include "text/literal.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace yieldc {
namespace {

// The fewest calls that the runtime lists without an allocator, on any target.
constexpr std::size_t callsOnStack = 6;
constexpr std::size_t mostVariables = 0x2000; // YC_POSITION

std::string listOf(const std::string &macro, const std::vector<std::string> &items) {
    return items.empty() ? "YC_SAVED_NONE" : macro + "(" + joined(items) + ")";
}

bool holdsSaver(const std::vector<Shape> &shapes, Index index) {
    const Shape &shape = shapes[index];
    return !shape.saverName.empty() ||
           (shape.element != none && holdsSaver(shapes, shape.element)) ||
           std::ranges::any_of(shape.members, [&](const ShapeMember &member) {
               return holdsSaver(shapes, member.shape);
           });
}

// Takes from `room` the most calls that a save of it may list. False if they may be more.
bool fitsList(const Program &program, const Plans &plans, Index index, std::size_t &room) {
    if (room == 0 || !program.coroutines[index].body || !plans[index].races.empty())
        return false;
    const std::size_t forCallees = --room;
    std::set<std::vector<Index>> tried;
    for (const SavedPlace &place : plans[index].saved->places) {
        const auto [callees, isNew] = tried.insert(calleesAt(program, plans[index], place));
        std::size_t left = forCallees;
        if (isNew && !std::ranges::all_of(*callees, [&](Index callee) {
                return fitsList(program, plans, callee, left);
            }))
            return false;
        room = std::min(room, left);
    }
    return true;
}

class FrameTableWriter {
public:
    FrameTableWriter(const Subject &subject, PartTables &parts, Names &names)
        : subject_(subject), coroutine_(subject.coroutine()), plan_(subject.plan()),
          saved_(*plan_.saved), parts_(parts), names_(names) {}

    void write() {
        const std::optional<Obstacle> refusal = saved_.refusal ? saved_.refusal : unknownMember();
        std::vector<std::string> places =
            refusal ? std::vector{refusedPlace(0, firstLine(), *refusal)} : placeItems();
        if (variables_.size() > mostVariables)
            places = {refusedPlace(0, firstLine(), {0, "has too many variables"})};
        const std::string input =
            saved_.inputShape == none || refusal
                ? "NULL"
                : addParts("input", {variablePart(saved_.inputShape, plan_.frame.input, "<input>",
                                                  firstLine(), 0)});
        const std::string variables =
            variables_.empty() ? "NULL" : addParts("variables", variables_);
        const std::string placesName =
            parts_.addArray("yc_saved_place", "yc_places_" + coroutine_.name, places);
        std::size_t room = callsOnStack;
        const bool needsHeap = hasSaver_ || plan_.hasChain ||
                               !fitsList(subject_.program, subject_.plans, subject_.index, room);
        const std::string check = checkFunction();
        const std::string type = subject_.frameType();
        const Source &source = subject_.program.source;
        const std::string &file =
            source.fileNames[source.unitOf(subject_.body().definition.begin).fileName];
        parts_.lines.push_back(std::string(coroutine_.isLinked() ? "" : "static ") +
                               "const yc_saved_frame " + tableOf(coroutine_) + " = {");
        parts_.lines.push_back(
            "    " +
            joined({savedName(coroutine_.name), stringLiteral(llvm::sys::path::filename(file)),
                    "0x" +
                        llvm::utohexstr(subject_.program.saving.written.at(subject_.index).hash,
                                        /*LowerCase=*/true) +
                        "ULL",
                    "sizeof(" + type + ")",
                    "sizeof YC_MEMBER(" + joined({type, plan_.frame.state}) + "),"}));
        parts_.lines.push_back(
            "    " +
            joined({offsetOf(plan_.frame.inbox), offsetOf(refusal ? "" : plan_.frame.chain),
                    offsetOf(plan_.frame.activity), variables, input,
                    "YC_SAVED_ALL(" + placesName + ")", needsHeap ? "&yc_archive_heap" : "NULL",
                    check}) +
            "};");
    }

private:
    [[nodiscard]] unsigned firstLine() const {
        return subject_.program.source.lineOf(subject_.body().definition.begin);
    }

    [[nodiscard]] std::string offsetOf(const std::string &path) const {
        return path.empty() ? "0" : "offsetof(" + joined({subject_.frameType(), path}) + ")";
    }

    std::string addParts(const std::string &role, const std::vector<std::string> &items) {
        return parts_.addArray("yc_saved_part", "yc_" + role + "_" + coroutine_.name, items);
    }

    [[nodiscard]] std::optional<Obstacle> unknownMember() const {
        const Layout &frame = plan_.frame;
        const std::set<std::string> known{frame.state, frame.input, frame.inbox, frame.chain,
                                          frame.activity};
        for (const Member &member : frame.root.members)
            if (member.field == none && member.members.empty() && !known.contains(member.name))
                return Obstacle{0,
                                "keeps " + inQuotes(member.name) + ", for which there is no rule"};
        return std::nullopt;
    }

    std::string checkFunction() {
        if (!hasChecks(subject_))
            return "NULL";
        const std::string name = names_.fresh("yc_check_table_" + coroutine_.name);
        parts_.lines.push_back("YC_SAVED_CHECKS(" + joined({name, subject_.name(Symbol::Checks)}) +
                               ")");
        return "YC_IF_CHECKED(" + name + ")";
    }

    std::string variablePart(Index shape, const std::string &path, const std::string &key,
                             unsigned line, Index calleePosition) {
        hasSaver_ = hasSaver_ || holdsSaver(subject_.program.saving.shapes, shape);
        return parts_.part(shape, {subject_.frameType(), path, key, line, calleePosition});
    }

    // Its position among the frame's variables.
    std::string numberOf(std::string item) {
        const auto [entry, isNew] = positions_.try_emplace(item, variables_.size());
        if (isNew)
            variables_.push_back(std::move(item));
        return std::to_string(entry->second);
    }

    [[nodiscard]] const std::string &pathOf(Index variable) const {
        return plan_.frame.fields[plan_.storage[variable].field].path;
    }

    [[nodiscard]] unsigned lineOf(const Variable &variable) const {
        const Index token = variable.declaration != none   ? variable.declaration
                            : !variable.expression.empty() ? variable.expression.begin
                                                           : subject_.body().definition.begin;
        return subject_.program.source.lineOf(token);
    }

    // `path` is empty if its frame is allocated.
    [[nodiscard]] std::string calleeItem(const std::string &kind, Index callee,
                                         const std::string &path, Index chain = none) const {
        const std::string type =
            path.empty() ? "&" + subject_.symbols.name(callee, Symbol::Type) : "NULL";
        return "{" +
               joined({path.empty() ? "YC_CALLEE_ALLOCATED" : kind,
                       "&" + tableOf(subject_.other(callee).coroutine()), offsetOf(path), type,
                       offsetOf(chain == none ? "" : pathOf(chain)), "YC_SAVED_NONE"}) +
               "}";
    }

    [[nodiscard]] std::string callItem(Index callee, Index field, Index chain) const {
        return calleeItem("YC_CALLEE_EMBEDDED", callee,
                          field == none ? "" : plan_.frame.fields[field].path, chain);
    }

    [[nodiscard]] std::string waitingItem(const std::string &kind, Index state,
                                          const std::string &inner) const {
        return "{" + joined({kind, "NULL", offsetOf(pathOf(state)), "NULL", "0", inner}) + "}";
    }

    std::string armItem(const Arm &arm) {
        if (arm.inner != none)
            return raceItem(plan_.races[arm.inner]);
        if (arm.callee != none)
            return callItem(arm.callee, arm.field, arm.chain);
        if (waits_.empty())
            waits_ = parts_.addArray("yc_saved_waits", "yc_waits_" + coroutine_.name,
                                     {"{yc_wait_save, yc_wait_load}"});
        return waitingItem("YC_CALLEE_AWAIT", arm.wait, waits_ + ", 0");
    }

    std::string raceItem(const Race &race) {
        std::vector<std::string> arms;
        for (const Index arm : race.arms)
            arms.push_back(armItem(plan_.arms[arm]));
        if (race.state == none)
            return arms[0];
        const std::string name =
            parts_.addArray("yc_saved_callee", "yc_arms_" + coroutine_.name, arms);
        return waitingItem(race.form == "yc_all" ? "YC_CALLEE_ALL" : "YC_CALLEE_RACE", race.state,
                           "YC_SAVED_ALL(" + name + ")");
    }

    // `identity` is its state, line and name.
    [[nodiscard]] static std::string placeItem(const std::string &identity,
                                               const std::vector<std::string> &variables,
                                               const std::vector<std::string> &callees,
                                               const std::vector<std::string> &cleanups,
                                               const std::optional<Obstacle> &refusal) {
        return "{" +
               joined({identity, listOf("YC_SAVED_VARIABLES", variables),
                       listOf("YC_SAVED_CALLEES", callees), listOf("YC_SAVED_CLEANUPS", cleanups),
                       refusal ? stringLiteral("it " + refusal->what) : "NULL"}) +
               "}";
    }

    [[nodiscard]] static std::string identityOf(unsigned state, unsigned line,
                                                const SavedPlace &place = {}) {
        return joined({std::to_string(state), std::to_string(line), savedName(place.checkpoint),
                       savedName(place.position), savedName(place.target)});
    }

    [[nodiscard]] static std::string refusedPlace(unsigned state, unsigned line,
                                                  const Obstacle &why) {
        return placeItem(identityOf(state, line), {}, {}, {}, why);
    }

    std::string placeItem(const SavedPlace &place) {
        const Suspension *suspension =
            place.suspension == none ? nullptr : &plan_.suspensions[place.suspension];
        const std::string identity =
            suspension == nullptr
                ? identityOf(0, firstLine())
                : identityOf(suspension->state, subject_.program.source.lineOf(suspension->token),
                             place);
        if (place.refusal)
            return placeItem(identity, {}, {}, {}, place.refusal);
        std::vector<std::string> variables, callees, cleanups;
        if (suspension != nullptr && suspension->callee != none)
            callees.push_back(callItem(suspension->callee, suspension->calleeField, none));
        if (suspension != nullptr && suspension->race != none)
            callees.push_back(raceItem(plan_.races[suspension->race]));
        for (const SavedVariable &variable : place.variables) {
            const Shape &shape = subject_.program.saving.shapes[variable.shape];
            const std::string &path = pathOf(variable.id);
            variables.push_back(
                numberOf(variablePart(variable.shape, path, variable.key,
                                      lineOf(subject_.body().variables[variable.id]),
                                      callees.size())) +
                (variable.isPointedAt ? " | YC_POINTED_AT" : "") +
                (variable.isOptional ? " | YC_IF_SAVED" : ""));
            if (shape.kind == Shape::Kind::Frame)
                callees.push_back(calleeItem("YC_CALLEE_DRIVEN", shape.coroutine, path));
        }
        for (const std::string &cleanup : place.cleanups)
            cleanups.push_back("YC_SAVED_NAME(" + stringLiteral(cleanup) + ")");
        return placeItem(identity, variables, callees, cleanups, std::nullopt);
    }

    std::string endItem() {
        const unsigned line = subject_.program.source.lineOf(subject_.body().definition.end - 1);
        if (saved_.endRefusal)
            return refusedPlace(plan_.doneState, line, *saved_.endRefusal);
        std::vector<std::string> result;
        if (saved_.resultShape != none && plan_.driven)
            result.push_back(numberOf(variablePart(saved_.resultShape, subject_.resultPath(),
                                                   "<result>", firstLine(), 0)));
        return placeItem(identityOf(plan_.doneState, line), result, {}, {}, std::nullopt);
    }

    std::vector<std::string> placeItems() {
        std::vector<std::string> items;
        for (const SavedPlace &place : saved_.places) {
            items.push_back(placeItem(place));
            if (place.suspension == none) {
                items.push_back(endItem());
                items.push_back(placeItem(identityOf(plan_.doneState, firstLine()), {}, {}, {},
                                          std::nullopt)); // once it is destroyed
            }
        }
        return items;
    }

    const Subject &subject_;
    const Coroutine &coroutine_;
    const Plan &plan_;
    const SavedFrame &saved_;
    PartTables &parts_;
    Names &names_;
    std::vector<std::string> variables_;
    std::map<std::string, std::size_t> positions_;
    std::string waits_;
    bool hasSaver_ = false;
};

} // namespace

std::string tableOf(const Coroutine &coroutine) {
    return coroutine.body || coroutine.provided ? "yc_table_" + coroutine.name
                                                : "yc_other_table_" + coroutine.stem();
}

void writeFrameTable(const Subject &subject, PartTables &parts, Names &names) {
    FrameTableWriter(subject, parts, names).write();
}

} // namespace yieldc
