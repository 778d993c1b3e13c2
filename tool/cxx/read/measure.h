// Asks Clang for the layout of the frames in generated C++: see <yieldc/cxx/probe.hpp>.
#pragma once

#include "model/report.h"
#include "model/source.h"
#include "parse/reparse.h"

#include <map>
#include <optional>

namespace yieldc::cxx {

struct ProbedFrame {
    std::uint64_t bytes = 0;
    std::uint64_t localsOffset = 0;
    std::uint64_t allocatedBytes = 0, allocatedAlign = 1; // as the callee of another file
    std::map<Index, Extent> parts;                        // from the start of the locals
};

struct Measured {
    // By function. A template has the largest of its instantiations, and is missing if it has none.
    std::map<Index, ProbedFrame> frames;
    std::vector<ReparseError> errors;
};

// Skipping the bodies of the standard library saves time, but misses any template that only those
// instantiate.
Measured measure(const std::vector<std::string> &commandLine, const std::string &ownHeader,
                 const std::string &generated, Bodies ofLibrary);

} // namespace yieldc::cxx
