#include "text/gaps.h"

#include "model/banner.h"

#include <algorithm>

namespace yieldc {

Index GapWriter::gapBegin(Index gap) const {
    if (gap > 0)
        return source_.units[gap - 1].endOffset;
    return source_.text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0;
}

std::string_view GapWriter::gapText(Index gap) const {
    const Index begin = gapBegin(gap);
    return std::string_view(source_.text).substr(begin, source_.units[gap].beginOffset - begin);
}

bool GapWriter::mayHoldDirective(Index gap) const {
    return gapText(gap).find('#') != std::string_view::npos ||
           !invocations_.checksBefore(gap).empty();
}

void GapWriter::moveTo(const Unit &unit) {
    if (mode_ != Writer::Mode::Header)
        out_.moveTo(unit, unit.line, unit.beginOffset);
}

void GapWriter::catchUp(Index end, Spacing last) {
    for (; nextGap_ < std::min(end, ends_.back()); ++nextGap_) {
        const bool blank = gapText(nextGap_).find_first_not_of(" \t\r\n") == std::string::npos;
        const bool wanted = last == Spacing::Written && nextGap_ + 1 == end;
        if (mayHoldDirective(nextGap_) || (!copied_[nextGap_] && (wanted || !blank)))
            writeGap(nextGap_);
    }
}

void GapWriter::writeSpacingBefore(Index token) {
    const Index gap = source_.tokens[token].unit;
    const bool startsUnit = source_.units[gap].tokens.begin == token;
    const bool written = startsUnit && gap >= nextGap_ && !copied_[gap];
    catchUp(gap + 1, startsUnit ? Spacing::Written : Spacing::Omitted);
    if (!written && (startsUnit ? !gapText(gap).empty() : source_.tokens[token].spaceBefore))
        out_.space();
}

void GapWriter::goBack(Range tokens) {
    catchUp(source_.tokens[tokens.end - 1].unit + 1, Spacing::Omitted);
    nextGap_ = source_.tokens[tokens.begin].unit + 1;
}

void GapWriter::advanceCounter(Index gap) {
    for (; counted_ < source_.units[gap].countedBefore; ++counted_) {
        out_.freshLine();
        out_.append("#if __COUNTER__\n#endif\n");
        out_.forgetLine();
    }
}

void GapWriter::writeGap(Index gap) {
    writeInputOfGap(gap);
    if (const std::string_view checks = invocations_.checksBefore(gap); !checks.empty())
        writeDirectives(checks, source_.units[gap], source_.units[gap].line);
}

void GapWriter::writeDirectives(std::string_view text, const Unit &unit, unsigned line) {
    out_.freshLine();
    out_.append(text);
    out_.forgetLine();
    out_.moveTo(unit, line, unit.beginOffset);
}

void GapWriter::writeInputOfGap(Index gap) {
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

void GapWriter::writeGapInside(Index gap, Writer::Piece::Kind kind) {
    const bool inPlace = kind == Writer::Piece::Kind::Copy && gap >= nextGap_;
    if (inPlace) {
        catchUp(gap, Spacing::Omitted);
        nextGap_ = gap + 1;
    }
    const bool keepsText = kind != Writer::Piece::Kind::Quote && mode_ != Writer::Mode::Header;
    if (inPlace || (keepsText && !mayHoldDirective(gap)))
        writeGap(gap);
    else if (!gapText(gap).empty())
        out_.space();
}

} // namespace yieldc
