#include "toolchain/flag.h"

#include "toolchain/llvm_version.h"

#include <llvm/Option/ArgList.h>
#include <llvm/Option/OptTable.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/StringSaver.h>

namespace yieldc {

using namespace driver_options;

std::vector<const char *> pointersTo(llvm::ArrayRef<std::string> words) {
    std::vector<const char *> pointers;
    for (const std::string &word : words)
        pointers.push_back(word.c_str());
    return pointers;
}

std::vector<Flag> splitFlags(llvm::ArrayRef<std::string> words) {
    const std::vector<const char *> pointers = pointersTo(words);
    const llvm::opt::InputArgList list(pointers.data(), pointers.data() + pointers.size());
    std::vector<Flag> flags;
    CommandWords forPreprocessor;
    for (unsigned next = 0; next < words.size();) {
        const unsigned first = next;
        const auto arg =
            getDriverOptTable().ParseOneArg(list, next, llvm::opt::Visibility(ClangOption));
        next = std::min<unsigned>(next, words.size());
        Flag flag{arg ? arg->getOption() : llvm::opt::Option(nullptr, nullptr),
                  words.slice(first, next - first).vec(),
                  arg && arg->getNumValues() > 0 ? arg->getValue() : ""};
        if (!flag.isAny({OPT_Wp_COMMA, OPT_Xpreprocessor})) {
            flags.push_back(std::move(flag));
            continue;
        }
        for (const llvm::StringRef word : arg->getValues()) {
            forPreprocessor.push_back(word.str());
            if (word == "-MD" || word == "-MMD") // the preprocessor's own take a file
                forPreprocessor.emplace_back("-MF");
        }
    }
    if (!forPreprocessor.empty())
        llvm::append_range(flags, splitFlags(forPreprocessor));
    return flags;
}

CommandWords withFlags(CommandWords command, llvm::ArrayRef<Flag> flags) {
    for (const Flag &flag : flags)
        llvm::append_range(command, flag.words);
    return command;
}

void anchorPaths(std::vector<Flag> &flags, const std::filesystem::path &folder) {
    for (Flag &flag : flags) {
        const std::string path = (folder / flag.value).string();
        const bool namesFolder = flag.isAny({OPT_I, OPT_iquote, OPT_isystem, OPT_idirafter, OPT_B,
                                             OPT_isysroot, OPT__sysroot_EQ}) &&
                                 !flag.value.starts_with("=");
        // Such a file is looked for elsewhere if it is not in the folder.
        const bool namesFile = flag.isAny({OPT_include, OPT_imacros, OPT_specs, OPT_specs_EQ}) &&
                               llvm::sys::fs::exists(path);
        if (namesFolder || namesFile) {
            std::string &word = flag.words.back();
            word.replace(word.size() - flag.value.size(), flag.value.size(), path);
            flag.value = path;
        }
    }
}

CommandWords splitWords(llvm::StringRef text) {
    llvm::BumpPtrAllocator storage;
    llvm::StringSaver saver(storage);
    llvm::SmallVector<const char *> words;
    llvm::cl::TokenizeGNUCommandLine(text, saver, words);
    return {words.begin(), words.end()};
}

std::string responseFileText(llvm::ArrayRef<std::string> words) {
    std::string text;
    for (const std::string &word : words) {
        text += '"';
        for (const char c : word)
            text += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
        text += "\"\n";
    }
    return text;
}

} // namespace yieldc
