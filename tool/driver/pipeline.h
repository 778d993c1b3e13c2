// The whole tool, for one file of C or C++:
//
//     command  = clangCommand(flags)        toolchain/  read it as the user's compiler will
//     parsed   = parse(command)             parse/      Clang's tree, and the file's tokens
//     answers  = searchC(parsed)            c/, plan/   for C: twins, and the targets of pointers
//     summary  = language.summarize()       c/ or cxx/  a few facts about each coroutine
//     plan     = makePlan(summary)          plan/       engines, stacks, frames, cloning
//     language.lower(plan)                  c/ or cxx/  split each body at its suspensions
//     source   = language.writeSource()     .../emit/   splice the user's text, through text/
//     header   = language.writeHeader()
//     reports  = plan + describeFrames()    report/     --explain, --report and --graph
//
// If a C++ body can't be rewritten, or its output doesn't compile, the steps from `summarize` on
// run again with less asked of it: see model/retreats.h.
//
// lowering.cpp does the first step, and writes the results. --dump=STAGE prints what lies between.
#pragma once

#include "model/call_facts.h"
#include "model/options.h"
#include "model/report.h"

namespace yieldc {

struct Lowered {
    std::string source;
    std::string header;
    std::string saves;                      // filled if Options::describesSaves is set
    std::vector<std::string> movedIncludes; // see Language::movedIncludes
    std::vector<FunctionReport> functions;  // filled if Options::report is set
    std::vector<std::string> dependencies;  // the input and every file that it includes
};

struct LoweringResult {
    std::optional<Lowered> lowered; // empty after an error
    bool wasParsed = false;         // so any error is about its coroutines
};

// `commandLine` is a Clang driver command that parses the input. Diagnostics go to standard error.
LoweringResult lowerFile(const std::vector<std::string> &commandLine, const Options &options);

struct ScannedFile {
    FileFacts facts; // none, if the file is lowered already
    std::vector<std::string> dependencies;
};

// For --scan: parses a C file in the same way, and only reads its calls.
std::optional<ScannedFile> scanFile(const std::vector<std::string> &commandLine,
                                    const Options &options);

} // namespace yieldc
