// Files that last only as long as the compiler needs them.
//
// A name may reach the object, as under -fsanitize=address, or the key of a compiler cache. So it
// follows from the work, and only two runs that do the same work at once need to tell theirs apart.
#pragma once

#include <llvm/Support/Error.h>

#include <filesystem>
#include <string>
#include <vector>

namespace yieldc {

class Scratch {
public:
    // `work` is everything that the files' contents depend on.
    explicit Scratch(const std::string &work);
    Scratch(const Scratch &) = delete;
    Scratch &operator=(const Scratch &) = delete;
    ~Scratch();

    // A new folder under $TMPDIR.
    llvm::Expected<std::filesystem::path> makeFolder();

    // These write a file with the extension and the time of `original`, and give its path.
    llvm::Expected<std::string> writeBeside(const std::string &original, const std::string &text);
    llvm::Expected<std::string> writeApart(const std::string &original, const std::string &text);

private:
    using Creator = llvm::function_ref<std::error_code(const std::string &path)>;
    llvm::Expected<std::string> claim(const std::string &start, const std::string &end,
                                      Creator create);

    std::string name_;
    std::vector<std::filesystem::path> made_;
};

} // namespace yieldc
