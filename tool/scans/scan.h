// What `yieldc --scan` learns of one source, and how it can tell later that this still holds.
#pragma once

#include "model/call_facts.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>

namespace yieldc {

// Paths are absolute and behind any links, so that a file has only one.
std::string identityOf(const std::string &path);

struct FileRead {
    std::string path;
    std::string digest; // of its bytes; empty if it can't be read

    static FileRead asItIsNow(const std::string &path);

    auto operator<=>(const FileRead &) const = default;
    static void forEachMember(auto &self, const auto &visit) {
        visit("path", self.path);
        visit("digest", self.digest);
    }
};

struct Scan {
    std::string path;
    std::string stamp;           // see stamps.h
    std::vector<FileRead> reads; // the source and its headers, apart from the system's
    FileFacts facts;

    static void forEachMember(auto &self, const auto &visit) {
        visit("path", self.path);
        visit("stamp", self.stamp);
        visit("reads", self.reads);
        visit("facts", self.facts);
    }
};

// The error for a scan in the file `program` that no longer holds.
llvm::Error staleScan(const std::string &program, const std::string &reason);

// Fails if one of them has changed since.
llvm::Error checkReads(llvm::ArrayRef<FileRead> reads, const std::string &program);

std::string digestOf(llvm::StringRef bytes);

} // namespace yieldc
