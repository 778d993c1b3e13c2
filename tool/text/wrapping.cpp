#include "text/wrapping.h"

#include <algorithm>
#include <compare>
#include <cstdint>
#include <optional>
#include <span>

namespace yieldc {
namespace {

constexpr std::size_t indentWidth = 4;
constexpr std::size_t tabWidth = 8;
constexpr std::size_t longestString = 120;
constexpr std::size_t stringPartLength = 100;

std::size_t columnAfter(std::size_t column, std::string_view text) {
    for (const char c : text)
        column = c == '\n' ? 0 : column + (c == '\t' ? tabWidth : 1);
    return column;
}

std::string_view firstLineOf(std::string_view text) {
    return text.substr(0, text.find('\n'));
}

// A space is never a part of an escape sequence, so a literal can be cut after any.
std::vector<std::string> partsOf(std::string_view contents) {
    std::vector<std::string> parts;
    while (contents.size() > longestString) {
        std::size_t space = contents.rfind(' ', stringPartLength);
        if (space == std::string_view::npos)
            space = contents.find(' ');
        if (space == std::string_view::npos)
            break;
        parts.emplace_back(contents.substr(0, space + 1));
        contents.remove_prefix(space + 1);
    }
    parts.emplace_back(contents);
    return parts;
}

// The place before a lexeme, as a place to break its line. The least is the best.
struct BreakPlace {
    enum class Kind : std::uint8_t { BetweenStatements, AtSpace, BetweenTokens, Forbidden };
    enum class Taste : std::uint8_t { StartOfBlock, Good, Plain };

    Kind kind = Kind::Forbidden;
    int depth = 0; // of brackets, counted from the start of the line
    Taste taste = Taste::Plain;

    auto operator<=>(const BreakPlace &) const = default;
};

bool isLabelKeyword(const Lexeme &lexeme) {
    return lexeme.text == "case" || lexeme.text == "default";
}

bool mayBreakBetween(const Lexeme &left, const Lexeme &right) {
    // GCC finds a "fall through" comment only if no directive follows it.
    if (right.keepsLine || (left.isComment() && isLabelKeyword(right)))
        return false;
    if (!right.space.empty())
        return true;
    return !right.inMacroCall && !right.inDirective && right.text != "(" && right.text != ";" &&
           right.text != ",";
}

bool endsStatement(const Lexeme &left, const Lexeme &right) {
    if (right.text == "}" || right.text == "else") // which belong to the statement before them
        return false;
    return left.text == ";" || left.text == "{" || left.text == "}";
}

std::vector<BreakPlace> breakPlacesOf(std::span<const Lexeme> line) {
    using enum BreakPlace::Kind;
    using enum BreakPlace::Taste;
    std::vector<BreakPlace> places(line.size());
    std::string open; // the brackets that this line has opened
    int depth = 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const Lexeme &left = line[i - 1];
        const Lexeme &right = line[i];
        if (left.text == "(" || left.text == "[" || left.text == "{") {
            open += left.text;
            ++depth;
        } else if (left.text == ")" || left.text == "]" || left.text == "}") {
            open.resize(open.empty() ? 0 : open.size() - 1);
            --depth;
        }
        const bool inBlock = open.empty() || open.back() == '{';
        if (!mayBreakBetween(left, right))
            places[i] = {Forbidden, depth, Plain};
        else if (right.space.empty())
            places[i] = {BetweenTokens, depth, left.text == "," ? Good : Plain};
        else if (!inBlock || !endsStatement(left, right))
            places[i] = {AtSpace, depth, left.text == "," || left.text == "=" ? Good : Plain};
        else if (left.text == "{" && i > 1)
            places[i] = {BetweenStatements, depth, StartOfBlock};
        else
            places[i] = {BetweenStatements, depth, isLabelKeyword(right) ? Good : Plain};
    }
    return places;
}

class Wrapper {
public:
    explicit Wrapper(std::size_t width) : width_(width) {}

    // A comment or literal among these lexemes may span lines, but no space after the first does.
    void wrap(std::span<Lexeme> line) {
        line_ = line;
        const std::string &space = line.front().space;
        indent_ = space.substr(space.rfind('\n') + 1);
        const bool isDirective = line.front().startsDirective || line.front().inDirective;
        const std::string_view directive =
            line.front().startsDirective && line.size() > 1 ? line[1].text : std::string_view();
        if (directive == "line")
            isOutOfStep_ = false;
        const bool mayBreak = std::ranges::any_of(line, &Lexeme::isGenerated) &&
                              (!isDirective || directive == "define");
        if (!mayBreak && !isOutOfStep_)
            return;
        places_ = breakPlacesOf(line);
        if (needsLineNumber(0))
            line.front().space.insert(space.size() - indent_.size(), renumbering(line.front()));
        for (std::size_t start = 0; (start = nextBreak(start, mayBreak)) < line.size();)
            breakBefore(start);
    }

private:
    [[nodiscard]] bool needsLineNumber(std::size_t index) const {
        const Lexeme &lexeme = line_[index];
        return isOutOfStep_ && !lexeme.inMacroCall && !lexeme.inDirective &&
               (index == 0 || lexeme.text != ";");
    }

