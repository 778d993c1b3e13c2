// The command line, as values.
#pragma once

#include "driver/depfile.h"
#include "model/options.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>

#include <optional>
#include <string>
#include <vector>

namespace yieldc {

struct Arguments {
    bool help = false;
    bool version = false;
    bool explain = false;
    bool partialHeader = false;
    bool isStandardOutputTaken = false; // by the compiler that --cc runs
    DepfileStyle depfileStyle = DepfileStyle::Make;
    bool scans = false;
    std::string input;
    std::vector<std::string> scanned; // the inputs of --scan
    std::optional<std::string> output, header, depfile, report, graph, saves, oldSaves;
    std::set<std::string> withoutTwins;
    std::optional<std::string> database, compiler, program;
    std::vector<std::string> compilerFlags;
    std::vector<std::string> compilerCommand; // what follows --cc
    Options options;
};

// `words` follow the program's name, and may name response files.
llvm::Expected<Arguments> parseArguments(llvm::ArrayRef<const char *> words);

std::string helpText();

} // namespace yieldc
