#include "scans/program_file.h"

#include "plan/inference.h"
#include "scans/as_json.h"
#include "scans/stamps.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

#include <list>
#include <set>

namespace yieldc {
namespace {

namespace fs = std::filesystem;
using as_json::fromLine;
using as_json::lineOf;
using llvm::StringRef;

constexpr StringRef formatStart = R"({"format":"yieldc )";
constexpr std::size_t indexLine = 1, firstAnswersLine = 3;

std::string formatMark() {
    return formatStart.str() + YIELDC_VERSION " " +
           digestOf(as_json::layoutOf<Scan>() + as_json::layoutOf<FileAnswers>()) + '"';
}

std::string firstLineBefore(StringRef rest) {
    return formatMark() + R"(, "checksum":")" + digestOf(rest) + R"(", "index":)";
}

std::string relativeTo(const fs::path &folder, const std::string &path) {
    return fs::path(path).lexically_relative(folder).string();
}

std::string absoluteFrom(const fs::path &folder, const std::string &path) {
    return (folder / path).lexically_normal().string();
}

void rebase(Scan &scan, const fs::path &folder, decltype(relativeTo) convert) {
    scan.path = convert(folder, scan.path);
    for (FileRead &read : scan.reads)
        read.path = convert(folder, read.path);
}

// It doesn't depend on the other files, so adding one renames nothing.
std::string nameInSymbols(const Scan &scan, const fs::path &folder) {
    std::string stem = fs::path(scan.path).stem().string();
    std::ranges::replace_if(stem, std::not_fn(llvm::isAlnum), '_');
    constexpr std::size_t digits = 8;
    return stem + '_' + digestOf(relativeTo(folder, scan.path)).substr(0, digits);
}

// To the search, these functions then call nothing that could pause.
FileFacts withCallsHidden(FileFacts facts, llvm::ArrayRef<std::string> names) {
    for (FunctionFacts &function : facts.functions) {
        if (function.isCoroutine || !llvm::is_contained(names, nameInKey(function.key)))
            continue;
        function.calls.clear();
        function.certainCalls.clear();
        for (PointerCallFacts &call : function.pointerCalls)
            call.isInCleanup = true;
    }
    return facts;
}

template <class Items> std::string linesOf(const Items &items) {
    std::string text;
    for (const auto &item : items)
        text += (text.empty() ? "" : ",\n") + lineOf(item);
    return text;
}

} // namespace

std::vector<FileAnswers> searchScans(const ScannedProgram &program) {
    std::list<FileFacts> changed;
    std::vector<SearchedFile> files;
    for (const Scan &scan : program.scans)
        files.push_back({nameInSymbols(scan, program.folder),
                         program.withoutTwins.empty() ? &scan.facts
                                                      : &changed.emplace_back(withCallsHidden(
                                                            scan.facts, program.withoutTwins))});
    return searchCalls(files, Search::Program);
}

std::string programText(ScannedProgram program, llvm::ArrayRef<FileAnswers> answers) {
    ProgramFile::Contents index;
    index.withoutTwins = program.withoutTwins;
    std::set<FileRead> reads;
    for (Scan &scan : program.scans) {
        rebase(scan, program.folder, relativeTo);
        index.files.push_back({scan.path, scan.stamp, digestOf(lineOf(scan.facts))});
        reads.insert(scan.reads.begin(), scan.reads.end());
    }
    index.reads.assign(reads.begin(), reads.end());
    const std::string rest = lineOf(index) + "\n,\"answers\":[\n" + linesOf(answers) +
                             "\n],\"scans\":[\n" + linesOf(program.scans) + "\n]}\n";
    return firstLineBefore(rest) + '\n' + rest;
}

bool looksLikeScan(StringRef text) {
    return text.starts_with(formatStart);
}

std::string digestOf(FileAnswers answers) {
    answers.paths.clear();
    return digestOf(lineOf(answers));
}

llvm::Expected<ProgramFile> ProgramFile::open(const std::string &path) {
    auto text = llvm::MemoryBuffer::getFile(path);
    if (!text)
        return llvm::createStringError("cannot read '" + path + "': " + text.getError().message() +
                                       "; 'yieldc --scan' writes it");
    const auto [first, rest] = (*text)->getBuffer().split('\n');
    if (first != firstLineBefore(rest))
        return llvm::createStringError("'" + path +
                                       (first.starts_with(formatMark())
                                            ? "' has been altered since the scan"
                                        : looksLikeScan(first) ? "' is the scan of another yieldc"
                                                               : "' is not a scan") +
                                       "; make one with 'yieldc --scan'");

    ProgramFile program;
    program.path_ = path;
    program.folder_ = fs::path(identityOf(path)).parent_path();
    program.text_ = std::move(*text);
    for (const StringRef line : llvm::split(program.text_->getBuffer(), '\n'))
        program.lines_.push_back(line.rtrim(','));
    program.index_ = fromLine<Contents>(program.lines_[indexLine]);
    for (FileRead &read : program.index_.reads)
        read.path = absoluteFrom(program.folder_, read.path);
    return program;
}

std::optional<std::size_t> ProgramFile::find(const std::string &source) const {
    const auto found =
        std::ranges::find(index_.files, relativeTo(folder_, identityOf(source)), &Entry::path);
    return found == index_.files.end() ? std::nullopt
                                       : std::optional<std::size_t>(found - index_.files.begin());
}

FileAnswers ProgramFile::storedAnswers(std::size_t file) const {
    return fromLine<FileAnswers>(lines_[firstAnswersLine + file]);
}

ScannedProgram ProgramFile::whole() const {
    const std::size_t count = index_.files.size(), firstScanLine = firstAnswersLine + count + 1;
    std::vector<Scan> scans;
    for (const StringRef line : llvm::ArrayRef(lines_).slice(firstScanLine, count))
        rebase(scans.emplace_back(fromLine<Scan>(line)), folder_, absoluteFrom);
    return {std::move(scans), index_.withoutTwins, folder_};
}

llvm::Error ProgramFile::checkFresh() const {
    return checkReads(index_.reads, path_);
}

llvm::Expected<FileAnswers> ProgramFile::answersFor(const std::string &source,
                                                    const FileFacts &facts) const {
    const std::size_t own = *find(source);
    if (digestOf(lineOf(facts)) == index_.files[own].factsDigest)
        return storedAnswers(own);

    ScannedProgram all = whole();
    all.scans[own].facts = facts;
    std::vector<FileAnswers> answers = searchScans(all);
    for (const auto &[file, fresh] : llvm::enumerate(answers))
        if (digestOf(fresh) != digestOf(storedAnswers(file)))
            return staleScan(path_, "with these flags and headers, '" + source +
                                        "' makes other calls than when it was scanned");
    return std::move(answers[own]);
}

std::string ProgramFile::stampOf(const std::string &source) const {
    const std::optional<std::size_t> file = find(source);
    const std::string stamp = stampPath(path_, file ? index_.files[*file].stamp : stampOfFileList);
    return llvm::sys::fs::exists(stamp) ? stamp : path_;
}

} // namespace yieldc
