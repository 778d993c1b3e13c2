#include "text/formatting.h"

#include <clang/Format/Format.h>
#include <llvm/Support/Error.h>

#include <algorithm>
#include <span>
#include <utility>

namespace yieldc {
namespace {

// As text, since the types of FormatStyle's members differ between versions of Clang.
constexpr const char *styleOptions = R"(
ColumnLimit: 100
IndentWidth: 4
AccessModifierOffset: -4
AllowShortFunctionsOnASingleLine: None
AllowShortLambdasOnASingleLine: Inline
AlignTrailingComments: false
BreakStringLiterals: false
ReflowComments: false
FixNamespaceComments: false
SortUsingDeclarations: false
SkipMacroDefinitionBody: true
KeepEmptyLinesAtTheStartOfBlocks: false
SeparateDefinitionBlocks: Always
AttributeMacros: [YC_STATIC, YC_UNUSED, YC_COROUTINE, YC_NOT_CALLABLE]
StatementMacros: [YC_DEBUG_MAP, YC_BEGIN_GENERATED, YC_END_GENERATED, YC_ALLOW_DEPRECATED,
    YC_FRAME_CHECKS, YC_CHECK_INIT, YC_CHECK_RESUME, YC_CHECK_DESTROY, YC_CHECK_CLONE,
    YC_NOTE_FINISHED]
)";

clang::format::FormatStyle style() {
    clang::format::FormatStyle style = clang::format::getLLVMStyle();
    llvm::cantFail(llvm::errorCodeToError(clang::format::parseConfiguration(styleOptions, &style)));
    return style;
}

std::vector<bool> chooseLexemes(const std::vector<Lexeme> &lexemes) {
    std::vector<bool> chosen;
    int openBlocks = 0; // among the chosen lines
    for (auto begin = lexemes.begin(); begin != lexemes.end();) {
        const auto end = std::find_if(begin + 1, lexemes.end(),
                                      [](const Lexeme &lexeme) { return lexeme.startsLine(); });
        const std::span line(begin, end);
        const bool isChosen = openBlocks > 0 || std::ranges::any_of(line, &Lexeme::isGenerated);
        chosen.insert(chosen.end(), line.size(), isChosen);
        for (const Lexeme &lexeme : line) {
            if (isChosen && !lexeme.inDirective && lexeme.text == "{")
                ++openBlocks;
            else if (openBlocks > 0 && !lexeme.inDirective && lexeme.text == "}")
                --openBlocks;
        }
        begin = end;
    }
    return chosen;
}

bool isWhiteSpace(std::string_view text) {
    return text.find_first_not_of(" \t\n") == std::string_view::npos;
}

bool keepsMeaning(const Lexeme &left, const Lexeme &right, std::string_view newSpace) {
    if (right.inDirective || !isWhiteSpace(right.space) || !isWhiteSpace(newSpace))
        return false;
    if (right.startsDirective || left.startsDirective || left.inDirective ||
        left.text.starts_with("//"))
        return right.startsLine() && newSpace.find('\n') != std::string_view::npos;
    if (right.space.empty() == newSpace.empty())
        return true;
    return !right.inMacroCall && (!newSpace.empty() || mayTouch(left.text, right.text));
}

// Moves the later lines of a comment as far as its first has moved.
void moveComment(Lexeme &comment, std::string_view oldSpace) {
    const std::size_t oldBreak = oldSpace.rfind('\n');
    if (!comment.text.starts_with("/*") || !comment.startsLine() || oldBreak == std::string::npos)
        return;
    const std::string_view from = oldSpace.substr(oldBreak);
    const std::string to = comment.space.substr(comment.space.rfind('\n'));
    for (std::size_t at = 0; (at = comment.text.find(from, at)) != std::string::npos;
         at += to.size())
        comment.text.replace(at, from.size(), to);
}

} // namespace

void formatGeneratedCode(std::vector<Lexeme> &lexemes) {
    const std::vector<bool> chosen = chooseLexemes(lexemes);
    std::vector<std::size_t> textOffsets;
    std::vector<clang::tooling::Range> ranges;
    std::size_t end = 0;
    for (std::size_t i = 0; i < lexemes.size(); ++i) {
        textOffsets.push_back(end + lexemes[i].space.size());
        end = textOffsets.back() + lexemes[i].text.size();
        if (!chosen[i])
            continue;
        if (i == 0 || !chosen[i - 1])
            ranges.emplace_back(textOffsets.back(), 0);
        ranges.back() = {ranges.back().getOffset(),
                         static_cast<unsigned>(end - ranges.back().getOffset())};
    }
    for (const auto &proposal : clang::format::reformat(style(), textOf(lexemes), ranges)) {
        const std::size_t proposalEnd = proposal.getOffset() + proposal.getLength();
        const auto i = static_cast<std::size_t>(std::ranges::lower_bound(textOffsets, proposalEnd) -
                                                textOffsets.begin());
        if (i == 0 || i == lexemes.size() || !(chosen[i] || chosen[i - 1]))
            continue;
        Lexeme &lexeme = lexemes[i];
        const std::string newSpace = proposal.getReplacementText().str();
        const bool replacesSpace =
            textOffsets[i] == proposalEnd && proposal.getLength() == lexeme.space.size();
        if (replacesSpace && keepsMeaning(lexemes[i - 1], lexeme, newSpace))
            moveComment(lexeme, std::exchange(lexeme.space, newSpace));
    }
}

} // namespace yieldc
