// Emitters put a space before the braces of a block, and none before those of an initialiser's end.
#include "text/code_spreader.h"

#include <algorithm>

namespace yieldc {
namespace {

constexpr std::size_t indentWidth = 4;

// Of the string literal or else the character that `code` starts with.
std::size_t lengthOfFirst(std::string_view code) {
    if (code.front() != '"')
        return 1;
    std::size_t end = 1;
    while (end < code.size() && code[end] != '"')
        end += code[end] == '\\' ? 2 : 1;
    return std::min(end + 1, code.size());
}

} // namespace

void CodeSpreader::startLine(std::string_view indent) {
    indent_ = indent;
    depth_ = 0;
    endsStatement_ = false;
}

void CodeSpreader::breakLine(std::string &text) const {
    text.erase(text.find_last_not_of(" \t") + 1);
    if (!text.ends_with('\n'))
        text += '\n';
    text += indent_ + std::string(indentWidth * std::max(depth_, 0), ' ');
}

void CodeSpreader::append(std::string_view code, std::string &text) {
    const bool startsLine = text.ends_with('\n');
    if (startsLine && code.find_first_not_of(' ') == std::string_view::npos)
        startLine(std::string(indentWidth, ' '));
    while (!code.empty()) {
        const std::string_view first = code.substr(0, lengthOfFirst(code));
        code.remove_prefix(first.size());
        const bool afterSpace =
            text.empty() || text.back() == ' ' || text.back() == '\t' || text.back() == '\n';
        const bool beforeSpace = code.empty() || code.front() == ' ' || code.front() == '\n';
        if (first == " " && endsStatement_ && !code.starts_with("else")) {
            breakLine(text);
            continue;
        }
        const bool opens = first == "{" && afterSpace && beforeSpace;
        const bool closes = first == "}" && afterSpace;
        depth_ += static_cast<int>(opens) - static_cast<int>(closes);
        if (closes)
            breakLine(text);
        text += first;
        if (first == "\n")
            startLine("");
        endsStatement_ = opens || closes || first == ";" || (first == ":" && !afterSpace);
    }
}

} // namespace yieldc
