#include "scans/stamps.h"

#include "scans/program_file.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MD5.h>
#include <llvm/Support/MemoryBuffer.h>

namespace yieldc {
namespace {

bool isStampName(const std::string &name) {
    return name.size() == stampName("").size() && llvm::all_of(name, llvm::isHexDigit);
}

} // namespace

std::string stampName(const std::string &source) {
    return llvm::MD5::hash(llvm::arrayRefFromStringRef(source)).digest().str().str();
}

std::string stampFolder(const std::string &program) {
    return program + ".answers";
}

std::string stampPath(const std::string &program, const std::string &name) {
    return stampFolder(program) + '/' + name;
}

std::map<std::string, std::string> changedStamps(const std::string &program,
                                                 llvm::ArrayRef<Scan> scans,
                                                 llvm::ArrayRef<FileAnswers> answers) {
    // That of a source which has left the program becomes empty, since a depfile may still name it.
    std::map<std::string, std::string> stamps;
    std::error_code ignored;
    for (const auto &entry : std::filesystem::directory_iterator(stampFolder(program), ignored))
        if (const std::string name = entry.path().filename().string(); isStampName(name))
            stamps[stampPath(program, name)];
    for (const auto &[scan, own] : llvm::zip(scans, answers)) {
        stamps[stampPath(program, scan.stamp)] += digestOf(own) + '\n';
        stamps[stampPath(program, stampOfFileList)] += scan.stamp + '\n';
    }
    std::erase_if(stamps, [](const auto &stamp) {
        const auto earlier = llvm::MemoryBuffer::getFile(stamp.first);
        return earlier && (*earlier)->getBuffer() == stamp.second;
    });
    return stamps;
}

} // namespace yieldc
