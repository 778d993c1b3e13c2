#include "text/writer.h"

#include "model/banner.h"
#include "text/formatting.h"
#include "text/line_buffer.h"
#include "text/literal.h"
#include "text/varying_macros.h"
#include "text/wrapping.h"

#include <algorithm>
#include <set>
#include <span>
#include <utility>

namespace yieldc {
namespace {

using Piece = Writer::Piece;

std::string_view sharedWithCxx(std::string_view keyword) {
    if (keyword == "_Bool")
        return "yc_bool";
    if (keyword == "_Alignas")
        return "YC_ALIGNAS";
    if (keyword == "_Alignof")
        return "YC_ALIGNOF";
    return keyword == "restrict" ? "" : keyword;
}

const Substitution *longestAt(const Writer::Substitutions::ByRange &all, Range room) {
    const auto after = all.upper_bound({room.begin, room.end});
    if (after == all.begin() || std::prev(after)->first.first != room.begin)
        return nullptr;
    return &std::prev(after)->second;
}

std::string laidOut(const Draft &draft, Writer::Mode mode) {
    std::vector<Lexeme> lexemes = withShortStrings(lexemesOf(draft));
    if (mode != Writer::Mode::WithLines)
        formatGeneratedCode(lexemes);
    wrapLines(lexemes, widestLine);
    return textOf(lexemes);
}

// A gap is the text between a unit and the one before it, and has that unit's index.
class Renderer {
public:
    Renderer(const Source &source, Writer::Mode mode, const Writer::Substitutions &substitutions,
             InvocationRecord &invocations)
        : source_(source), mode_(mode), substitutions_(substitutions), invocations_(invocations),
          out_(source, mode == Writer::Mode::WithLines), copied_(source.units.size()) {}

    void render(const std::vector<Piece> &pieces) {
        for (const Piece &piece : pieces)
            if (piece.kind == Piece::Kind::Copy || piece.kind == Piece::Kind::Hoist)
                noteCopiedGaps(piece);
        for (std::span rest(pieces); !rest.empty(); rest = rest.subspan(1)) {
            if (rest.front().kind == Piece::Kind::WaitingLine)
                waitingForGap_ = gapAboveGeneratedCode(rest);
            write(rest.front());
        }
    }

    Writer::Result result() {
        return {laidOut(out_.take(), mode_), editedInclude_, clangOnly_, invocations_.warnings()};
    }

private:
    [[nodiscard]] Index gapBegin(Index gap) const {
        if (gap > 0)
            return source_.units[gap - 1].endOffset;
        return source_.text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0;
    }

    [[nodiscard]] std::string_view gapText(Index gap) const {
        const Index begin = gapBegin(gap);
        return std::string_view(source_.text).substr(begin, source_.units[gap].beginOffset - begin);
    }

    [[nodiscard]] bool mayHoldDirective(Index gap) const {
        return gapText(gap).find('#') != std::string_view::npos ||
               !invocations_.checksBefore(gap).empty();
    }

    [[nodiscard]] const Substitution *substitutionAt(Index token, const Piece &piece) const {
        const bool isWholeHoist = token == piece.range.begin && piece.kind == Piece::Kind::Hoist;
        const Index end = piece.range.end - (isWholeHoist ? 1 : 0);
        const Substitution *own =
            piece.outside ? longestAt(substitutions_.outside, {token, end}) : nullptr;
        return own != nullptr ? own : longestAt(substitutions_.everywhere, {token, end});
    }

    void noteCopiedGaps(const Piece &piece) {
        for (Index token = piece.range.begin; token < piece.range.end;) {
            if (token > piece.range.begin && source_.unitOf(token).tokens.begin == token)
                copied_[source_.tokens[token].unit] = true;
            const Substitution *substitution = substitutionAt(token, piece);
            token = substitution != nullptr ? substitution->range.end : token + 1;
        }
    }

