// A compiler's command line, cut into flags by Clang's table of options.
#pragma once

#include <llvm/ADT/STLExtras.h>
#include <llvm/Option/Option.h>

#include <filesystem>
#include <string>
#include <vector>

namespace yieldc {

using CommandWords = std::vector<std::string>;

// One option with its values, such as {"-I", "src"}. A word that is no option has the id OPT_INPUT.
struct Flag {
    llvm::opt::Option option; // not valid if its value is missing
    CommandWords words;
    std::string value;

    [[nodiscard]] llvm::StringRef spelling() const { return words.front(); }
    // The ids may be those of groups.
    [[nodiscard]] bool isAny(std::initializer_list<unsigned> ids) const {
        return option.isValid() &&
               llvm::any_of(ids, [&](unsigned id) { return option.matches(id); });
    }
};

// What -Wp and -Xpreprocessor pass on comes out as ordinary flags, last, where GCC puts it.
std::vector<Flag> splitFlags(llvm::ArrayRef<std::string> words);

CommandWords withFlags(CommandWords command, llvm::ArrayRef<Flag> flags);

// Gives the flags paths that no longer need `folder` to be the current one.
void anchorPaths(std::vector<Flag> &flags, const std::filesystem::path &folder);

// Splits text that is quoted as for GCC.
CommandWords splitWords(llvm::StringRef text);

// The reverse.
std::string responseFileText(llvm::ArrayRef<std::string> words);

std::vector<const char *> pointersTo(llvm::ArrayRef<std::string> words);

} // namespace yieldc
