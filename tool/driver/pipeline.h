// One file through every stage: parse, analyse, plan, emit, measure.
#pragma once

#include "model/diagnostic.h"
#include "model/options.h"
#include "model/report.h"

#include <optional>
#include <string>
#include <vector>

namespace yieldc {

struct Lowered {
    std::string source;
    std::string header;
    std::vector<std::string>
        movedIncludes; // the directives of a header, which is included from afar
    std::vector<FunctionReport> functions; // filled if Options::report is set
    std::vector<std::string> dependencies; // the input and every file that it includes
};

// Against --max-frame.
void checkFrameSize(const FunctionReport &report, Location location, const Options &options,
                    Diagnostics &diagnostics);

// `commandLine` is a Clang driver command that parses the input. Diagnostics go to standard error;
// the result is empty if one was an error.
std::optional<Lowered> lowerFile(const std::vector<std::string> &commandLine,
                                 const Options &options);

} // namespace yieldc
