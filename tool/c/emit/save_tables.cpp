#include "c/emit/save_tables.h"

#include "c/emit/checks.h"
#include "c/emit/part_tables.h"
#include "c/emit/signatures.h"
#include "text/literal.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace yieldc {
namespace {

// The fewest calls that the runtime lists without an allocator, on any target.
constexpr std::size_t callsOnStack = 6;
constexpr std::size_t mostVariables = 0x2000; // YC_POSITION

std::string tableOf(const Coroutine &coroutine) {
    return "yc_table_" + coroutine.name;
}

// If the linker misses an external one, its name says what to do.
std::string renamingOf(const Coroutine &coroutine) {
    return "#define " + tableOf(coroutine) + " yc_to_save_" + coroutine.name +
           "_include_archive_h_in_its_file";
}

std::string declarationOf(const Coroutine &coroutine) {
    return coroutine.exported ? coroutine.visibility + "extern const struct yc_saved_frame " +
                                    tableOf(coroutine) + ";"
                              : "static const yc_saved_frame " + tableOf(coroutine) + " YC_UNUSED;";
}

std::string binderHead(const std::string &name) {
    return "static yc_bool " + name +
           "(yc_archive *yc_into, const char *yc_key, const volatile void *yc_at, size_t yc_bytes)";
}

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

// How many calls each frame may hold in itself; more than fit if that is not known.
class EmbeddedCounts {
public:
    EmbeddedCounts(const Program &program, const Plans &plans) : program_(program), plans_(plans) {}

    std::size_t of(Index index) {
        const auto [entry, isNew] = counts_.try_emplace(index, callsOnStack + 1);
        if (!isNew || !program_.coroutines[index].body)
            return entry->second;
        std::size_t most = 0;
        for (const SavedPlace &place : plans_[index].saved->places) {
            std::size_t sum = 0;
            for (const Index callee : calleesAt(program_, plans_[index], place))
                sum += of(callee);
            most = std::max(most, sum);
        }
        return entry->second = std::min(most, callsOnStack) + 1;
    }

private:
    const Program &program_;
    const Plans &plans_;
    std::map<Index, std::size_t> counts_;
};

class FrameTableWriter {
public:
    FrameTableWriter(const Subject &subject, PartTables &parts, Names &names)
        : subject_(subject), coroutine_(subject.coroutine()), plan_(subject.plan()),
          saved_(*plan_.saved), parts_(parts), names_(names) {}

    void write(EmbeddedCounts &counts) {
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
        const bool needsHeap =
            hasSaver_ || plan_.hasChain || counts.of(subject_.index) > callsOnStack;
        const std::string check = checkFunction();
        const std::string type = subject_.frameType();
        const Source &source = subject_.program.source;
        const std::string &file =
            source.fileNames[source.unitOf(subject_.body().definition.begin).fileName];
        parts_.lines.push_back(std::string(coroutine_.exported ? "" : "static ") +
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
                    variables, input, "YC_SAVED_ALL(" + placesName + ")",
                    needsHeap ? "&yc_archive_heap" : "NULL", check}) +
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
        const std::set<std::string> known{frame.state, frame.input, frame.inbox, frame.chain};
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

    [[nodiscard]] std::string calleeItem(const std::string &kind, Index callee,
                                         const std::string &path) const {
        const std::string type =
            path.empty() ? "&" + subject_.symbols.name(callee, Symbol::Type) : "NULL";
        return "{" +
               joined({kind, "&" + tableOf(subject_.other(callee).coroutine()), offsetOf(path),
                       type}) +
               "}";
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
                       std::to_string(place.word), std::to_string(place.repeat)});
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
            callees.push_back(suspension->allocates
                                  ? calleeItem("YC_CALLEE_ALLOCATED", suspension->callee, "")
                                  : calleeItem("YC_CALLEE_EMBEDDED", suspension->callee,
                                               plan_.frame.fields[suspension->calleeField].path));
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
            if (place.suspension == none)
                items.push_back(endItem());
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
    bool hasSaver_ = false;
};

// A program that never saves a caller of it must still link.
std::string declarationOfForeign(const Coroutine &coroutine, const SavedFrame &saved) {
    return std::string(saved.isSavedHere ? "" : "YC_IF_LINKED ") + "extern const yc_saved_frame " +
           tableOf(coroutine) + ";";
}

} // namespace

SaveTables::SaveTables(const Program &program, const Plans &plans, Symbols &symbols)
    : program_(program), plans_(plans), symbols_(symbols),
      names_(program.takenNames, program.fileNames) {
    for (std::size_t i = 0; i < program.saving.bindings.size(); ++i)
        binders_.push_back(names_.fresh("yc_bind_typed_memory"));
}

