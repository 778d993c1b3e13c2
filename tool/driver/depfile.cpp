#include "driver/depfile.h"

#include <llvm/ADT/STLExtras.h>

#include <filesystem>

namespace yieldc {
namespace {

std::string escaped(const std::string &path) {
    std::string text;
    std::size_t backslashes = 0;
    for (const char c : path) {
        if (c == '$')
            text += '$';
        else if (llvm::is_contained({' ', '#', ':'}, c))
            text.append(backslashes + 1, '\\');
        backslashes = c == '\\' ? backslashes + 1 : 0;
        text += c;
    }
    return text;
}

// Ninja and CMake cancel ".." against the name before it, which is wrong if that is a link.
std::string unambiguous(const std::filesystem::path &path) {
    std::error_code error;
    if (std::filesystem::equivalent(path, path.lexically_normal(), error))
        return path.lexically_normal().string();
    const std::filesystem::path real = std::filesystem::canonical(path, error);
    return (error ? path : real).string();
}

} // namespace

llvm::Expected<std::string> depfileText(const std::string &target,
                                        const std::vector<std::string> &dependencies) {
    std::string rule = escaped(target) + ':';
    std::string emptyRules;
    for (const std::string &dependency : dependencies) {
        if ((target + dependency).find_first_of("\n\r\t") != std::string::npos)
            return llvm::createStringError("a depfile can't hold a name with a tab or a newline");
        const std::string name = escaped(unambiguous(dependency));
        rule += " \\\n  " + name;
        if (&dependency != &dependencies.front())
            emptyRules += name + ":\n";
    }
    return rule + "\n\n" + emptyRules;
}

} // namespace yieldc
