#include "report/function_reports.h"

#include "model/sorting.h"

namespace yieldc {
namespace {

// They are the host's, which would mislead.
void forgetSizes(FrameReport &frame) {
    frame.bytes = 0;
    for (FieldReport &field : frame.fields)
        field.offset = field.bytes = 0;
}

} // namespace

std::vector<FunctionReport> reportFunctions(const FileSummary &file, const FilePlan &plan,
                                            std::vector<FrameReport> frames, const Options &options,
                                            Diagnostics &diagnostics) {
    std::vector<FunctionReport> reports;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const Summary &coroutine = file.coroutines[file.defined[i]];
        const Decision &decision = plan.decisions[file.defined[i]];
        FrameReport &frame = frames[i];
        if (options.maxFrameBytes && frame.bytes > *options.maxFrameBytes)
            diagnostics.error(coroutine.location, "the frame of " + inQuotes(coroutine.name) +
                                                      " takes " + std::to_string(frame.bytes) +
                                                      " bytes, more than --max-frame=" +
                                                      std::to_string(*options.maxFrameBytes) +
                                                      "; --explain shows what it holds");
        sortBy(frame.fields, &FieldReport::offset);
        if (!options.compiler.knowsSizes())
            forgetSizes(frame);
        reports.push_back({coroutine.name, decision.engine, decision.reason, decision.allocates,
                           std::move(frame), options.compiler.knowsSizes(), coroutine.isTwin,
                           coroutine.twinPath});
    }
    return reports;
}

} // namespace yieldc
