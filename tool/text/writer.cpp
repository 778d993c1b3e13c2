#include "text/writer.h"

#include "model/banner.h"
#include "text/formatting.h"
#include "text/literal.h"
#include "text/rendering.h"
#include "text/wrapping.h"

namespace yieldc {
namespace {

std::string laidOut(const Draft &draft, Writer::Mode mode) {
    std::vector<Lexeme> lexemes = withShortStrings(lexemesOf(draft));
    if (mode != Writer::Mode::WithLines)
        formatGeneratedCode(lexemes);
    wrapLines(lexemes, widestLine);
    return textOf(lexemes);
}

} // namespace

void Writer::substitute(const Substitution &substitution) {
    substitutions_.everywhere[{substitution.range.begin, substitution.range.end}] = substitution;
    if (shared_)
        substitutions_.inOriginals[{substitution.range.begin, substitution.range.end}] =
            substitution;
}

void Writer::renameInMacros(Index declaration, const std::string &name) {
    substitutions_.newNames[declaration] = name;
    if (shared_)
        substitutions_.newNamesInOriginals[declaration] = name;
}

void Writer::substituteValue(const Substitution &substitution) {
    substitute(substitution);
    substitutions_.values.insert(longestAt(substitutions_.everywhere, substitution.range));
}

void Writer::substituteOutside(const Substitution &substitution) {
    substitutions_.outside[{substitution.range.begin, substitution.range.end}] = substitution;
}

void Writer::text(std::string_view text) {
    if (!text.empty())
        pieces_.push_back({Piece::Kind::Text, {}, std::string(text)});
}

void Writer::freshLine() {
    pieces_.push_back({Piece::Kind::FreshLine, {}, {}});
}

void Writer::blankLine() {
    pieces_.push_back({Piece::Kind::BlankLine, {}, {}});
}

void Writer::line(std::string_view text) {
    freshLine();
    pieces_.push_back({Piece::Kind::Text, {}, std::string(text) + "\n"});
}

void Writer::lineBeforeGeneratedCode(std::string_view text) {
    pieces_.push_back({Piece::Kind::WaitingLine, {}, std::string(text) + "\n"});
}

void Writer::startLineAt(Index token) {
    freshLine();
    moveTo(token);
    freshLine(); // takes the input's indentation away again
}

void Writer::lineAt(Index token, std::string_view text) {
    startLineAt(token);
    this->text(std::string(text) + "\n");
}

void Writer::moveTo(Index token) {
    pieces_.push_back({Piece::Kind::MoveTo, {token, token}, {}});
}

void Writer::forgetLine() {
    pieces_.push_back({Piece::Kind::ForgetLine, {}, {}});
}

void Writer::catchUp(Index token) {
    pieces_.push_back({Piece::Kind::CatchUp, {token, token}, {}});
}

void Writer::copy(Range range) {
    if (range.empty())
        return;
    if (!pieces_.empty() && pieces_.back().kind == Piece::Kind::Copy &&
        !pieces_.back().isOriginal && pieces_.back().range.end == range.begin)
        pieces_.back().range.end = range.end;
    else
        pieces_.push_back({Piece::Kind::Copy, range, {}});
}

void Writer::copyOriginal(Range range) {
    pieces_.push_back({.kind = Piece::Kind::Copy, .range = range, .text = {}, .isOriginal = true});
}

void Writer::hoist(Range range) {
    pieces_.push_back({Piece::Kind::Hoist, range, {}, true});
}

void Writer::quote(Range range) {
    if (!range.empty())
        pieces_.push_back({Piece::Kind::Quote, range, {}, outside_});
}

void Writer::beginCopies(Range range, const std::set<std::string> &macros) {
    catchUp(range.begin);
    pieces_.push_back({Piece::Kind::BeginCopies, range, {}});
    for (const std::string &macro : macros)
        line("#pragma push_macro(" + stringLiteral(macro) + ")");
}

void Writer::repeat(Range range, const std::set<std::string> &macros) {
    pieces_.push_back({Piece::Kind::GoBack, range, {}});
    for (const std::string &macro : macros)
        line("#pragma pop_macro(" + stringLiteral(macro) + ")");
}

void Writer::endCopies() {
    pieces_.push_back({Piece::Kind::EndCopies, {}, {}});
}

Writer::Result Writer::finish() const {
    // The checks come before the invocations whose fate decides them, so that takes a rehearsal.
    InvocationRecord invocations(*source_);
    if (mode_ != Mode::Header && !source_->macroNotes.checks.empty()) {
        render(*source_, mode_, pieces_, substitutions_, invocations);
        invocations.chooseChecks();
    }
    const Rendered rendered = render(*source_, mode_, pieces_, substitutions_, invocations);
    return {laidOut(rendered.draft, mode_), rendered.editedInclude, rendered.clangOnly,
            invocations.warnings()};
}

std::string formatted(std::string generatedCode) {
    Draft draft;
    draft.generated.push_back({0, generatedCode.size()});
    draft.text = std::move(generatedCode);
    return laidOut(draft, Writer::Mode::Header);
}

std::string markedCopy(const Source &source, std::string_view heading) {
    const std::size_t start = source.text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0;
    return std::string(source.text)
        .insert(start, std::string(heading) + "\n#line 1 " +
                           stringLiteral(source.fileNames.front()) + "\n");
}

} // namespace yieldc
