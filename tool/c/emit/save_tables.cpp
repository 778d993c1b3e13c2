#include "c/emit/save_tables.h"

#include "c/emit/frame_table.h"
#include "text/literal.h"

namespace yieldc {
namespace {

// If the linker misses an external one, its name says what to do.
std::string renamingOf(const Coroutine &coroutine) {
    return "#define " + tableOf(coroutine) + " yc_to_save_" + coroutine.stem() +
           "_include_archive_h_in_its_file";
}

std::string declarationOf(const Coroutine &coroutine) {
    return coroutine.isLinked()
               ? coroutine.visibility + "extern const struct yc_saved_frame " + tableOf(coroutine) +
                     ";"
               : "static const yc_saved_frame " + tableOf(coroutine) + " YC_UNUSED;";
}

std::string binderHead(const std::string &name) {
    return "static yc_bool " + name +
           "(yc_archive *yc_into, const char *yc_key, const volatile void *yc_at, size_t yc_bytes)";
}

// A program that never saves a caller of it must still link, and so must one that lacks a target.
std::string declarationOfForeign(const Coroutine &coroutine, const SavedFrame &saved) {
    return std::string(saved.isSavedHere && !coroutine.reached.isElsewhere ? "" : "YC_WEAK ") +
           "extern const yc_saved_frame " + tableOf(coroutine) + ";";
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
        if (coroutine.isLinked())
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
    for (const Index index : defined)
        writeFrameTable({program_, plans_, symbols_, index}, parts, names_);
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
