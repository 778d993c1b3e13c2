#include "driver/depfile.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <filesystem>

namespace yieldc {
namespace {

// In the syntax that Make, Ninja and CMake share.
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

// Before the colon, Make takes % for a pattern and = for an assignment. Ninja doesn't know these
// escapes, but with `deps = gcc` it ignores a rule's target.
std::string asMakeTarget(const std::string &name) {
    const std::string noPattern = llvm::join(llvm::split(name, '%'), "\\%");
    return llvm::join(llvm::split(noPattern, '='), "$(strip =)");
}

// Ninja and CMake cancel ".." against the name before it, which is wrong if that is a link.
std::string unambiguous(const std::filesystem::path &path) {
    std::error_code error;
    if (std::filesystem::equivalent(path, path.lexically_normal(), error))
        return path.lexically_normal().string();
    const std::filesystem::path real = std::filesystem::canonical(path, error);
    return (error ? path : real).string();
}

llvm::Error checkName(const std::string &name) {
    if (name.find_first_of("\n\r\t;|") == std::string::npos)
        return llvm::Error::success();
    return llvm::createStringError("a depfile can't name '" + name +
                                   "': Make and Ninja share no way to write a tab, a newline, "
                                   "';' or '|'; rename it");
}

} // namespace

llvm::Expected<std::string> depfileText(const std::string &target,
                                        const std::vector<std::string> &dependencies,
                                        DepfileStyle style) {
    if (auto error = checkName(target))
        return error;
    std::vector<std::string> names;
    for (const std::string &dependency : dependencies) {
        const std::string path = unambiguous(dependency);
        if (auto error = checkName(path))
            return error;
        names.push_back(escaped(path));
    }
    const std::string separator = " \\\n  ";
    if (style == DepfileStyle::Plain)
        return escaped(target) + ':' + separator + llvm::join(names, separator) + '\n';

    std::string emptyRules;
    for (const std::string &name : llvm::drop_begin(names))
        emptyRules += asMakeTarget(name) + ":\n";
    // To Make, `out: a=b.c` sets a variable, and `out: x.h a=b.c` doesn't. So a plain name goes
    // first. If there is none, one that is always there and never changes will do.
    const auto isPlain = [](const std::string &name) {
        return name.find('=') == std::string::npos;
    };
    if (const auto plain = llvm::find_if(names, isPlain); plain != names.end())
        std::rotate(names.begin(), plain, std::next(plain));
    else
        names.insert(names.begin(), "/dev/null");
    return asMakeTarget(escaped(target)) + ':' + separator + llvm::join(names, separator) + "\n\n" +
           emptyRules;
}

llvm::Expected<std::string> withDependency(llvm::StringRef depfile, const std::string &path,
                                           DepfileStyle style) {
    if (auto error = checkName(path))
        return error;
    std::size_t end = depfile.find('\n');
    while (end != llvm::StringRef::npos && depfile.take_front(end).ends_with("\\"))
        end = depfile.find('\n', end + 1);
    const std::string name = escaped(path);
    return depfile.substr(0, end).str() + " \\\n " + name + depfile.substr(end).str() +
           (style == DepfileStyle::Make ? asMakeTarget(name) + ":\n" : "");
}

} // namespace yieldc
