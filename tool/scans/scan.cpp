#include "scans/scan.h"

#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/xxhash.h>

#include <filesystem>

namespace yieldc {

std::string identityOf(const std::string &path) {
    std::error_code error;
    const std::filesystem::path absolute = std::filesystem::absolute(path, error);
    const std::filesystem::path real = std::filesystem::weakly_canonical(absolute, error);
    return (error ? absolute : real).string();
}

FileRead FileRead::asItIsNow(const std::string &path) {
    const auto file = llvm::MemoryBuffer::getFile(path);
    return {path, file ? digestOf((*file)->getBuffer()) : ""};
}

llvm::Error staleScan(const std::string &program, const std::string &reason) {
    return llvm::createStringError("'" + program + "' is stale: " + reason +
                                   "; run 'yieldc --scan' again");
}

llvm::Error checkReads(llvm::ArrayRef<FileRead> reads, const std::string &program) {
    for (const FileRead &read : reads)
        if (const FileRead now = FileRead::asItIsNow(read.path); now != read)
            return staleScan(program, "'" + read.path +
                                          (now.digest.empty() ? "' is gone" : "' has changed"));
    return llvm::Error::success();
}

std::string digestOf(llvm::StringRef bytes) {
    return llvm::formatv("{0:x-16}", llvm::xxh3_64bits(bytes));
}

} // namespace yieldc
