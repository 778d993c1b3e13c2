#include "driver/scratch.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>
#include <llvm/Support/xxhash.h>

namespace yieldc {
namespace {

namespace fs = std::filesystem;

llvm::Error cannotCreate(const std::string &path, std::error_code error) {
    return llvm::createStringError("cannot write '" + path + "': " + error.message());
}

// The time is the original's for __TIMESTAMP__, and since ccache won't trust a file that is new.
std::error_code createLike(const std::string &original, const std::string &path,
                           const std::string &text) {
    std::error_code error, ignored;
    llvm::raw_fd_ostream stream(path, error, llvm::sys::fs::CD_CreateNew);
    if (error)
        return error;
    stream << text;
    stream.close();
    error = stream.error();
    stream.clear_error();
    if (error)
        fs::remove(path, ignored);
    else if (const auto time = fs::last_write_time(original, ignored); !ignored)
        fs::last_write_time(path, time, ignored);
    return error;
}

} // namespace

Scratch::Scratch(const std::string &work)
    : name_("yieldc-" + llvm::utohexstr(llvm::xxh3_64bits(work), /*LowerCase=*/true)) {}

Scratch::~Scratch() {
    std::error_code ignored;
    for (const fs::path &path : made_)
        fs::remove_all(path, ignored);
}

llvm::Expected<std::string> Scratch::claim(const std::string &start, const std::string &end,
                                           Creator create) {
    for (unsigned attempt = 0;; ++attempt) {
        const std::string path = start + name_ + '-' + std::to_string(attempt) + end;
        const std::error_code error = create(path);
        if (!error)
            return made_.emplace_back(path).string();
        if (error != std::errc::file_exists)
            return cannotCreate(path, error);
    }
}

llvm::Expected<fs::path> Scratch::makeFolder() {
    llvm::SmallString<64> temporary;
    llvm::sys::path::system_temp_directory(/*ErasedOnReboot=*/true, temporary);
    return claim(temporary.str().str() + '/', "", [](const std::string &path) {
        return llvm::sys::fs::create_directory(path, /*IgnoreExisting=*/false,
                                               llvm::sys::fs::owner_all);
    });
}

llvm::Expected<std::string> Scratch::writeBeside(const std::string &original,
                                                 const std::string &text) {
    return claim(fs::path(original).remove_filename().string() + '.',
                 fs::path(original).extension().string(),
                 [&](const std::string &path) { return createLike(original, path, text); });
}

llvm::Expected<std::string> Scratch::writeApart(const std::string &original,
                                                const std::string &text) {
    auto folder = makeFolder();
    if (!folder)
        return folder.takeError();
    const std::string path = (*folder / fs::path(original).filename()).string();
    if (const std::error_code error = createLike(original, path, text))
        return cannotCreate(path, error);
    return path;
}

} // namespace yieldc