    // The gap that starts the line where these pieces first generate something.
    [[nodiscard]] Index gapAboveGeneratedCode(std::span<const Piece> pieces) const {
        Index token = 0;
        for (const Piece &piece : pieces) {
            if (piece.kind == Piece::Kind::Text)
                break;
            if (piece.kind == Piece::Kind::Copy || piece.kind == Piece::Kind::CatchUp)
                token = piece.range.end;
        }
        Index gap = source_.tokens[token].unit;
        while (gap > 0 && gapText(gap).find_first_of("\r\n") == std::string_view::npos)
            --gap;
        return gap;
    }

    void writeWaitingLine() {
        if (waitingLine_.empty())
            return;
        catchUp(waitingForGap_ + 1, Spacing::Omitted);
        out_.freshLine();
        out_.append(std::exchange(waitingLine_, {}));
        moveTo(source_.units[waitingForGap_]);
    }

    void write(const Piece &piece) {
        switch (piece.kind) {
        case Piece::Kind::WaitingLine:
            waitingLine_ = piece.text;
            break;
        case Piece::Kind::Text:
            writeWaitingLine();
            out_.append(piece.text);
            break;
        case Piece::Kind::FreshLine:
            out_.freshLine();
            break;
        case Piece::Kind::BlankLine:
            out_.blankLine();
            break;
        case Piece::Kind::ForgetLine:
            out_.forgetLine();
            break;
        case Piece::Kind::MoveTo:
            moveTo(source_.unitOf(piece.range.begin));
            break;
        case Piece::Kind::CatchUp:
            writeSpacingBefore(piece.range.begin);
            break;
        case Piece::Kind::Copy:
            writeTokens(piece);
            break;
        case Piece::Kind::Hoist:
        case Piece::Kind::Quote:
            writeMovedTokens(piece);
            break;
        }
    }

    void moveTo(const Unit &unit) {
        if (mode_ != Writer::Mode::Header)
            out_.moveTo(unit, unit.line, unit.beginOffset);
    }

    // Whether the last gap is written even if it is blank.
    enum class Spacing : std::uint8_t { Omitted, Written };

    // Writes the gaps below `end` that no copy will write.
    void catchUp(Index end, Spacing last) {
        for (; nextGap_ < end; ++nextGap_) {
            const bool blank = gapText(nextGap_).find_first_not_of(" \t\r\n") == std::string::npos;
            const bool wanted = last == Spacing::Written && nextGap_ + 1 == end;
            if (mayHoldDirective(nextGap_) || (!copied_[nextGap_] && (wanted || !blank)))
                writeGap(nextGap_);
        }
    }

    void writeSpacingBefore(Index token) {
        const Index gap = source_.tokens[token].unit;
        const bool startsUnit = source_.units[gap].tokens.begin == token;
        const bool written = startsUnit && gap >= nextGap_ && !copied_[gap];
        catchUp(gap + 1, startsUnit ? Spacing::Written : Spacing::Omitted);
        if (!written && (startsUnit ? !gapText(gap).empty() : source_.tokens[token].spaceBefore))
            out_.space();
    }

    // Where __COUNTER__ was written as its value, the compiler's own has fallen behind.
    void advanceCounter(Index gap) {
        for (; counted_ < source_.units[gap].countedBefore; ++counted_) {
            out_.freshLine();
            out_.append("#if __COUNTER__\n#endif\n");
            out_.forgetLine();
        }
    }

    void writeGap(Index gap) {
        writeInputOfGap(gap);
        if (const std::string_view checks = invocations_.checksBefore(gap); !checks.empty())
            writeDirectives(checks, source_.units[gap], source_.units[gap].line);
    }

    // Goes on afterwards at that line of the unit.
    void writeDirectives(std::string_view text, const Unit &unit, unsigned line) {
        out_.freshLine();
        out_.append(text);
        out_.forgetLine();
        out_.moveTo(unit, line, unit.beginOffset);
    }