    std::string renumbering(const Lexeme &next) {
        isOutOfStep_ = false;
        return next.line == 0 ? "" : "#line " + std::to_string(next.line) + "\n";
    }

    // Where the output line that begins at `start` should end.
    [[nodiscard]] std::size_t nextBreak(std::size_t start, bool mayBreak) const {
        // Within a statement, a place this early would leave a stub, as in `x =`.
        const std::size_t shortestPart = width_ / 3;
        std::optional<std::size_t> best;
        std::optional<std::size_t> last;
        std::size_t column = 0;
        for (std::size_t i = start; i < line_.size(); ++i) {
            if (i > start && needsLineNumber(i))
                return i;
            if (i > start && places_[i].kind != BreakPlace::Kind::Forbidden) {
                last = i;
                const bool isStub =
                    column < shortestPart && places_[i].kind != BreakPlace::Kind::BetweenStatements;
                if (!isStub && (!best || places_[i] <= places_[*best]))
                    best = i;
            }
            column = columnAfter(column, line_[i].space);
            const std::size_t room = width_ - (line_[i].inDirective ? 2 : 0); // for " \"
            if (mayBreak && last && columnAfter(column, firstLineOf(line_[i].text)) > room)
                return best.value_or(*last);
            column = columnAfter(column, line_[i].text);
            if (line_[i].text.find('\n') != std::string::npos)
                best = last = std::nullopt;
        }
        return line_.size();
    }

    // The columns that the text from `index` takes up to the next place where it can be broken.
    [[nodiscard]] std::size_t unbreakableWidth(std::size_t index) const {
        std::size_t width = firstLineOf(line_[index].text).size();
        for (++index; index < line_.size() && places_[index].kind == BreakPlace::Kind::Forbidden;
             ++index)
            width += line_[index].space.size() + firstLineOf(line_[index].text).size();
        return width;
    }

    [[nodiscard]] std::string indentBefore(std::size_t index) const {
        constexpr int deepest = 8;
        const BreakPlace &place = places_[index];
        const int depth = place.depth - static_cast<int>(line_[index].text == "}");
        const int least = place.kind == BreakPlace::Kind::BetweenStatements ? 0 : 1;
        const std::string indent =
            indent_ + std::string(indentWidth * std::clamp(depth, least, deepest), ' ');
        const std::size_t column = columnAfter(0, indent);
        return column <= width_ / 2 && column + unbreakableWidth(index) <= width_ ? indent : "";
    }

    void breakBefore(std::size_t index) {
        Lexeme &next = line_[index];
        next.space = next.inDirective ? " \\\n" : "\n";
        if (next.inDirective || next.inMacroCall)
            isOutOfStep_ = next.line != 0;
        else
            next.space += renumbering(next);
        next.space += indentBefore(index);
    }

    std::size_t width_;
    bool isOutOfStep_ = false; // a line was broken without a #line
    std::span<Lexeme> line_;
    std::vector<BreakPlace> places_;
    std::string indent_;
};

} // namespace

std::vector<Lexeme> withShortStrings(std::vector<Lexeme> lexemes) {
    std::vector<Lexeme> result;
    result.reserve(lexemes.size());
    for (Lexeme &lexeme : lexemes) {
        const std::string_view text = lexeme.text;
        const bool isLong = lexeme.isGenerated && text.size() > longestString &&
                            text.starts_with('"') && text.ends_with('"');
        // These take one literal, not several. A backslash can continue it, at the cost of a line.
        const bool mustBeOne =
            lexeme.inDirective || (result.size() > 1 && result.end()[-2].text == "_Pragma");
        if (!isLong || lexeme.mayBeQuoted || (mustBeOne && lexeme.line != 0)) {
            result.push_back(std::move(lexeme));
            continue;
        }
        const std::vector<std::string> parts = partsOf(text.substr(1, text.size() - 2));
        lexeme.text = '"' + parts.front();
        for (const std::string &part : std::span(parts).subspan(1)) {
            if (mustBeOne) {
                lexeme.text += "\\\n" + part;
                continue;
            }
            result.emplace_back(lexeme).text += '"';
            lexeme.space = " ";
            lexeme.text = '"' + part;
        }
        result.emplace_back(lexeme).text += '"';
    }
    return result;
}

void wrapLines(std::vector<Lexeme> &lexemes, std::size_t width) {
    Wrapper wrapper(width);
    for (auto begin = lexemes.begin(); begin != lexemes.end();) {
        const auto end = std::find_if(begin + 1, lexemes.end(),
                                      [](const Lexeme &lexeme) { return lexeme.startsLine(); });
        wrapper.wrap({begin, end});
        begin = end;
    }
}

} // namespace yieldc
