#include "toolchain/coroutine_traces.h"

#include "toolchain/llvm_version.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

#include <set>

namespace yieldc {
namespace {

namespace fs = std::filesystem;
using llvm::StringRef;
using namespace driver_options;

bool hasWordStarting(StringRef text, StringRef start) {
    for (std::size_t at = text.find(start); at != StringRef::npos; at = text.find(start, at + 1))
        if (at == 0 || !(llvm::isAlnum(text[at - 1]) || text[at - 1] == '_'))
            return true;
    return false;
}

bool namesYieldc(StringRef text) {
    return llvm::any_of(
        std::initializer_list<StringRef>{"yc_", "YC_", "yc::", "yieldc.", "yieldc/"},
        [&](StringRef start) { return hasWordStarting(text, start); });
}

llvm::Expected<std::string> askCompiler(const BuildCommand &command, const BuildInput &source,
                                        const CommandWords &question) {
    CommandWords words = command.settings();
    llvm::append_range(words, question);
    words.emplace_back("-w");
    llvm::append_range(words, command.searchForYieldc());
    llvm::append_range(words, source.words());
    return command.compiler.run(words);
}

class IncludeWalk {
public:
    explicit IncludeWalk(const BuildCommand &command) : folders_(command.includeFolders()) {
        for (const Flag &flag : command.flags) {
            if (flag.isAny({OPT_include, OPT_imacros, OPT_Xclang}))
                include(flag.value, ".");
            found_ = found_ || (flag.isAny({OPT_D, OPT_include}) && namesYieldc(flag.value));
        }
    }

    bool findsYieldcFrom(const fs::path &source) {
        pending_.push_back(source);
        while (!found_ && !pending_.empty())
            read(pending_.pop_back_val());
        return found_;
    }

    // As in `#include CONFIG_FILE`.
    [[nodiscard]] bool metComputedInclude() const { return metComputedInclude_; }

private:
    void include(StringRef name, const fs::path &includersFolder) {
        pending_.push_back(includersFolder / name.str());
        if (searched_.insert(name).second)
            for (const fs::path &folder : folders_)
                pending_.push_back(folder / name.str());
    }

    void read(const fs::path &path) {
        llvm::sys::fs::file_status status;
        if (llvm::sys::fs::status(path.string(), status) || !is_regular_file(status) ||
            !visited_.insert(status.getUniqueID()).second)
            return;
        const auto file = llvm::MemoryBuffer::getFile(path.string());
        if (!file)
            return;
        StringRef text = (*file)->getBuffer();
        found_ = namesYieldc(text);
        while (!(text = text.split('#').second).empty()) {
            StringRef rest = text.ltrim(" \t");
            if (!rest.consume_front("include_next") && !rest.consume_front("include"))
                continue;
            rest = rest.ltrim(" \t");
            if (rest.consume_front("\"") || rest.consume_front("<"))
                include(rest.substr(0, rest.find_first_of("\">\n")), path.parent_path());
            else
                metComputedInclude_ = true;
        }
    }

    std::vector<fs::path> folders_;
    llvm::SmallVector<fs::path> pending_;
    llvm::StringSet<> searched_;
    std::set<llvm::sys::fs::UniqueID> visited_;
    bool found_ = false;
    bool metComputedInclude_ = false;
};

} // namespace

bool mayUseYieldc(const BuildCommand &command, const BuildInput &source) {
    IncludeWalk walk(command);
    if (walk.findsYieldcFrom(source.path))
        return true;
    if (!walk.metComputedInclude() || command.lastStep == BuildCommand::Step::NoCode)
        return false;
    const auto headers = llvm::expectedToOptional(askCompiler(command, source, {"-M"}));
    return !headers || hasWordStarting(*headers, "yieldc.h");
}

bool spellsCoroutines(const BuildCommand &command, const BuildInput &source) {
    const auto expanded =
        llvm::expectedToOptional(askCompiler(command, source, {"-E", "-D__YIELDC__"}));
    if (!expanded)
        return true;
    int depth = 0; // of includes, which `# 1 "a.h" 1` enters and `# 9 "a.c" 2` leaves
    for (const StringRef line : llvm::split(*expanded, '\n')) {
        const StringRef marks = line.rsplit('"').second;
        if (line.starts_with("# "))
            depth += marks.starts_with(" 1") ? 1 : marks.starts_with(" 2") ? -1 : 0;
        else if (depth == 0 && namesYieldc(line))
            return true;
    }
    return false;
}

bool compilerRejects(const BuildCommand &command, const BuildInput &source) {
    return llvm::errorToBool(askCompiler(command, source, {"-fsyntax-only"}).takeError());
}

} // namespace yieldc
