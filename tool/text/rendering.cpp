#include "text/rendering.h"

#include "text/gaps.h"
#include "text/literal.h"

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

class Renderer {
public:
    Renderer(const Source &source, Writer::Mode mode, const Writer::Substitutions &substitutions,
             InvocationRecord &invocations)
        : source_(source), mode_(mode), substitutions_(substitutions), invocations_(invocations),
          out_(source, mode == Writer::Mode::WithLines), gaps_(source, mode, invocations, out_) {}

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

    Rendered result() { return {out_.take(), editedInclude_, clangOnly_}; }

private:
    [[nodiscard]] const Substitution *substitutionAt(Index token, const Piece &piece) const {
        if (piece.isOriginal)
            return longestAt(substitutions_.inOriginals, {token, piece.range.end});
        const bool isWholeHoist = token == piece.range.begin && piece.kind == Piece::Kind::Hoist;
        const Index end = piece.range.end - (isWholeHoist ? 1 : 0);
        const Substitution *own =
            piece.outside ? longestAt(substitutions_.outside, {token, end}) : nullptr;
        return own != nullptr ? own : longestAt(substitutions_.everywhere, {token, end});
    }

    void noteCopiedGaps(const Piece &piece) {
        for (Index token = piece.range.begin; token < piece.range.end;) {
            if (token > piece.range.begin && source_.unitOf(token).tokens.begin == token)
                gaps_.expectCopy(source_.tokens[token].unit);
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
        while (gap > 0 && gaps_.gapText(gap).find_first_of("\r\n") == std::string_view::npos)
            --gap;
        return gap;
    }

    void writeWaitingLine() {
        if (waitingLine_.empty())
            return;
        gaps_.catchUp(waitingForGap_ + 1, GapWriter::Spacing::Omitted);
        out_.freshLine();
        out_.append(std::exchange(waitingLine_, {}));
        gaps_.moveTo(source_.units[waitingForGap_]);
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
            gaps_.moveTo(source_.unitOf(piece.range.begin));
            break;
        case Piece::Kind::CatchUp:
            gaps_.writeSpacingBefore(piece.range.begin);
            break;
        case Piece::Kind::BeginCopies:
            gaps_.stayWithin(piece.range);
            break;
        case Piece::Kind::EndCopies:
            gaps_.goOn();
            break;
        case Piece::Kind::GoBack:
            gaps_.goBack(piece.range);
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

    void writeTokens(const Piece &piece) {
        if (piece.kind == Piece::Kind::Copy)
            gaps_.catchUp(source_.tokens[piece.range.begin].unit + 1, GapWriter::Spacing::Omitted);
        for (Index token = piece.range.begin; token < piece.range.end;) {
            const Unit &unit = source_.unitOf(token);
            const bool startsUnit = unit.tokens.begin == token;
            if (token > piece.range.begin) {
                if (startsUnit)
                    gaps_.writeGapInside(source_.tokens[token].unit, piece.kind);
                else if (source_.tokens[token].spaceBefore)
                    out_.space();
            }
            if (startsUnit && unit.counterUses > 0 && piece.kind == Piece::Kind::Copy)
                gaps_.advanceCounter(source_.tokens[token].unit);
            if (piece.kind == Piece::Kind::Copy && source_.tokens[token].unit >= waitingForGap_)
                writeWaitingLine();
            if (piece.kind != Piece::Kind::Quote)
                gaps_.moveTo(unit);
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
        return unit.macroEpoch == gaps_.reached().macroEpoch;
    }

    // As in `timer_##__LINE__`. Generated code may name that, so it must not follow the output's
    // line.
    [[nodiscard]] bool makesNameOfLine(const Unit &unit) const {
        if (!unit.usesLine || !unit.quotesArguments)
            return false;
        for (Index token = unit.tokens.begin; token < unit.tokens.end; ++token) {
            const std::string &text = source_.tokens[token].text;
            const auto holds = [&text](unsigned line) {
                const std::size_t at = text.find(std::to_string(line));
                return at != std::string::npos && at > 0;
            };
            if (!text.ends_with('"') && (holds(unit.line) || holds(unit.endLine)))
                return true;
        }
        return false;
    }

    // Whether an invocation still means the same at the place where output now stands.
    [[nodiscard]] bool keepsMeaning(const Unit &unit, Piece::Kind kind) const {
        if (mode_ == Writer::Mode::Header ||
            (mode_ == Writer::Mode::WithoutLines && makesNameOfLine(unit)))
            return false;
        if (unit.kind == Unit::Kind::Include)
            return kind == Piece::Kind::Copy;
        const bool countsAlike =
            unit.counterUses == 0 || (kind == Piece::Kind::Copy && gaps_.hasCountedUpTo(unit));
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
            if (edit.end == none || edits.try_emplace(offset, edit).first->second != edit)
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

    [[nodiscard]] const std::string *newNameOf(Index declaration, const Piece &piece) const {
        const auto &names =
            piece.isOriginal ? substitutions_.newNamesInOriginals : substitutions_.newNames;
        const auto found = names.find(declaration);
        return found != names.end() ? &found->second : nullptr;
    }

    // Ends a renaming by macros, after the statement's semicolon. Gives the next token to write.
    Index undefineNames(const Unit &unit, const Piece &piece) {
        Index next = unit.tokens.end;
        if (undefinitions_.empty())
            return next;
        if (next < piece.range.end && source_.unitOf(next).beginOffset == unit.endOffset &&
            source_.text[unit.endOffset] == ';' && substitutionAt(next, piece) == nullptr)
            writeToken(next++);
        gaps_.writeDirectives(std::exchange(undefinitions_, ""), unit, unit.endLine);
        return next;
    }

    bool writeAsWritten(const Unit &unit, const Piece &piece) {
        if (unit.tokens.end > piece.range.end || !keepsMeaning(unit, piece.kind))
            return false;
        const Index index = source_.tokens[unit.tokens.begin].unit;
        auto edits = argumentEdits(unit, piece);
        const bool wouldBeQuoted = unit.quotesArguments && edits && !edits->empty();
        const auto isValue = [](const auto &edit) { return edit.second.isValue; };
        const Renaming renaming =
            renamingOf(source_, index,
                       {.at = [&](Index token) { return substitutionAt(token, piece); },
                        .newName = [&](Index declaration) { return newNameOf(declaration, piece); },
                        .fitArguments = edits.has_value(),
                        .wouldBeQuoted = wouldBeQuoted,
                        .holdValue = edits && std::ranges::any_of(*edits, isValue)});
        if (renaming.way == Renaming::Way::ByMacros) {
            edits.emplace();
            gaps_.writeDirectives(renaming.before, unit, unit.line);
        } else if (!edits || (wouldBeQuoted && renaming.way != Renaming::Way::ByEdits)) {
            return false;
        }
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
        gaps_.noteCounterUses(unit);
        return true;
    }

    const Source &source_;
    Writer::Mode mode_;
    const Writer::Substitutions &substitutions_;
    InvocationRecord &invocations_;
    LineBuffer out_;
    GapWriter gaps_;
    std::string waitingLine_;
    Index waitingForGap_ = 0;
    std::string undefinitions_; // that are still to be written
    std::optional<Index> editedInclude_;
    std::optional<Index> clangOnly_;
};

} // namespace

const Substitution *longestAt(const Writer::Substitutions::ByRange &all, Range room) {
    const auto after = all.upper_bound({room.begin, room.end});
    if (after == all.begin() || std::prev(after)->first.first != room.begin)
        return nullptr;
    return &std::prev(after)->second;
}

Rendered render(const Source &source, Writer::Mode mode, const std::vector<Writer::Piece> &pieces,
                const Writer::Substitutions &substitutions, InvocationRecord &invocations) {
    Renderer renderer(source, mode, substitutions, invocations);
    renderer.render(pieces);
    return renderer.result();
}

} // namespace yieldc
