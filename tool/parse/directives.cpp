#include "parse/directives.h"

#include <clang/Lex/Lexer.h>

namespace yieldc {

using namespace clang;

namespace {

// Of the token that the lexer has just passed. A line's continuation counts as a part of it.
StringRef lastWord(const Lexer &lexer, const clang::Token &token) {
    return StringRef(lexer.getBufferLocation() - token.getLength(), token.getLength())
        .ltrim("\\\r\n");
}

// Each directive of a file, without its `#`.
std::vector<Words> directiveLines(StringRef text, const LangOptions &language) {
    Lexer lexer({}, language, text.begin(), text.begin(), text.end());
    std::vector<Words> directives;
    bool inDirective = false;
    clang::Token token;
    for (lexer.LexFromRawLexer(token); token.isNot(tok::eof); lexer.LexFromRawLexer(token)) {
        if (token.isAtStartOfLine()) {
            inDirective = token.is(tok::hash);
            if (inDirective)
                directives.emplace_back();
        } else if (inDirective) {
            directives.back().push_back(lastWord(lexer, token));
        }
    }
    return directives;
}

std::string conditionText(const Words &directive) {
    std::string text;
    for (std::size_t i = 1; i < directive.size(); ++i)
        text += (i > 1 && directive[i - 1].end() != directive[i].begin() ? " " : "") +
                directive[i].str();
    if (!directive[0].ends_with("def") || directive.size() < 2)
        return text;
    return (directive[0].ends_with("ndef") ? "!defined(" : "defined(") + directive[1].str() + ")";
}

} // namespace

class Directives::Reader {
public:
    Reader(const Directives &directives, FileID file, OfFile &found)
        : sources_(directives.sources_), log_(directives.log_), file_(file),
          text_(sources_.getBufferData(file)), found_(found) {}

    void read(const LangOptions &language) {
        IfCondition *previous = nullptr; // if the last directive was one
        for (const Words &words : directiveLines(text_, language)) {
            IfCondition *const before = std::exchange(previous, nullptr);
            const StringRef keyword = words.empty() ? "" : words.front();
            if (keyword.starts_with("if"))
                open_.emplace_back();
            if (keyword.starts_with("if") || keyword.starts_with("el") || keyword == "endif")
                previous = addBranch(words);
            else if ((keyword == "define" || keyword == "undef") && words.size() > 1)
                addVariant(words, before);
            else if (keyword.starts_with("include") && !open_.empty())
                open_.back().hasInclude = true;
        }
    }

private:
    struct OpenIf {
        std::vector<IfCondition *> conditions;
        bool hasInclude = false;
    };

    [[nodiscard]] Index offsetOf(StringRef word) const { return word.data() - text_.data(); }

    IfCondition *addBranch(const Words &words) {
        if (open_.empty())
            return nullptr;
        std::vector<IfCondition *> &earlier = open_.back().conditions;
        const Index offset = offsetOf(words[0]);
        if (!earlier.empty())
            earlier.back()->branchEnd = std::min(earlier.back()->branchEnd, offset);
        if (words[0] == "endif") {
            for (IfCondition *condition : earlier) {
                condition->end = offset;
                condition->choosesInclude = open_.back().hasInclude;
            }
            open_.pop_back();
        }
        if (words[0] == "endif" || words[0] == "else")
            return nullptr;

        IfCondition &condition = found_.conditions.emplace_back();
        condition.text = conditionText(words);
        condition.words.assign(words.begin() + 1, words.end());
        condition.location = sources_.getComposedLoc(file_, offset);
        condition.begin = offset;
        if (const auto outcome = log_.outcomes.find(condition.location);
            outcome != log_.outcomes.end())
            condition.held = outcome->second;
        for (const OpenIf &each : open_)
            condition.outer = each.conditions.empty() ? condition.outer : each.conditions.back();
        earlier.push_back(&condition);
        return &condition;
    }

    void addVariant(const Words &words, IfCondition *before) {
        MacroVariant &variant = found_.variants.emplace_back();
        variant.name = words[1];
        variant.text = StringRef(variant.name.end(), words.back().end() - variant.name.end());
        variant.location = sources_.getComposedLoc(file_, offsetOf(variant.name));
        variant.isUndef = words[0] == "undef";
        variant.isSkipped = !log_.definitions.contains(variant.location);
        variant.isSystem = sources_.isInSystemHeader(variant.location);
        variant.hasParameters = variant.text.starts_with("(");
        auto word = words.begin() + 2;
        for (bool inList = variant.hasParameters; inList && word != words.end(); ++word) {
            inList = *word != ")";
            if (isValidAsciiIdentifier(*word))
                variant.parameters.push_back(*word);
            else if (*word == "..." && !isValidAsciiIdentifier(word[-1]))
                variant.parameters.emplace_back("__VA_ARGS__");
        }
        variant.words.assign(word, words.end());

        const std::string name = variant.name.str();
        if (before != nullptr && !variant.isUndef &&
            (before->text == "!defined(" + name + ")" || before->text == "!defined " + name)) {
            before->guardedName = variant.name;
            before->isIncludeGuard = variant.text.trim().empty() || variant.text.trim() == "1";
        }
    }

