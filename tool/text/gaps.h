// Writes what lies between the input's tokens: white space, comments and directives.
//
// Lowering drops, repeats and reorders tokens, but each of these must come out once, and in order:
//
//     for (int i = 0; /* in range */ i < next(); i++)
//     ->  for (int i = 0; /* in range */ ; i++) { ...call next...  if (!(i < result)) break;
//
// A *gap* is the text between a unit and the one before it, and has that unit's index.
#pragma once

#include "text/line_buffer.h"
#include "text/varying_macros.h"
#include "text/writer.h"

namespace yieldc {

class GapWriter {
public:
    GapWriter(const Source &source, Writer::Mode mode, const InvocationRecord &invocations,
              LineBuffer &out)
        : source_(source), mode_(mode), invocations_(invocations), out_(out),
          copied_(source.units.size()) {}

    [[nodiscard]] std::string_view gapText(Index gap) const;
    // The unit whose gap was the last to be written in its place.
    [[nodiscard]] const Unit &reached() const {
        return source_.units[nextGap_ == 0 ? 0 : nextGap_ - 1];
    }

    // Says beforehand that this gap lies within a range of tokens that will be copied.
    void expectCopy(Index gap) { copied_[gap] = true; }

    // Whether the last gap is written even if it is blank.
    enum class Spacing : std::uint8_t { Omitted, Written };
    // Writes the gaps below `end` that no copy will write.
    void catchUp(Index end, Spacing last);
    void writeSpacingBefore(Index token);
    // Holds back the gaps after these tokens until the matching goOn.
    void stayWithin(Range tokens) { ends_.push_back(source_.tokens[tokens.end - 1].unit + 1); }
    void goOn() { ends_.pop_back(); }
    // Finishes the gaps between these tokens, and makes them due once more.
    void goBack(Range tokens);
    // Between two tokens of one piece.
    void writeGapInside(Index gap, Writer::Piece::Kind kind);

    // What follows belongs to that unit's line.
    void moveTo(const Unit &unit);
    // Goes on afterwards at that line of the unit.
    void writeDirectives(std::string_view text, const Unit &unit, unsigned line);

    // Where __COUNTER__ was written as its value, the compiler's own has fallen behind.
    void advanceCounter(Index gap);
    void noteCounterUses(const Unit &unit) { counted_ += unit.counterUses; }
    [[nodiscard]] bool hasCountedUpTo(const Unit &unit) const {
        return counted_ == unit.countedBefore;
    }

private:
    [[nodiscard]] Index gapBegin(Index gap) const;
    [[nodiscard]] bool mayHoldDirective(Index gap) const;
    void writeGap(Index gap);
    void writeInputOfGap(Index gap);

    const Source &source_;
    Writer::Mode mode_;
    const InvocationRecord &invocations_;
    LineBuffer &out_;
    std::vector<bool> copied_;
    std::vector<Index> ends_{none}; // the last is the first gap that is held back
    Index nextGap_ = 0;
    Index counted_ = 0; // uses of __COUNTER__ in the output so far
};

} // namespace yieldc