    void writeInputOfGap(Index gap) {
        if (mayHoldDirective(gap) || gap + 1 == source_.units.size())
            advanceCounter(gap);
        const Unit &unit = source_.units[gap];
        Index from = gapBegin(gap);
        if (gap == 0) {
            Unit start;
            out_.moveTo(start, 1, 0);
        } else {
            const Unit &previous = source_.units[gap - 1];
            // A blank first line needs no line number, so the next #line can stand in for it.
            const std::string_view text = gapText(gap);
            if (!out_.isAt(previous, previous.endLine) &&
                text.find_first_not_of(" \t\r\n") == std::string_view::npos) {
                if (text.find_first_of("\r\n") == std::string_view::npos)
                    out_.space();
                else if (gap + 1 < source_.units.size())
                    moveTo(unit);
                return;
            }
            // Generated code has ended the line already, and left any blank line that it wants.
            const std::string_view blank = text.substr(0, text.find_first_not_of(" \t\n"));
            const std::string_view skipped =
                blank.substr(0, out_.isAtLineStart() ? blank.rfind('\n') + 1 : 0);
            from += skipped.size();
            out_.moveTo(previous, previous.endLine + std::ranges::count(skipped, '\n'),
                        skipped.empty() ? previous.endOffset : from);
            if (!skipped.empty())
                out_.freshLine(); // the gap has its own indentation
        }
        const auto guards =
            std::ranges::lower_bound(source_.guards, from, {}, &ConditionalGuard::offset);
        bool guarded = false;
        for (auto guard = guards; guard != source_.guards.end() && guard->offset < unit.beginOffset;
             ++guard) {
            out_.appendInput(from, guard->offset);
            out_.append(guard->addsElse ? "#else\n" : "");
            out_.append(errorAbout(guard->macros));
            from = guard->offset;
            guarded = true;
        }
        out_.appendInput(from, unit.beginOffset);
        guarded ? out_.forgetLine() : out_.arrivedAt(unit);
    }

    void writeGapInside(Index gap, Piece::Kind kind) {
        const bool inPlace = kind == Piece::Kind::Copy && gap >= nextGap_;
        if (inPlace) {
            catchUp(gap, Spacing::Omitted);
            nextGap_ = gap + 1;
        }
        const bool keepsText = kind != Piece::Kind::Quote && mode_ != Writer::Mode::Header;
        if (inPlace || (keepsText && !mayHoldDirective(gap)))
            writeGap(gap);
        else if (!gapText(gap).empty())
            out_.space();
    }

    void writeTokens(const Piece &piece) {
        if (piece.kind == Piece::Kind::Copy)
            catchUp(source_.tokens[piece.range.begin].unit + 1, Spacing::Omitted);
        for (Index token = piece.range.begin; token < piece.range.end;) {
            const Unit &unit = source_.unitOf(token);
            const bool startsUnit = unit.tokens.begin == token;
            if (token > piece.range.begin) {
                if (startsUnit)
                    writeGapInside(source_.tokens[token].unit, piece.kind);
                else if (source_.tokens[token].spaceBefore)
                    out_.space();
            }
            if (startsUnit && unit.counterUses > 0 && piece.kind == Piece::Kind::Copy)
                advanceCounter(source_.tokens[token].unit);
            if (piece.kind == Piece::Kind::Copy && source_.tokens[token].unit >= waitingForGap_)
                writeWaitingLine();
            if (piece.kind != Piece::Kind::Quote)
                moveTo(unit);
            if (startsUnit && unit.kind != Unit::Kind::Token && writeAsWritten(unit, piece)) {
                token = undefineNames(unit, piece);
                continue;
            }
            invocations_.noteRewritten(source_.tokens[token].unit);
            if (unit.kind == Unit::Kind::Include && piece.kind == Piece::Kind::Copy)
                editedInclude_ = token;
            const Substitution *substitution = substitutionAt(token, piece);
            substitution != nullptr ? out_.append(substitution->text) : writeToken(token);
            token = substitution != nullptr ? substitution->range.end : token + 1;
        }
    }

    void writeMovedTokens(const Piece &piece) {
        const std::size_t begin = out_.size();
        writeTokens(piece);
        out_.noteGenerated(begin);
    }

