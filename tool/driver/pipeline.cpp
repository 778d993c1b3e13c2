#include "driver/pipeline.h"

#include "c/analysis/call_graph.h"
#include "c/emit/description.h"
#include "c/emit/file.h"
#include "c/emit/header.h"
#include "c/header_check.h"
#include "c/planning.h"
#include "c/read/measure.h"
#include "c/read/program_builder.h"
#include "cxx/program_builder.h"
#include "driver/cxx_pipeline.h"
#include "model/sorting.h"
#include "parse/parse.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace yieldc {
namespace {

void addSizes(const MeasuredFrame &frame, FunctionReport &report) {
    report.frameBytes = frame.bytes;
    for (FieldReport &field : report.fields) {
        const Extent &extent = frame.members.at(field.path);
        field.offset = extent.offset;
        field.bytes = extent.bytes;
    }
    sortBy(report.fields, &FieldReport::offset);
}

std::vector<FunctionReport> reportOn(const Program &program, const Plans &plans,
                                     const Symbols &symbols,
                                     const std::map<std::string, MeasuredFrame> &frames,
                                     const Options &options, Diagnostics &diagnostics) {
    std::vector<FunctionReport> reports;
    for (const Index index : definedCoroutines(program)) {
        const Coroutine &coroutine = program.coroutines[index];
        FunctionReport report = describePlan(program, index, plans[index], options.transitions);
        if (const auto frame = frames.find(symbols.frameTag(index)); frame != frames.end())
            addSizes(frame->second, report);
        else if (!coroutine.variadic)
            diagnostics.error(coroutine.location,
                              "the frame of " + inQuotes(coroutine.name) +
                                  " can't be measured; compile the output to see why");
        checkFrameSize(report, coroutine.location, options, diagnostics);
        reports.push_back(std::move(report));
    }
    return reports;
}

std::string checkedHeader(const std::vector<std::string> &commandLine, const Options &options,
                          const Program &program, const Planned &planned,
                          llvm::function_ref<const Measurements &()> measureSource,
                          Symbols &symbols, Diagnostics &diagnostics) {
    const auto emit = [&](const std::set<Index> &altered) {
        return emitHeader(program, planned.plans, planned.frameOrder, altered, options.header,
                          symbols, diagnostics);
    };
    Header header = emit({});
    if (!header.repeatsIncludes || diagnostics.failed())
        return std::move(header.text);
    const std::set<Index> altered =
        findAltered(measureSource(), measure(commandLine, options.headerPath, header.text),
                    planned.frameOrder, symbols);
    if (!altered.empty())
        header = emit(altered);
    return std::move(header.text);
}

} // namespace

void checkFrameSize(const FunctionReport &report, Location location, const Options &options,
                    Diagnostics &diagnostics) {
    if (options.maxFrameBytes && report.frameBytes > *options.maxFrameBytes)
        diagnostics.error(location, "the frame of " + inQuotes(report.name) + " takes " +
                                        std::to_string(report.frameBytes) +
                                        " bytes, more than --max-frame=" +
                                        std::to_string(*options.maxFrameBytes) +
                                        "; --explain shows what it holds");
}

std::optional<Lowered> lowerFile(const std::vector<std::string> &commandLine,
                                 const Options &options) {
    Lowered lowered;
    const auto lower = [&](Program &program, Diagnostics &diagnostics) {
        const Planned planned = planProgram(program, options, diagnostics);
        if (diagnostics.failed())
            return;
        const auto &[plans, frameOrder] = planned;
        if (program.isHeader)
            lowered.movedIncludes = program.includes;
        Symbols symbols(program, plans, options);
        lowered.source = emitFile(program, plans, frameOrder, options, symbols, diagnostics);
        std::optional<Measurements> measured; // on demand, since it costs a parse
        const auto measureSource = [&]() -> const Measurements & {
            if (!measured)
                measured = measure(commandLine, options.headerPath, lowered.source);
            return *measured;
        };
        if (options.header != HeaderPolicy::None)
            lowered.header = checkedHeader(commandLine, options, program, planned, measureSource,
                                           symbols, diagnostics);
        if ((options.report || options.maxFrameBytes) && !frameOrder.empty() &&
            !diagnostics.failed())
            lowered.functions =
                reportOn(program, plans, symbols, measureSource().frames, options, diagnostics);
    };
    const auto parsed = [&](const ParsedFile &file, Diagnostics &diagnostics) {
        if (file.isCxx) {
            const cxx::Program program =
                cxx::buildProgram(file.sema, file.log, options, diagnostics);
            if (!diagnostics.failed())
                lowerCxx(program, commandLine, options, lowered, diagnostics);
        } else if (Program program = buildProgram(file.sema, file.log, diagnostics);
                   !diagnostics.failed()) {
            lower(program, diagnostics);
        }
    };
    const auto alreadyLowered = [&](std::string_view text) {
        Program program;
        program.source.text = text;
        Diagnostics diagnostics;
        lower(program, diagnostics);
    };
    auto dependencies = parse(commandLine, options, {parsed, alreadyLowered});
    if (!dependencies)
        return std::nullopt;
    lowered.dependencies = std::move(*dependencies);
    return lowered;
}

} // namespace yieldc
