#include "parse/macro_choices.h"

#include <clang/Lex/Lexer.h>
#include <llvm/Support/Regex.h>

namespace yieldc {

using namespace clang;

namespace {

bool identifiesCompiler(StringRef name) {
    static const llvm::Regex identity(
        "^__(GNUC|GNUG|clang|llvm|VERSION__|SANITIZE_|cpp_|"
        "has_(feature|extension|builtin|warning|attribute|c_attribute|cpp_attribute))");
    return name.starts_with("__") && identity.match(name);
}

// Such as `defined(__GNUC__) || defined(__clang__)`.
bool holdsForGccAndClang(const IfCondition &condition) {
    return llvm::is_contained(condition.words, "__GNUC__") &&
           llvm::all_of(condition.words, [](StringRef word) {
               return isValidAsciiIdentifier(word) || llvm::is_contained({"(", ")", "||"}, word);
           });
}

// Clang claims to be GCC 4.2, so a lower bound on the version that it meets, every GCC in use
// meets.
bool holdsForNewerGcc(const IfCondition &condition) {
    StringRef previous;
    return condition.held == true && llvm::all_of(condition.words, [&](StringRef word) {
               const bool asksForFour = std::exchange(previous, word) == "==" && word == "4";
               return !asksForFour &&
                      (isDigit(word[0]) || word.starts_with("__GNUC_") ||
                       llvm::is_contained({"defined", "(", ")", ",", "&&", "||", ">", ">=", "=="},
                                          word));
           });
}

// A library's own switches, such as __USE_MISC, choose between ways to do the same thing.
bool namesUsersSwitch(const IfCondition &condition) {
    return llvm::any_of(condition.words, [](StringRef word) {
        return isValidAsciiIdentifier(word) && word != "defined" && !isReservedName(word);
    });
}

bool saysTheSame(const MacroVariant &left, const MacroVariant &right) {
    return left.isUndef == right.isUndef && left.hasParameters == right.hasParameters &&
           left.parameters == right.parameters && left.words == right.words;
}

} // namespace

bool isReservedName(StringRef name) {
    return name.starts_with("__") || (name.size() > 1 && name[0] == '_' && isUppercase(name[1]));
}

bool isYieldcName(StringRef name) {
    return name.starts_with("yc_") || name.starts_with("YC_");
}

bool MacroChoices::reachesCompiler(const IfCondition &condition, Search &search) {
    if (holdsForGccAndClang(condition))
        return false;
    const Words &words = condition.words;
    for (std::size_t i = 0; i < words.size(); ++i) {
        // Both define __GNUC__. Only its value tells them apart.
        const bool asksIfDefined = (i >= 1 && words[i - 1] == "defined") ||
                                   (i >= 2 && words[i - 2] == "defined" && words[i - 1] == "(");
        if (!(words[i] == "__GNUC__" && asksIfDefined) && reachesCompiler(words[i], search))
            return true;
    }
    return false;
}

bool MacroChoices::reachesCompiler(StringRef name, Search &search) {
    if (!isValidAsciiIdentifier(name) || isYieldcName(name) || !search.visited.insert(name).second)
        return false;
    if (identifiesCompiler(name))
        return true;
    const MacroVariant *last = directives.variantOf(
        directives.macroAt(name, sources_.getLocForEndOfFile(sources_.getMainFileID())));
    for (const MacroVariant *variant : directives.variantsOf(name, last)) {
        const bool countsWhole = !variant->isSystem || search.followsSystemConditions;
        if ((countsWhole || (variant == last && !variant->hasParameters) || isReservedName(name)) &&
            llvm::any_of(variant->words,
                         [&](StringRef word) { return reachesCompiler(word, search); }))
            return true;
        if (countsWhole)
            for (const IfCondition *condition : directives.conditionsAround(variant->location))
                if (reachesCompiler(*condition, search))
                    return true;
    }
    return false;
}

bool MacroChoices::dependsOnCompiler(StringRef name) {
    const auto [entry, isNew] = namesOnCompiler_.try_emplace(name);
    if (Search search; isNew)
        entry->second = reachesCompiler(name, search);
    return entry->second;
}

bool MacroChoices::mayDifferInGcc(const IfCondition &condition) {
    Search search;
    return condition.held && reachesCompiler(condition, search) && !holdsForNewerGcc(condition);
}

std::set<StringRef> MacroChoices::reachedFrom(const Words &words, SourceLocation place) {
    std::set<StringRef> reached;
    for (Words pending = words; !pending.empty();) {
        const StringRef word = pending.back();
        pending.pop_back();
        if (!reached.insert(word).second)
            continue;
        if (const MacroVariant *variant = directives.variantOf(directives.macroAt(word, place)))
            for (const StringRef inner : variant->words)
                if (!llvm::is_contained(variant->parameters, inner))
                    pending.push_back(inner);
    }
    return reached;
}

MacroChoices::Decider MacroChoices::deciderOf(const IfCondition &condition, SourceLocation place) {
    const bool isSystem = sources_.isInSystemHeader(condition.location);
    if (!condition.held || condition.isIncludeGuard ||
        llvm::is_contained(condition.words, "__YIELDC__") ||
        (isSystem && !namesUsersSwitch(condition)) ||
        llvm::is_contained(directives.conditionsAround(place), &condition))
        return Decider::Nothing;
    const auto [entry, isNew] = conditionsOnCompiler_.try_emplace(&condition);
    if (Search search{.visited = {}, .followsSystemConditions = isSystem}; isNew)
        entry->second = reachesCompiler(condition, search);
    if (!entry->second)
        return Decider::Flags;
    return isSystem ? Decider::Nothing : Decider::Compiler;
}

bool MacroChoices::keepsMeaningAt(const IfCondition &condition, SourceLocation place) {
    return llvm::all_of(reachedFrom(condition.words, condition.location), [&](StringRef word) {
        const MacroInfo *macro = directives.macroAt(word, condition.location);
        return macro == directives.macroAt(word, place) &&
               (macro == nullptr || !macro->isBuiltinMacro());
    });
}

std::vector<const IfCondition *>
MacroChoices::testableAt(std::vector<const IfCondition *> conditions, SourceLocation place) {
    std::erase_if(conditions, [&](const IfCondition *condition) {
        return deciderOf(*condition, place) != Decider::Flags || !keepsMeaningAt(*condition, place);
    });
    return conditions;
}

void MacroChoices::addRivals(MacroChoice &choice, Decider ofTaken, SourceLocation place) {
    for (const MacroVariant *variant : directives.variantsOf(choice.name, choice.taken)) {
        if (choice.taken != nullptr ? saysTheSame(*variant, *choice.taken) : variant->isUndef)
            continue;
        if (!variant->isSkipped) {
            // It would still stand, if the one that replaced it were skipped.
            if (ofTaken != Decider::Nothing && !variant->isUndef &&
                sources_.isBeforeInTranslationUnit(variant->location, choice.taken->location))
                choice.rivals.push_back({variant, ofTaken == Decider::Compiler});
            continue;
        }
        const IfCondition *against = directives.conditionAgainst(variant->location);
        const Decider decider = against != nullptr ? deciderOf(*against, place) : Decider::Nothing;
        const bool isTooLate = sources_.isBeforeInTranslationUnit(place, variant->location);
        if (decider == Decider::Nothing || isTooLate)
            continue;
        choice.rivals.push_back({variant, decider == Decider::Compiler});
        choice.mayDifferInGcc |= decider == Decider::Compiler && !holdsForNewerGcc(*against);
        if (decider == Decider::Flags && !llvm::is_contained(choice.conditions, against))
            choice.conditions.push_back(against);
    }
}

MacroChoice MacroChoices::choiceOf(StringRef name, const MacroInfo *macro, SourceLocation place) {
    MacroChoice choice;
    choice.name = name;
    choice.taken = directives.variantOf(macro);
    if (isYieldcName(name))
        return choice;
    Decider ofTaken = Decider::Nothing;
    if (const MacroVariant *taken = choice.taken) {
        const bool isPredefined =
            sources_.getFileID(taken->location) == directives.preprocessor().getPredefinesFileID();
        choice.isOpen = isPredefined && !taken->isSystem && !isReservedName(name);
        choice.isInUsersHeader =
            !isPredefined && !taken->isSystem && !sources_.isWrittenInMainFile(taken->location);
        for (const IfCondition *condition : directives.conditionsAround(taken->location)) {
            const Decider decider = deciderOf(*condition, place);
            ofTaken = std::max(ofTaken, decider);
            choice.mayDifferInGcc |= decider == Decider::Compiler && !holdsForNewerGcc(*condition);
            if (decider == Decider::Flags)
                choice.conditions.push_back(condition);
            if (condition->guardedName == name ||
                (decider == Decider::Flags && condition->choosesInclude))
                choice.isOpen = !taken->isSystem;
        }
    }
    addRivals(choice, ofTaken, place);
    const std::size_t untestable = std::erase_if(
        choice.conditions, [&](const IfCondition *each) { return !keepsMeaningAt(*each, place); });
    if (untestable > 0 && (choice.taken == nullptr || !choice.taken->isSystem))
        choice.isOpen = true;
    return choice;
}

std::vector<std::pair<StringRef, SourceLocation>> MacroChoices::makersOf(const Token &token) const {
    std::vector<std::pair<StringRef, SourceLocation>> makers;
    for (auto place = SourceLocation::getFromRawEncoding(token.location); place.isMacroID();
         place = sources_.getImmediateMacroCallerLoc(place))
        if (!sources_.isMacroArgExpansion(place))
            makers.emplace_back(Lexer::getImmediateMacroName(
                                    place, sources_, directives.preprocessor().getLangOpts()),
                                sources_.getImmediateMacroCallerLoc(place));
    return makers;
}

std::string MacroChoices::varyingIn(const Source &source, Range range) {
    for (Index token = range.begin; token < range.end; ++token)
        for (const auto &[name, place] : makersOf(source.tokens[token]))
            if (dependsOnCompiler(name))
                return name.str();
    return "";
}

bool MacroChoices::mayChangeConstant(const Source &source, Range condition) {
    // The 0 of a macro's own `do ... while (0)` can change only with the loop.
    const auto makersOfStatement = makersOf(source.tokens[condition.begin - 1]);
    for (Index token = condition.begin; token < condition.end; ++token) {
        for (const auto &maker : makersOf(source.tokens[token])) {
            const StringRef name = maker.first;
            if (llvm::is_contained(makersOfStatement, maker) || name.equals_insensitive("true") ||
                name.equals_insensitive("false"))
                continue;
            const SourceLocation place = sources_.getExpansionLoc(maker.second);
            const MacroChoice choice = choiceOf(name, directives.macroAt(name, place), place);
            const bool isPredefined = choice.taken != nullptr && isReservedName(name);
            if (dependsOnCompiler(name) || choice.variesByFlags() || choice.isInUsersHeader ||
                isPredefined)
                return true;
        }
    }
    return false;
}

} // namespace yieldc
