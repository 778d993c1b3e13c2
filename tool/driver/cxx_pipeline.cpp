#include "driver/cxx_pipeline.h"

#include "emit/cxx/file.h"
#include "emit/cxx/report.h"
#include "emit/file.h"
#include "frontend/cxx/measure.h"
#include "lower/cxx/states.h"
#include "model/sorting.h"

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

} // namespace

void lowerCxx(const cxx::Program &program, const std::vector<std::string> &commandLine,
              const Options &options, Lowered &lowered, Diagnostics &diagnostics) {
    const cxx::States states = cxx::numberStates(program, options);
    lowered.source = cxx::emitFile(program, states, options, cxx::Purpose::Compile);
    if (options.header != HeaderPolicy::None)
        lowered.header = std::string(banner) + "\n#include <yieldc.h>\n";
    if (program.functions.empty() || (!options.report && !options.maxFrameBytes))
        return;
    const auto frames =
        cxx::measure(commandLine, options.headerPath,
                     cxx::emitFile(program, states, options, cxx::Purpose::Measure));
    if (!frames) {
        diagnostics.error(
            program.functions.front().location,
            "the frames of this file can't be measured; compile the output to see why");
        return;
    }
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
