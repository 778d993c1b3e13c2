#include "text/line_buffer.h"

#include "text/literal.h"

#include <algorithm>
#include <cctype>

namespace yieldc {
namespace {

constexpr unsigned mostBlankLines = 1; // a longer jump is a #line
constexpr Index longestIndentSearch = 400;

bool isWordCharacter(char c) {
    const auto byte = static_cast<unsigned char>(c);
    return std::isalnum(byte) != 0 || c == '_' || c == '$' || byte > '~';
}

bool isBlank(char c) {
    return c == ' ' || c == '\t';
}

std::string_view indentAt(std::string_view text, Index offset) {
    const Index from = offset > longestIndentSearch ? offset - longestIndentSearch : 0;
    const std::string_view before = text.substr(from, offset - from);
    const std::size_t lineEnd = before.find_last_of("\r\n");
    if (lineEnd == std::string_view::npos)
        return {};
    const std::string_view line = before.substr(lineEnd + 1);
    return line.substr(0, line.find_first_not_of(" \t"));
}

} // namespace

bool LineBuffer::wouldJoin(char next) const {
    if (text_.empty())
        return false;
    const char last = text_.back();
    if (isWordCharacter(last) || last == '.') {
        std::size_t start = text_.size();
        while (start > 0 && (isWordCharacter(text_[start - 1]) || text_[start - 1] == '.'))
            --start;
        const bool inNumber = text_[start] == '.' || (text_[start] >= '0' && text_[start] <= '9');
        if (inNumber && (next == '.' || next == '+' || next == '-' || isWordCharacter(next)))
            return true;
        return last != '.' && (isWordCharacter(next) || next == '"' || next == '\'');
    }
    constexpr std::string_view operators = "+-*/%&|^<>=!:#?";
    return operators.find(last) != std::string_view::npos &&
           operators.find(next) != std::string_view::npos && !(last == '*' && next == '*') &&
           !(last == '!' && next == '!');
}

void LineBuffer::appendOwnToken(std::string_view code) {
    if (code.empty())
        return;
    if (code.front() == ' ' && (text_.empty() || isBlank(text_.back())) && !code.starts_with("  "))
        code.remove_prefix(1);
    else
        separate(code.front());
    for (const char c : code) {
        if (c == '\n')
            newline();
        else
            text_ += c;
    }
}

void LineBuffer::append(std::string_view code) {
    const std::size_t begin = text_.size();
    appendOwnToken(code);
    noteGenerated(begin);
}

void LineBuffer::noteGenerated(std::size_t begin) {
    std::vector<Draft::Span> &spans = draft_.generated;
    while (!spans.empty() && spans.back().end >= begin) {
        begin = std::min(begin, spans.back().begin);
        spans.pop_back();
    }
    if (begin < text_.size())
        spans.push_back({begin, text_.size()});
}

void LineBuffer::noteMacroCall(std::size_t begin, const Unit &unit) {
    draft_.macroCalls.push_back({{begin, text_.size()}, unit.usesLine});
}

void LineBuffer::appendInput(Index begin, Index end) {
    const std::string &input = source_->text;
    for (Index i = begin; i < end; ++i) {
        if (input[i] == '\r' && input[i + 1] == '\n')
            continue;
        if (input[i] == '\r' || input[i] == '\n')
            newline();
        else
            text_ += input[i];
    }
}

void LineBuffer::separate(char next) {
    if (wouldJoin(next))
        text_ += ' ';
}

void LineBuffer::space() {
    if (!text_.empty() && !isBlank(text_.back()) && text_.back() != '\n')
        text_ += ' ';
}

void LineBuffer::trimBlanks() {
    while (!text_.empty() && isBlank(text_.back()))
        text_.pop_back();
    if (!draft_.generated.empty())
        draft_.generated.back().end = std::min(draft_.generated.back().end, text_.size());
}

void LineBuffer::newline() {
    text_ += '\n';
    draft_.lineNumbers.push_back(directives_ ? line_ : 0);
    if (line_ != 0)
        ++line_;
}

void LineBuffer::freshLine() {
    trimBlanks();
    if (!text_.empty() && text_.back() != '\n')
        newline();
}

void LineBuffer::blankLine() {
    freshLine();
    if (!text_.empty() && !text_.ends_with("\n\n"))
        newline();
}

bool LineBuffer::isAt(const Unit &unit, unsigned line) const {
    return line_ == line && fileName_ == unit.fileName;
}

void LineBuffer::arrivedAt(const Unit &unit) {
    line_ = unit.line;
    fileName_ = unit.fileName;
}

void LineBuffer::moveTo(const Unit &unit, unsigned line, Index offset) {
    if (isAt(unit, line))
        return;
    freshLine();
    const bool sameFile = fileName_ == unit.fileName;
    if (sameFile && line_ != 0 && line >= line_ && line - line_ <= mostBlankLines) {
        while (directives_ && line_ < line)
            newline();
    } else if (directives_) {
        text_ += "#line " + std::to_string(line);
        if (!sameFile)
            text_ += " " + stringLiteral(source_->fileNames[unit.fileName]);
        newline();
    }
    line_ = line;
    fileName_ = unit.fileName;
    text_ += indentAt(source_->text, offset);
}

Draft LineBuffer::take() {
    freshLine();
    draft_.text = std::move(text_);
    return std::move(draft_);
}

} // namespace yieldc
