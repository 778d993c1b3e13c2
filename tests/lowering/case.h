// A case is a source file, or a folder of them, whose `// key: value` comments say what to expect.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace yieldc::test {

struct Directive {
    std::string value;
    int nextLine = 0;     // the line below the comment
    int paragraphEnd = 0; // the last line before a blank one
};

class CaseFile {
public:
    explicit CaseFile(std::filesystem::path path);

    [[nodiscard]] const std::filesystem::path &path() const { return path_; }
    [[nodiscard]] bool isCxx() const;
    [[nodiscard]] std::vector<Directive> directives(const std::string &key) const;
    // The values of all directives with this key, with a space before each.
    [[nodiscard]] std::string joined(const std::string &key) const;
    [[nodiscard]] bool skips(const std::string &word) const;
    [[nodiscard]] std::string languageFlags() const;

private:
    std::filesystem::path path_;
    std::vector<std::string> lines_;
};

struct Diagnostic {
    std::string file;
    int line = 0;
    std::string message;
};

// The located messages of one severity, such as "error", in a compiler's output.
std::vector<Diagnostic> parseDiagnostics(const std::string &output, const std::string &severity);

// What a folder holds, in order of name.
std::vector<std::filesystem::path> entriesOf(const std::filesystem::path &folder);

} // namespace yieldc::test
