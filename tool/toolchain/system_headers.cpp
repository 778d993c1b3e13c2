#include "toolchain/system_headers.h"

#include "toolchain/llvm_version.h"

#include <clang/Driver/Compilation.h>
#include <clang/Driver/Driver.h>
#include <clang/Driver/ToolChain.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Regex.h>
#include <llvm/TargetParser/Host.h>

namespace yieldc {
namespace {

using llvm::StringRef;

constexpr StringRef clangsFolder = YIELDC_CLANG_RESOURCE_DIR "/include";

bool isGccsFolder(StringRef folder) {
    static const llvm::Regex path("/gcc(-cross)?/[^/]+/[0-9][^/]*/+include(-fixed)?/?$");
    return path.match(folder);
}

bool isCompilersFolder(StringRef folder) {
    static const llvm::Regex ofClang("/clang/[0-9][^/]*/include/?$");
    return isGccsFolder(folder) || ofClang.match(folder);
}

class WithoutFiles : public llvm::vfs::ProxyFileSystem {
public:
    explicit WithoutFiles(llvm::StringSet<> hidden)
        : ProxyFileSystem(llvm::vfs::getRealFileSystem()), hidden_(std::move(hidden)) {}

    llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &path) override {
        if (hidden_.contains(path.str()))
            return std::errc::no_such_file_or_directory;
        return ProxyFileSystem::status(path);
    }

    llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
    openFileForRead(const llvm::Twine &path) override {
        if (hidden_.contains(path.str()))
            return std::errc::no_such_file_or_directory;
        return ProxyFileSystem::openFileForRead(path);
    }

private:
    llvm::StringSet<> hidden_;
};

std::string fileIn(StringRef folder, StringRef name) {
    return (folder.rtrim('/') + "/" + name).str();
}

} // namespace

CommandWords flagsForSystemFolders(llvm::ArrayRef<std::string> folders) {
    std::vector<std::string> all = folders;
    const auto own = llvm::find_if(all, isCompilersFolder);
    if (own != all.end() && !isGccsFolder(*own))
        *own = clangsFolder; // another version of the same headers, with the same guards
    else if (!all.empty())   // as it is under -nostdinc
        all.insert(own == all.end() ? all.begin() : own, clangsFolder.str());
    CommandWords flags{"-nostdinc"};
    for (const std::string &folder : all)
        flags.insert(flags.end(), {"-idirafter", folder});
    return flags;
}

CommandWords flagsForInstalledGcc(const CommandWords &command) {
    if (llvm::is_contained(command, "-nostdinc"))
        return {};
    clang::IgnoringDiagConsumer quiet;
    const StandaloneDiagnostics diagnostics(quiet);
    clang::driver::Driver driver(command.front(), llvm::sys::getDefaultTargetTriple(),
                                 *diagnostics.engine);
    const std::unique_ptr<clang::driver::Compilation> compilation(
        driver.BuildCompilation(pointersTo(command)));
    if (!compilation)
        return {};
    for (const std::string &libraries : compilation->getDefaultToolChain().getFilePaths())
        if (const std::string folder = fileIn(libraries, "include"); isGccsFolder(folder))
            return {"-idirafter", folder};
    return {};
}

bool isInSystemFolder(StringRef header, const CommandWords &command) {
    const auto plain = [](StringRef path) {
        return std::filesystem::path(path.str()).lexically_normal().string();
    };
    const auto isIn = [&, path = plain(header)](StringRef folder) {
        return path.starts_with(plain(fileIn(folder, "")));
    };
    for (const auto &[flag, folder] : llvm::zip(command, llvm::drop_begin(command)))
        if ((flag == "-idirafter" || flag == "-isystem") && isIn(folder))
            return true;
    return isIn(clangsFolder) || isIn("/usr/include");
}

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> fileSystemFor(const CommandWords &command) {
    llvm::StringSet<> hidden;
    bool isBehindClangs = false; // in a compiler's search list, that is
    for (const auto &[flag, folder] : llvm::zip(command, llvm::drop_begin(command))) {
        if (flag != "-idirafter")
            continue;
        if (folder == clangsFolder) {
            isBehindClangs = true;
            continue;
        }
        // Clang's would hand over to this with #include_next, and can't read GCC's or newlib's.
        if (isBehindClangs || isGccsFolder(folder))
            hidden.insert(fileIn(folder, "stdatomic.h"));
        if (!isGccsFolder(folder))
            continue;
        // Clang's must hand these over to the C library, not to GCC.
        for (const StringRef name : {"limits.h", "float.h"})
            hidden.insert(fileIn(folder, name));
        // Clang's choose other types than GCC's, such as for int_fast8_t and max_align_t.
        for (const StringRef name : {"stdint.h", "stddef.h"})
            if (isBehindClangs && llvm::sys::fs::exists(fileIn(folder, name)))
                hidden.insert(fileIn(clangsFolder, name));
    }
    return llvm::makeIntrusiveRefCnt<WithoutFiles>(std::move(hidden));
}

} // namespace yieldc
