// Output that is not yet text: generated words, ranges of the input, and places that depend on how
// the states are numbered.
#pragma once

#include "model/source.h"

#include <memory>

namespace yieldc::cxx {

class Code {
public:
    enum class Kind : std::uint8_t {
        Text,
        Tokens,
        Group,
        Quoted,    // a group that repeats tokens, without their comments and lines
        Probe,     // a group that is written only to measure frames
        Gap,       // the spacing, comments and directives before token `id`
        Line,      // what follows belongs to the line of token `id`
        State,     // the number of resume point `id`
        Resume,    // its label
        Turn,      // no text: the arm whose call ends with token `id` is stepped here
        Entry,     // the label of stop `id`
        Dispatch,  // the jumps from that stop
        EndOfStop, // where the declarations of that stop go out of scope
        OpenBlock, // a generated `{`
        StateType, // of function `id`, and after a comma its finished state
    };
    struct Piece {
        Kind kind = Kind::Text;
        Index id = none;
        Range range;
        std::string text;
        std::shared_ptr<const Code> group;
    };

    Code() = default;
    Code(const char *text) : Code(std::string(text)) {}
    Code(std::string text) {
        if (!text.empty())
            pieces_.push_back({Kind::Text, none, {}, std::move(text), nullptr});
    }
    explicit Code(Range tokens) {
        if (!tokens.empty())
            pieces_.push_back({Kind::Tokens, none, tokens, {}, nullptr});
    }
    Code(Kind kind, Index id) : pieces_{{kind, id, {}, {}, nullptr}} {}
    Code(Kind kind, Code group)
        : pieces_{{kind, none, {}, {}, std::make_shared<const Code>(std::move(group))}} {}

    // Stands for code that is filled in before the file is written.
    static Code later(std::shared_ptr<const Code> group) {
        Code code;
        code.pieces_.push_back({Kind::Group, none, {}, {}, std::move(group)});
        return code;
    }

    // Long code is shared instead of copied, so that nesting costs no more than its length.
    Code &operator+=(Code more) {
        constexpr std::size_t longestCopied = 8;
        if (more.pieces_.size() > longestCopied)
            more = Code(Kind::Group, std::move(more));
        for (Piece &piece : more.pieces_)
            pieces_.push_back(std::move(piece));
        return *this;
    }
    friend Code operator+(Code left, Code right) { return std::move(left += std::move(right)); }

    [[nodiscard]] bool empty() const { return pieces_.empty(); }
    [[nodiscard]] const std::vector<Piece> &pieces() const { return pieces_; }

private:
    std::vector<Piece> pieces_;
};

inline Code repeated(Code code) {
    return {Code::Kind::Quoted, std::move(code)};
}

inline Code openBlock() {
    return {Code::Kind::OpenBlock, none};
}

inline Code withCommas(const std::vector<Code> &items) {
    Code list;
    for (const Code &item : items)
        list += &item == items.data() ? item : Code(", ") + item;
    return list;
}

} // namespace yieldc::cxx
