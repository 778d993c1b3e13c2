#include "text/varying_macros.h"

#include <set>

namespace yieldc {
namespace {

using NewNames = std::map<std::string, std::string_view>;

// A field's path, such as frame->shared.rows, must not hold another name that becomes a macro.
bool namesAnother(const NewNames &names) {
    for (const auto &[name, text] : names)
        for (const auto &[other, otherText] : names)
            if (other != name && (text.ends_with("." + other) || text.ends_with(">" + other) ||
                                  text.find(other + ".") != std::string_view::npos))
                return true;
    return false;
}

// Whether defining the names as macros does just what the substitutions would.
bool macrosSuffice(const Source &source, Range tokens, const NewNames &names,
                   const Replacements &replacements) {
    for (Index token = tokens.begin; token < tokens.end; ++token) {
        const Substitution *substitution = replacements.at(token);
        const auto name = names.find(source.tokens[token].text);
        if (name == names.end() ? substitution != nullptr
                                : substitution == nullptr || substitution->text != name->second ||
                                      substitution->range.end != token + 1)
            return false;
    }
    return !namesAnother(names);
}

} // namespace

Renaming renamingOf(const Source &source, Index unit, const Replacements &replacements) {
    const auto found = source.macroNotes.invocations.find(unit);
    if (found == source.macroNotes.invocations.end())
        return {};
    const VaryingInvocation &invocation = found->second;
    Renaming renaming;
    NewNames names;
    bool editsReach = replacements.fitArguments;
    bool canBeMacros = true;
    for (const auto &[word, name] : invocation.names) {
        const std::string *text = replacements.newName(name.declaration);
        if (text == nullptr)
            continue;
        names[word] = *text;
        editsReach = editsReach && !name.isInMacroText;
        canBeMacros = canBeMacros && name.canBeMacro;
        for (const Index offset : name.offsets)
            renaming.edits.push_back({offset, static_cast<Index>(offset + word.size()), *text});
    }
    if (names.empty())
        return {};
    renaming.way = Renaming::Way::ByEdits;
    if (editsReach && !invocation.quotesArguments && !replacements.wouldBeQuoted)
        return renaming;
    canBeMacros =
        canBeMacros && macrosSuffice(source, source.units[unit].tokens, names, replacements);
    if (!canBeMacros && editsReach && invocation.quotesArguments &&
        !invocation.quotesOutsideAssert && !replacements.holdValue)
        return renaming;
    renaming.edits.clear();
    if (!canBeMacros) {
        renaming.way = Renaming::Way::Impossible;
        return renaming;
    }
    renaming.way = Renaming::Way::ByMacros;
    for (const auto &[word, text] : names) {
        renaming.before += "#define " + word + " " + std::string(text) + "\n";
        renaming.after += "#undef " + word + "\n";
    }
    return renaming;
}

void InvocationRecord::chooseChecks() {
    std::set<std::pair<Index, std::string_view>> written; // with the macros that were in force
    for (const auto &[unit, checks] : source_.macroNotes.checks) {
        for (const MacroCheck &check : checks) {
            if ((check.ifRewritten == none || isLost(check.ifRewritten)) &&
                written.emplace(source_.units[unit].macroEpoch, check.claim).second)
                checks_[unit] += check.text;
        }
    }
}

std::string_view InvocationRecord::checksBefore(Index unit) const {
    const auto found = checks_.find(unit);
    return found == checks_.end() ? std::string_view() : found->second;
}

std::vector<MacroWarning> InvocationRecord::warnings() const {
    std::vector<MacroWarning> warnings = source_.macroNotes.warnings;
    std::erase_if(warnings, [this](const MacroWarning &each) { return !isLost(each.ifRewritten); });
    return warnings;
}

} // namespace yieldc
