#include "case.h"

#include "support/sandbox.h"

#include <algorithm>
#include <sstream>

namespace yieldc::test {

namespace fs = std::filesystem;

CaseFile::CaseFile(fs::path path) : path_(std::move(path)) {
    std::istringstream text(readFile(path_));
    for (std::string line; std::getline(text, line);)
        lines_.push_back(line.erase(0, line.find_first_not_of(' ')));
}

bool CaseFile::isCxx() const {
    return path_.extension() == ".cpp" || path_.extension() == ".hpp";
}

std::vector<Directive> CaseFile::directives(const std::string &key) const {
    const std::string prefix = "// " + key + ": ";
    std::vector<Directive> found;
    for (auto line = lines_.begin(); line != lines_.end(); ++line)
        if (line->starts_with(prefix))
            found.push_back({line->substr(prefix.size()), int(line - lines_.begin()) + 2,
                             int(std::find(line, lines_.end(), "") - lines_.begin())});
    return found;
}

std::string CaseFile::joined(const std::string &key) const {
    std::string text;
    for (const Directive &directive : directives(key))
        text += " " + directive.value;
    return text;
}

bool CaseFile::skips(const std::string &word) const {
    return (joined("skip") + " ").find(" " + word + " ") != std::string::npos;
}

std::string CaseFile::languageFlags() const {
    std::string flags = joined("flags");
    if (!flags.empty())
        return flags;
    return isCxx() ? " -std=c++14 -pedantic" : " -std=c99 -pedantic";
}

std::vector<Diagnostic> parseDiagnostics(const std::string &output, const std::string &severity) {
    const std::string marker = ": " + severity + ": ";
    std::vector<Diagnostic> found;
    std::istringstream text(output);
    for (std::string line; std::getline(text, line);) {
        const size_t end = line.find(marker);
        if (end == std::string::npos)
            continue;
        Diagnostic diagnostic{.file = "", .line = 0, .message = line.substr(end + marker.size())};
        std::istringstream place(line.substr(0, end));
        std::getline(place, diagnostic.file, ':');
        place >> diagnostic.line;
        found.push_back(diagnostic);
    }
    return found;
}

std::vector<fs::path> entriesOf(const fs::path &folder) {
    std::vector<fs::path> entries(fs::directory_iterator(folder), {});
    std::sort(entries.begin(), entries.end());
    return entries;
}

} // namespace yieldc::test