    const SourceManager &sources_;
    const PreprocessorLog &log_;
    FileID file_;
    StringRef text_;
    OfFile &found_;
    std::vector<OpenIf> open_;
};

Directives::Directives(Preprocessor &preprocessor, const PreprocessorLog &log)
    : preprocessor_(preprocessor), sources_(preprocessor.getSourceManager()), log_(log) {
    for (const FileID file : log.usersFiles)
        for (const MacroVariant &variant : read(file).variants)
            usersVariants_[variant.name].push_back(&variant);
}

const Directives::OfFile &Directives::read(FileID file) {
    const auto [entry, isNew] = files_.try_emplace(file);
    if (isNew)
        Reader(*this, file, entry->second).read(preprocessor_.getLangOpts());
    return entry->second;
}

const MacroInfo *Directives::macroAt(StringRef name, SourceLocation place) const {
    const IdentifierTable &identifiers = preprocessor_.getIdentifierTable();
    const auto found = identifiers.find(name);
    return found == identifiers.end()
               ? nullptr
               : preprocessor_.getMacroDefinitionAtLoc(found->second, place).getMacroInfo();
}

const MacroVariant *Directives::variantOf(const MacroInfo *macro) {
    if (macro == nullptr || macro->isBuiltinMacro())
        return nullptr;
    const SourceLocation place = macro->getDefinitionLoc();
    const std::deque<MacroVariant> &variants = read(sources_.getFileID(place)).variants;
    const auto found = std::ranges::lower_bound(variants, place, {}, &MacroVariant::location);
    return found != variants.end() ? &*found : nullptr;
}

std::vector<const MacroVariant *> Directives::variantsOf(StringRef name,
                                                         const MacroVariant *neighbour) {
    std::vector<const MacroVariant *> variants = usersVariants_.lookup(name);
    if (neighbour != nullptr && !llvm::is_contained(variants, neighbour))
        for (const MacroVariant &variant : read(sources_.getFileID(neighbour->location)).variants)
            if (variant.name == name)
                variants.push_back(&variant);
    return variants;
}

std::vector<const IfCondition *> Directives::conditionsAround(SourceLocation place) {
    std::vector<const IfCondition *> around;
    while (place.isValid()) {
        const auto [file, offset] = sources_.getDecomposedExpansionLoc(place);
        const std::deque<IfCondition> &all = read(file).conditions;
        const auto after = std::ranges::upper_bound(all, offset, {}, &IfCondition::begin);
        for (const IfCondition *each = after == all.begin() ? nullptr : &*std::prev(after);
             each != nullptr; each = each->outer)
            if (offset < each->end)
                around.push_back(each);
        place = sources_.isInSystemHeader(place) ? SourceLocation() : sources_.getIncludeLoc(file);
    }
    return around;
}

std::vector<const IfCondition *> Directives::conditionsInside(SourceRange range) {
    const SourceRange written = sources_.getExpansionRange(range).getAsRange();
    const std::deque<IfCondition> &all = read(sources_.getFileID(written.getBegin())).conditions;
    std::vector<const IfCondition *> inside;
    for (auto each = std::ranges::lower_bound(all, written.getBegin(), {}, &IfCondition::location);
         each != all.end() && each->location < written.getEnd(); ++each)
        inside.push_back(&*each);
    return inside;
}

const IfCondition *Directives::conditionAgainst(SourceLocation place) {
    for (const IfCondition *condition : conditionsAround(place)) {
        const bool isInItsBranch = sources_.getFileOffset(place) < condition->branchEnd;
        if (condition->held && *condition->held != isInItsBranch)
            return condition;
    }
    return nullptr;
}

Words Directives::wordsIn(SourceRange range) const {
    const SourceRange written = sources_.getExpansionRange(range).getAsRange();
    const auto [file, begin] = sources_.getDecomposedLoc(written.getBegin());
    const StringRef text = sources_.getBufferData(file);
    Lexer lexer(sources_.getLocForStartOfFile(file), preprocessor_.getLangOpts(), text.begin(),
                text.begin() + begin, text.end());
    Words words;
    clang::Token token;
    for (lexer.LexFromRawLexer(token);
         token.isNot(tok::eof) && token.getLocation() <= written.getEnd();
         lexer.LexFromRawLexer(token))
        words.push_back(lastWord(lexer, token));
    return words;
}

} // namespace yieldc