void SaveTables::writePreamble(Writer &out) const {
    for (Index index = 0; index < plans_.size(); ++index) {
        const Coroutine &coroutine = program_.coroutines[index];
        const std::optional<SavedFrame> &saved = plans_[index].saved;
        if (!saved || coroutine.provided)
            continue;
        if (coroutine.exported)
            out.line(renamingOf(coroutine));
        if (coroutine.body && saved->isSavedHere && plans_[index].driven && !program_.isHeader)
            out.line("#define yc_can_save_" + coroutine.name + " ~,");
    }
    for (std::size_t i = 0; i < binders_.size(); ++i) {
        const Index token = program_.saving.bindings[i].token;
        out.substitute({{token, token + 1}, binders_[i]});
    }
}

std::multimap<Index, std::string> SaveTables::declarations() const {
    std::multimap<Index, std::string> lines;
    std::set<Index> declared;
    for (const Use &use : program_.uses)
        if (const Coroutine &coroutine = program_.coroutines[use.coroutine];
            use.form == Form::Save && use.declaration != none && coroutine.body &&
            declared.insert(use.coroutine).second)
            lines.emplace(use.declaration, declarationOf(coroutine));
    for (std::size_t i = 0; i < binders_.size(); ++i)
        lines.emplace(program_.saving.bindings[i].declaration,
                      binderHead(binders_[i]) + " YC_UNUSED YC_ONLY_KEEPS(3);");
    return lines;
}

void SaveTables::writeTables(Writer &out) {
    std::vector<Index> defined = definedCoroutines(program_);
    std::erase_if(defined, [this](Index index) { return !plans_[index].saved; });
    if (defined.empty() && binders_.empty())
        return;
    const std::string first = defined.empty() ? binders_[0] : program_.coroutines[defined[0]].name;
    PartTables parts(program_, names_, program_.isHeader ? first + "_" : "");
    for (Index index = 0; index < plans_.size(); ++index) {
        const Coroutine &coroutine = program_.coroutines[index];
        if (plans_[index].saved && !coroutine.provided)
            parts.lines.push_back(coroutine.body
                                      ? declarationOf(coroutine)
                                      : declarationOfForeign(coroutine, *plans_[index].saved));
    }
    EmbeddedCounts counts(program_, plans_);
    for (const Index index : defined) {
        const Subject subject{program_, plans_, symbols_, index};
        FrameTableWriter(subject, parts, names_).write(counts);
    }
    for (std::size_t i = 0; i < binders_.size(); ++i) {
        const TypedBinding &binding = program_.saving.bindings[i];
        const std::string layout =
            parts.wholePart(binding.shape, declare(binding.element, "yc_element"));
        parts.lines.push_back(binderHead(binders_[i]) + " {");
        parts.lines.push_back("    return yc_archive_bind_as(yc_into, yc_key, yc_at, yc_bytes, " +
                              layout + "); }");
    }
    std::erase_if(parts.usersNames,
                  [this](const std::string &name) { return !program_.takenNames.contains(name); });

    out.blankLine();
    if (program_.isHeader) // whose own guard has ended above
        out.line("#ifndef yc_has_tables_" + first + "\n#define yc_has_tables_" + first);
    out.line("/* What yc_save and yc_load know of the frames and the memory in this file. */");
    out.line("#include <yieldc/detail/tables.h>");
    for (const std::string &name : parts.usersNames)
        out.line("#pragma push_macro(" + stringLiteral(name) + ")\n#undef " + name);
    out.line("YC_BEGIN_TABLES");
    for (const std::string &line : parts.lines)
        out.line(line);
    out.line("YC_END_GENERATED");
    for (const std::string &name : parts.usersNames)
        out.line("#pragma pop_macro(" + stringLiteral(name) + ")");
    if (program_.isHeader)
        out.line("#endif");
}

void writeSavingTraits(Writer &out, const Subject &subject) {
    const Coroutine &coroutine = subject.coroutine();
    const std::optional<SavedFrame> &saved = subject.plan().saved;
    if (!saved)
        return;
    if (saved->obstacle) {
        out.line("#define yc_why_unsaved_" + coroutine.name + " " +
                 stringLiteral(saved->obstacle->what));
        return;
    }
    out.line("#define yc_can_save_" + coroutine.name + " ~,");
    if (!subject.program.isHeader)
        out.line(renamingOf(coroutine) + "\n" + declarationOf(coroutine));
}

} // namespace yieldc