    void writeToken(Index index) {
        const Token &token = source_.tokens[index];
        const bool isClangs =
            token.text.starts_with("__c11_atomic_") || token.text.starts_with("__tg_");
        if (isClangs && !clangOnly_ && source_.unitOf(index).kind == Unit::Kind::Macro)
            clangOnly_ = index;
        if (mode_ == Writer::Mode::Header) {
            out_.append(sharedWithCxx(token.text));
        } else if (token.namesMacro || (token.namesMacroElsewhere && !token.text.empty() &&
                                        !hasSameMacros(source_.unitOf(index)))) {
            const std::string name = stringLiteral(token.text);
            out_.append("\n#pragma push_macro(" + name + ")\n#undef " + token.text + "\n" +
                        token.text + "\n#pragma pop_macro(" + name + ")\n");
        } else if (source_.unitOf(index).kind == Unit::Kind::Token) {
            out_.appendOwnToken(token.text);
        } else {
            out_.append(token.text);
        }
    }

    [[nodiscard]] bool hasSameMacros(const Unit &unit) const {
        return unit.macroEpoch == source_.units[nextGap_ == 0 ? 0 : nextGap_ - 1].macroEpoch;
    }

    // Whether an invocation still means the same at the place where output now stands.
    [[nodiscard]] bool keepsMeaning(const Unit &unit, Piece::Kind kind) const {
        if (mode_ == Writer::Mode::Header)
            return false;
        if (unit.kind == Unit::Kind::Include)
            return kind == Piece::Kind::Copy;
        const bool countsAlike =
            unit.counterUses == 0 || (kind == Piece::Kind::Copy && counted_ == unit.countedBefore);
        return hasSameMacros(unit) && countsAlike && !(unit.usesLine && kind == Piece::Kind::Quote);
    }

    // Where tokens end in the file, if they are written together on one line of a macro's argument.
    [[nodiscard]] Index endInArgument(Range range) const {
        Index end = source_.tokens[range.begin].argumentOffset;
        for (Index index = range.begin; index < range.end; ++index) {
            const Token &token = source_.tokens[index];
            if (token.argumentOffset == none || token.text.empty() ||
                token.argumentOffset != source_.text.find_first_not_of(" \t", end) ||
                source_.text.compare(token.argumentOffset, token.text.size(), token.text) != 0)
                return none;
            end = token.argumentOffset + token.text.size();
        }
        return end;
    }

    struct ArgumentEdit {
        Index end = 0;
        std::string_view text;
        bool isValue = false;

        bool operator==(const ArgumentEdit &) const = default;
    };
    using ArgumentEdits = std::map<Index, ArgumentEdit>; // by offset

    // The substitutions in a macro invocation as edits of its arguments, if they can all be that.
    [[nodiscard]] std::optional<ArgumentEdits> argumentEdits(const Unit &unit,
                                                             const Piece &piece) const {
        ArgumentEdits edits;
        std::set<Index> unedited; // offsets
        for (Index token = unit.tokens.begin; token < unit.tokens.end;) {
            const Index offset = source_.tokens[token].argumentOffset;
            const Substitution *substitution = substitutionAt(token, piece);
            if (substitution == nullptr) {
                unedited.insert(offset);
                ++token;
                continue;
            }
            const ArgumentEdit edit{endInArgument(substitution->range), substitution->text,
                                    substitutions_.values.contains(substitution)};
            if (unit.quotesArguments || edit.end == none ||
                edits.try_emplace(offset, edit).first->second != edit)
                return std::nullopt;
            token = substitution->range.end;
        }
        Index previousEnd = 0;
        for (const auto &[offset, edit] : edits) {
            const auto clash = unedited.lower_bound(offset);
            if (offset < std::exchange(previousEnd, edit.end) ||
                (!edit.isValue && clash != unedited.end() && *clash < edit.end))
                return std::nullopt;
        }
        return edits;
    }

