#include "driver/cxx_pipeline.h"

#include "cxx/emit/description.h"
#include "cxx/emit/file.h"
#include "cxx/emit/header.h"
#include "cxx/emit/states.h"
#include "cxx/read/measure.h"
#include "model/sorting.h"

#include <algorithm>

namespace yieldc {
namespace {

void addSizes(const cxx::Function &function, const cxx::MeasuredFrame &frame,
              FunctionReport &report) {
    report.frameBytes = frame.bytes;
    for (const auto &[index, extent] : frame.parts)
        if (const cxx::Part &part = function.parts[index]; !part.name.empty() && extent.bytes > 0)
            report.fields.push_back(
                {part.name, frame.localsOffset + extent.offset, extent.bytes, part.purpose});
    sortBy(report.fields, &FieldReport::offset);
}

// A coroutine that is left out can still be used through its prototype, which allocates.
std::string checkedHeader(const cxx::Program &program,
                          const std::map<Index, cxx::MeasuredFrame> &frames,
                          const std::vector<std::string> &commandLine, const Options &options,
                          Diagnostics &diagnostics) {
    const bool mustBeWhole = options.header == HeaderPolicy::Complete;
    std::map<Index, cxx::Reserve> reserves;
    for (const auto &[index, frame] : frames) {
        const cxx::Function &function = program.functions[index];
        if (function.offer && function.offer->privateName.empty())
            reserves[index] = {frame.allocatedBytes, frame.allocatedAlign};
        else if (function.offer && mustBeWhole)
            diagnostics.error(function.location, "the signature of " + inQuotes(function.name) +
                                                     " uses " +
                                                     inQuotes(function.offer->privateName) +
                                                     ", which only its own file declares; move "
                                                     "that to a header, or use --partial-header");
    }
    std::string header = cxx::emitHeader(program, reserves);
    if (reserves.empty() || cxx::measure(commandLine, options.headerPath, header))
        return header;
    if (mustBeWhole)
        diagnostics.error(program.functions[reserves.begin()->first].location,
                          "the generated header does not compile alone; let each header that this "
                          "file includes include what it needs");
    return cxx::emitHeader(program, {});
}

} // namespace

void lowerCxx(const cxx::Program &program, const std::vector<std::string> &commandLine,
              const Options &options, Lowered &lowered, Diagnostics &diagnostics) {
    const cxx::States states = cxx::numberStates(program, options);
    lowered.source = cxx::emitFile(program, states, options, cxx::Purpose::Compile);
    if (program.isHeader)
        lowered.movedIncludes = program.includes;
    const bool wantsHeader = options.header != HeaderPolicy::None;
    if (wantsHeader)
        lowered.header = cxx::emitHeader(program, {});
    const bool offers =
        wantsHeader && std::ranges::any_of(program.functions, [](const cxx::Function &each) {
            return each.offer.has_value();
        });
    if (program.functions.empty() || (!offers && !options.report && !options.maxFrameBytes))
        return;
    const auto frames =
        cxx::measure(commandLine, options.headerPath,
                     cxx::emitFile(program, states, options, cxx::Purpose::Measure));
    if (!frames && !options.report && !options.maxFrameBytes)
        return; // the compiler will say what is wrong
    if (!frames) {
        diagnostics.error(
            program.functions.front().location,
            "the frames of this file can't be measured; compile the output to see why");
        return;
    }
    if (offers)
        lowered.header = checkedHeader(program, *frames, commandLine, options, diagnostics);
    for (Index index = 0; index < program.functions.size(); ++index) {
        const cxx::Function &function = program.functions[index];
        FunctionReport report = cxx::describe(program, states, index);
        if (const auto frame = frames->find(index); frame != frames->end())
            addSizes(function, frame->second, report);
        checkFrameSize(report, function.location, options, diagnostics);
        lowered.functions.push_back(std::move(report));
    }
    sortBy(lowered.functions, &FunctionReport::line);
}

} // namespace yieldc
