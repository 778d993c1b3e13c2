// PROGRAM.json: the scans of a program's files, and what the search tells each.
//
//     {"format":"yieldc 0.1 5be0", "checksum":"9f3c", "index":
//     {"files":[{"path":"a.c","stamp":"0d1e","facts":"77aa"}, ...],"reads":[...]}
//     ,"answers":[
//     {...},                 a line for each file
//     ],"scans":[
//     {...},                 likewise
//     ]}
//
// Every lowering reads this file, so it must not have to parse it all: it takes the index and one
// line of answers. The checksum vouches for the layout. Paths start from the file's own folder, so
// a project can be moved.
#pragma once

#include "model/call_answers.h"
#include "scans/scan.h"

#include <filesystem>
#include <memory>

namespace llvm {
class MemoryBuffer;
} // namespace llvm

namespace yieldc {

struct ScannedProgram {
    std::vector<Scan> scans;
    std::vector<std::string> withoutTwins; // the names that --no-twin gives
    std::filesystem::path folder;          // of its PROGRAM.json
};

// The answers for each of its scans.
std::vector<FileAnswers> searchScans(const ScannedProgram &program);

std::string programText(ScannedProgram program, llvm::ArrayRef<FileAnswers> answers);

// Whether any version of yieldc wrote it.
bool looksLikeScan(llvm::StringRef text);

// Changes only if the file's lowered text may.
std::string digestOf(FileAnswers answers);

class ProgramFile {
public:
    // Fails for a file that is not as this yieldc wrote it.
    static llvm::Expected<ProgramFile> open(const std::string &path);

    [[nodiscard]] bool holds(const std::string &source) const { return find(source).has_value(); }
    [[nodiscard]] ScannedProgram whole() const;

    // Fails if any file of the program has changed since it was scanned.
    [[nodiscard]] llvm::Error checkFresh() const;

    // For a source that it holds, and whose `facts` have just been read. They may differ from the
    // scan's, as under other flags, if that changes no file's answers.
    [[nodiscard]] llvm::Expected<FileAnswers> answersFor(const std::string &source,
                                                         const FileFacts &facts) const;

    // The file that changes when the answers for `source` do, or when it joins the program.
    [[nodiscard]] std::string stampOf(const std::string &source) const;

    struct Entry {
        std::string path, stamp, factsDigest;

        static void forEachMember(auto &self, const auto &visit) {
            visit("path", self.path);
            visit("stamp", self.stamp);
            visit("facts", self.factsDigest);
        }
    };

    struct Contents {
        std::vector<Entry> files;
        std::vector<FileRead> reads; // of all the scans
        std::vector<std::string> withoutTwins;

        static void forEachMember(auto &self, const auto &visit) {
            visit("files", self.files);
            visit("reads", self.reads);
            visit("no_twin", self.withoutTwins);
        }
    };

private:
    [[nodiscard]] std::optional<std::size_t> find(const std::string &source) const;
    [[nodiscard]] FileAnswers storedAnswers(std::size_t file) const;

    std::string path_;
    std::filesystem::path folder_;
    std::shared_ptr<llvm::MemoryBuffer> text_;
    llvm::SmallVector<llvm::StringRef> lines_;
    Contents index_;
};

} // namespace yieldc