    [[nodiscard]] const std::string *newNameOf(Index declaration) const {
        const auto found = substitutions_.newNames.find(declaration);
        return found != substitutions_.newNames.end() ? &found->second : nullptr;
    }

    // Ends a renaming by macros, after the statement's semicolon. Gives the next token to write.
    Index undefineNames(const Unit &unit, const Piece &piece) {
        Index next = unit.tokens.end;
        if (undefinitions_.empty())
            return next;
        if (next < piece.range.end && source_.unitOf(next).beginOffset == unit.endOffset &&
            source_.text[unit.endOffset] == ';' && substitutionAt(next, piece) == nullptr)
            writeToken(next++);
        writeDirectives(std::exchange(undefinitions_, ""), unit, unit.endLine);
        return next;
    }

    bool writeAsWritten(const Unit &unit, const Piece &piece) {
        if (unit.tokens.end > piece.range.end || !keepsMeaning(unit, piece.kind))
            return false;
        const Index index = source_.tokens[unit.tokens.begin].unit;
        auto edits = argumentEdits(unit, piece);
        const Renaming renaming =
            renamingOf(source_, index,
                       {.at = [&](Index token) { return substitutionAt(token, piece); },
                        .newName = [&](Index declaration) { return newNameOf(declaration); },
                        .fitArguments = edits.has_value()});
        if (renaming.way == Renaming::Way::ByMacros) {
            edits.emplace();
            writeDirectives(renaming.before, unit, unit.line);
        }
        if (!edits)
            return false;
        for (const Renaming::Edit &edit : renaming.edits)
            edits->try_emplace(edit.offset, ArgumentEdit{edit.end, edit.text});
        invocations_.noteKept(index);
        if (renaming.way == Renaming::Way::Impossible ||
            (piece.outside && substitutions_.headerExpandsFrames))
            invocations_.noteRewritten(index);
        if (unit.kind == Unit::Kind::Include)
            out_.freshLine();
        else
            out_.separate(source_.text[unit.beginOffset]);
        const std::size_t begin = out_.size();
        Index from = unit.beginOffset;
        for (const auto &[offset, edit] : *edits) {
            out_.appendInput(from, offset);
            out_.append(edit.text);
            from = edit.end;
        }
        out_.appendInput(from, unit.endOffset);
        out_.noteMacroCall(begin, unit);
        undefinitions_ = renaming.after;
        counted_ += unit.counterUses;
        return true;
    }

    const Source &source_;
    Writer::Mode mode_;
    const Writer::Substitutions &substitutions_;
    InvocationRecord &invocations_;
    LineBuffer out_;
    std::vector<bool> copied_;
    Index nextGap_ = 0;
    Index counted_ = 0;
    std::string waitingLine_;
    Index waitingForGap_ = 0;
    std::string undefinitions_; // that are still to be written
    std::optional<Index> editedInclude_;
    std::optional<Index> clangOnly_;
};

} // namespace

void Writer::substitute(const Substitution &substitution) {
    substitutions_.everywhere[{substitution.range.begin, substitution.range.end}] = substitution;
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
        pieces_.back().range.end == range.begin)
        pieces_.back().range.end = range.end;
    else
        pieces_.push_back({Piece::Kind::Copy, range, {}});
}

void Writer::hoist(Range range) {
    pieces_.push_back({Piece::Kind::Hoist, range, {}, true});
}

void Writer::quote(Range range) {
    if (!range.empty())
        pieces_.push_back({Piece::Kind::Quote, range, {}, outside_});
}

Writer::Result Writer::finish() const {
    // The checks come before the invocations whose fate decides them, so that takes a rehearsal.
    InvocationRecord invocations(*source_);
    if (mode_ != Mode::Header && !source_->macroNotes.checks.empty()) {
        Renderer(*source_, mode_, substitutions_, invocations).render(pieces_);
        invocations.chooseChecks();
    }
    Renderer renderer(*source_, mode_, substitutions_, invocations);
    renderer.render(pieces_);
    return renderer.result();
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
