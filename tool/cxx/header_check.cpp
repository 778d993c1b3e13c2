#include "cxx/header_check.h"

#include "cxx/emit/header.h"

namespace yieldc::cxx {

std::string checkedHeader(const LoweredFile &program, const std::map<Index, ProbedFrame> &frames,
                          const std::vector<std::string> &commandLine, const Options &options,
                          Diagnostics &diagnostics) {
    const bool mustBeWhole = options.header == HeaderPolicy::Complete;
    std::map<Index, Reserve> reserves;
    for (const auto &[index, frame] : frames) {
        const LoweredFunction &function = program.functions[index];
        if (function.offer && function.offer->privateName.empty())
            reserves[index] = {frame.allocatedBytes, frame.allocatedAlign};
        else if (function.offer && mustBeWhole)
            diagnostics.error(function.location, "the signature of " + inQuotes(function.name) +
                                                     " uses " +
                                                     inQuotes(function.offer->privateName) +
                                                     ", which only its own file declares; move "
                                                     "that to a header, or use --partial-header");
    }
    std::string header = emitHeader(program, reserves);
    if (reserves.empty() ||
        measure(commandLine, options.headerPath, header, Bodies::Skip).errors.empty())
        return header;
    if (mustBeWhole)
        diagnostics.error(program.functions[reserves.begin()->first].location,
                          "the generated header does not compile alone; let each header that this "
                          "file includes include what it needs");
    return emitHeader(program, {});
}

} // namespace yieldc::cxx
