#include "driver/header_includes.h"

#include "driver/outputs.h"

#include <llvm/ADT/StringExtras.h>

#include <filesystem>

namespace yieldc {
namespace {

namespace fs = std::filesystem;

fs::path folderOf(const std::string &file) {
    return fs::absolute(file).parent_path();
}

} // namespace

std::string withRebasedIncludes(const std::string &header, const std::string &input,
                                const std::string &headerPath,
                                const std::vector<std::string> *directives) {
    if (directives != nullptr && directives->empty())
        return header;
    std::error_code error;
    const fs::path way = fs::relative(folderOf(input), folderOf(headerPath), error);
    const bool canBeSpelled = way.string().find_first_of("\"\n") == std::string::npos;
    if (error || way == "." || !canBeSpelled || isStream(headerPath))
        return header;

    std::vector<std::string> lines;
    for (const llvm::StringRef line : llvm::split(header, '\n')) {
        const auto [start, quoted] = line.split('"');
        const auto [name, rest] = quoted.split('"');
        const bool isBeside = start.ltrim().starts_with("#") &&
                              start.ltrim("# \t").rtrim() == "include" &&
                              (directives == nullptr ||
                               llvm::is_contained(*directives, "#include \"" + name.str() + '"')) &&
                              fs::is_regular_file(folderOf(input) / name.str(), error);
        lines.push_back(isBeside
                            ? start.str() + '"' + (way / name.str()).string() + '"' + rest.str()
                            : line.str());
    }
    return llvm::join(lines, "\n");
}

} // namespace yieldc
