#include "parse/macro_checks.h"

#include "model/diagnostic.h"

#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringExtras.h>

namespace yieldc {

using namespace clang;

namespace {

constexpr unsigned deepestNumber = 16; // of macros within macros, and so the end of any cycle

std::string negated(const std::string &condition) {
    const bool isOneTest = condition.find_first_of(" &|?=<>") == std::string::npos;
    if (isOneTest && condition.starts_with("!defined"))
        return condition.substr(1);
    return isOneTest && condition.starts_with("defined") ? "!" + condition : "!(" + condition + ")";
}

bool isIntegerLiteral(StringRef word) {
    std::uint64_t value = 0;
    return !word.rtrim("uUlL").getAsInteger(0, value);
}

} // namespace

MacroChecks::MacroChecks(MacroChoices &choices, Source &source, Index first, std::string owner)
    : choices_(choices), source_(source), unit_(source.tokens[first].unit),
      owner_(std::move(owner)) {
    const SourceManager &sources = choices.directives.preprocessor().getSourceManager();
    place_ = sources.getComposedLoc(sources.getMainFileID(), source.units[unit_].beginOffset);
}

void MacroChecks::addErrorIf(const std::string &condition, StringRef subject, Index ifRewritten) {
    source_.macroNotes.checks[unit_].push_back(
        {"#if " + condition + "\n" + errorAbout(inQuotes(subject.str())) + "#endif\n", condition,
         ifRewritten});
}

bool MacroChecks::isInForce(const MacroChoice &choice) const {
    Directives &directives = choices_.directives;
    return choice.taken == directives.variantOf(directives.macroAt(choice.name, place_));
}

// Its replacement as an expression for #if, or nothing.
std::string MacroChecks::integerOf(const MacroVariant &variant, unsigned depth) const {
    if (variant.hasParameters || depth > deepestNumber)
        return "";
    Directives &directives = choices_.directives;
    std::string text;
    int open = 0;
    bool wantsOperand = true;
    for (const StringRef word : variant.words) {
        const MacroVariant *inner = directives.variantOf(directives.macroAt(word, place_));
        const std::string number = inner != nullptr         ? integerOf(*inner, depth + 1)
                                   : isIntegerLiteral(word) ? word.str()
                                                            : "";
        const bool isPrefix = llvm::is_contained({"(", "-", "+", "~", "!"}, word);
        const bool isInfix =
            llvm::is_contained({")", "+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^"}, word);
        if (wantsOperand ? number.empty() && !isPrefix : !isInfix)
            return "";
        open += static_cast<int>(word == "(") - static_cast<int>(word == ")");
        text += (text.empty() || text.ends_with('(') || word == ")" ? "" : " ") +
                (number.empty() ? word.str() : number);
        wantsOperand = number.empty() && word != ")";
    }
    return wantsOperand || open != 0 ? "" : text;
}

// Whether it can be expanded inside another macro, and twice to the same text.
bool MacroChecks::canCompare(const MacroVariant &variant) const {
    const std::set<StringRef> reached = choices_.reachedFrom(variant.words, place_);
    const bool pastesOnlyWords = llvm::all_of(llvm::seq(variant.words.size()), [&](std::size_t i) {
        return variant.words[i] != "##" ||
               (i + 1 < variant.words.size() && isValidAsciiIdentifier(variant.words[i + 1]));
    });
    return !variant.isUndef && pastesOnlyWords && !reached.contains(variant.name) &&
           !reached.contains("__COUNTER__") && !reached.contains("_Pragma") &&
           llvm::count(variant.words, "(") == llvm::count(variant.words, ")");
}

// Repeats each definition under another name, and has the compiler compare the expansions.
void MacroChecks::addComparison(const std::vector<const MacroVariant *> &accepted,
                                Index ifRewritten) {
    const MacroVariant &taken = *accepted.front();
    const std::string name = taken.name.str();
    std::vector<std::string> arguments, tests;
    for (std::size_t i = 0; i < taken.parameters.size(); ++i)
        arguments.push_back("yc_" + std::to_string(i + 1));
    const std::string list = taken.hasParameters ? "(" + llvm::join(arguments, ", ") + ")" : "";
    std::string before, after;
    for (const MacroVariant *variant : accepted) {
        const std::string copy =
            "yc_was_" + name + (tests.empty() ? "" : "_" + std::to_string(tests.size() + 1));
        before += "#define " + copy + variant->text.str() + "\n";
        after += "#undef " + copy + "\n";
        tests.push_back("YC_SAME_TEXT((" + name + list + "), (" + copy + list + "))");
    }
    std::vector<MacroCheck> &checks = source_.macroNotes.checks[unit_];
    const std::string tag = owner_ + "_" + std::to_string(checks.size() + 1);
    // Inside one macro, both sides have the same __LINE__.
    checks.push_back({"#ifdef " + name + "\n" + before + "#define yc_is_unchanged (" +
                          llvm::join(tests, " || ") + ")\nYC_REQUIRE(" + tag + ", " + name +
                          "_differs_so_lower_this_file_again, yc_is_unchanged);\n" +
                          "#undef yc_is_unchanged\n" + after + "#endif\n",
                      before, ifRewritten});
}

void MacroChecks::requireSameOutcomes(const std::vector<const IfCondition *> &conditions,
                                      StringRef subject, Index ifRewritten) {
    for (const IfCondition *condition : llvm::reverse(conditions))
        addErrorIf(condition->held == true ? negated(condition->text) : condition->text, subject,
                   ifRewritten);
}

void MacroChecks::requireSameMacro(const MacroChoice &choice, Index ifRewritten) {
    const MacroVariant *taken = choice.taken;
    const std::string name = choice.name.str();
    const bool canInspect = isInForce(choice) && !choices_.dependsOnCompiler(name);
    // Conditions are the better test, since a library may define the name as well: glibc does so
    // for snprintf under _FORTIFY_SOURCE.
    if (taken == nullptr && canInspect && !choice.rivals.empty() &&
        (choice.isOpen || choice.conditions.empty())) {
        addErrorIf("defined(" + name + ")", name, ifRewritten);
        return;
    }
    const bool isLibrarys = taken != nullptr && taken->isSystem && !isReservedName(name) &&
                            name != "true" && name != "false";
    const bool isConfigured = choice.variesByFlags() || choice.isInUsersHeader || isLibrarys;
    if (const std::string number = taken != nullptr && canInspect ? integerOf(*taken) : "";
        isConfigured && !number.empty()) {
        addErrorIf("!defined(" + name + ") || (" + name + ") != (" + number + ")", name,
                   ifRewritten);
        return;
    }
    requireSameOutcomes(choice.conditions, name, ifRewritten);
    if (taken != nullptr && isInForce(choice) && !choice.hasRivalByCompiler() &&
        (choice.isOpen || (choice.isInUsersHeader && !taken->hasParameters)) &&
        canCompare(*taken) && (canInspect || choice.rivals.empty())) {
        addErrorIf("!defined(" + name + ")", name, ifRewritten);
        addComparison({taken}, ifRewritten);
    }
}

void MacroChecks::requireSameType(const MacroChoice &choice) {
    const std::string name = choice.name.str();
    const std::string number = choice.taken != nullptr ? integerOf(*choice.taken) : "";
    int value = 0;
    // An unsigned value fails the second comparison, and #if refuses what is no integer.
    if (number.empty() || StringRef(number).trim("()").getAsInteger(0, value))
        requireSameMacro(choice);
    else if (choice.variesByFlags() && isInForce(choice))
        addErrorIf("(" + name + ") > 0x7fffffff || (" + name + ") < -0x7fffffff", name, none);
}

void MacroChecks::requireKnownMacro(const MacroChoice &choice) {
    if (choice.taken == nullptr || !isInForce(choice))
        return;
    std::vector<const MacroVariant *> accepted{choice.taken};
    for (const MacroChoice::Rival &rival : choice.rivals) {
        const MacroVariant &other = *rival.variant;
        if (other.hasParameters == choice.taken->hasParameters &&
            other.parameters.size() == choice.taken->parameters.size() && canCompare(other))
            accepted.push_back(&other);
        else if (!other.isUndef)
            return; // the check would refuse it
    }
    if (canCompare(*choice.taken))
        addComparison(accepted, none);
}

} // namespace yieldc
