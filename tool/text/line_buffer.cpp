#include "text/line_buffer.h"

#include "text/literal.h"

#include <cctype>

namespace yieldc {
namespace {

constexpr unsigned mostBlankLines = 3; // a longer jump is a #line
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

void LineBuffer::append(std::string_view code) {
    if (code.empty())
        return;
    spreader_.interrupt();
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

void LineBuffer::appendStatements(std::string_view code) {
    if (directives_) {
        append(code);
        return;
    }
    separate(code.front());
    spreader_.append(code, text_);
    if (code.ends_with('\n'))
        forgetLine();
}

void LineBuffer::appendInput(Index begin, Index end) {
    spreader_.interrupt();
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
}

void LineBuffer::newline() {
    text_ += '\n';
    if (line_ != 0)
        ++line_;
}

void LineBuffer::freshLine() {
    trimBlanks();
    if (!text_.empty() && text_.back() != '\n')
        newline();
}

bool LineBuffer::isAt(const Unit &unit, unsigned line) const {
    return line_ == line && fileName_ == unit.fileName;
}

void LineBuffer::arrivedAt(const Unit &unit) {
    line_ = unit.line;
    fileName_ = unit.fileName;
    if (!directives_ && text_[text_.find_last_not_of(" \t")] == '\n')
        spreader_.startLine(indentAt(source_->text, unit.beginOffset));
}

void LineBuffer::moveTo(const Unit &unit, unsigned line, Index offset) {
    if (isAt(unit, line))
        return;
    freshLine();
    const bool sameFile = fileName_ == unit.fileName;
    if (sameFile && line_ != 0 && line >= line_ && line - line_ <= mostBlankLines) {
        text_.append(directives_ ? line - line_ : 0, '\n');
    } else if (directives_) {
        text_ += "#line " + std::to_string(line);
        if (!sameFile)
            text_ += " " + stringLiteral(source_->fileNames[unit.fileName]);
        text_ += '\n';
    }
    line_ = line;
    fileName_ = unit.fileName;
    text_ += indentAt(source_->text, offset);
    spreader_.startLine(indentAt(source_->text, offset));
}

std::string LineBuffer::take() {
    freshLine();
    return std::move(text_);
}

} // namespace yieldc
