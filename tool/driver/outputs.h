// Writing a run's results: all of them, or none.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>

#include <string>

namespace yieldc {

struct Output {
    std::string option; // that named it
    std::string path;   // "-" is standard output
    std::string text;
};

// Call this before any file is opened, which would otherwise get the number of a closed standard
// stream, and its text. Writing to a closed standard output stays an error.
void holdClosedStreams();

// Sees through links and other spellings, whether or not the file exists yet.
bool isSameFile(const std::string &a, const std::string &b);

// Standard output, a device, a pipe or a descriptor that the caller opened.
bool isStream(const std::string &path);

// Rejects an output that has nowhere to go, or would overwrite the input or another output.
llvm::Error checkOutputs(llvm::ArrayRef<Output> outputs, const std::string &input);

// Files are replaced by renaming, once everything else has succeeded. A link stays a link, and a
// device or pipe is written in place.
llvm::Error writeOutputs(llvm::ArrayRef<Output> outputs);

} // namespace yieldc
