#include "driver/pipeline.h"

#include "c/language.h"
#include "c/search.h"
#include "cxx/language.h"
#include "model/banner.h"
#include "parse/parse.h"
#include "plan/planner.h"
#include "report/dump.h"
#include "report/function_reports.h"

#include <iostream>

namespace yieldc {
namespace {

void runStages(Language &language, const Options &options, const Retreats &retreats,
               Lowered &lowered, Diagnostics &diagnostics) {
    const auto mustStop = [&] { return diagnostics.failed() || retreats.arePending(); };
    const FileSummary summary = language.summarize();
    if (options.dumps.contains(Stage::Tokens))
        dumpTokens(std::cerr, language.source());
    if (options.dumps.contains(Stage::Summaries))
        dumpSummaries(std::cerr, summary);

    const FilePlan plan =
        makePlan(summary, options.engine, diagnostics, options.compiler.targetWithoutFibers);
    if (diagnostics.failed())
        return;
    if (options.dumps.contains(Stage::Plan))
        dumpPlan(std::cerr, summary, plan);

    language.lower(plan);
    if (mustStop())
        return;
    if (options.dumps.contains(Stage::Bodies))
        language.dumpBodies(std::cerr);

    lowered.source = language.writeSource();
    if (options.dumps.contains(Stage::Output))
        std::cerr << lowered.source;
    if (mustStop())
        return;
    lowered.movedIncludes = language.movedIncludes();
    if (options.describesSaves)
        lowered.saves = language.describeSaves();
    if (options.header != HeaderPolicy::None)
        lowered.header = language.writeHeader();
    if ((options.report || options.maxFrameBytes) && !summary.defined.empty() &&
        !diagnostics.failed())
        lowered.functions =
            reportFunctions(summary, plan, language.describeFrames(), options, diagnostics);
}

// Only the last attempt's diagnostics count. Each but the last takes some function one step
// further, and there are only two steps, so this ends.
void lowerParsed(const ParsedFile &file, const FileAnswers &answers, const Options &options,
                 Lowered &lowered, Diagnostics &diagnostics) {
    const Diagnostics earlier = diagnostics;
    Retreats retreats;
    do {
        retreats.takePending();
        diagnostics = earlier;
        const std::unique_ptr<Language> language =
            file.isCxx ? cxx::readAsCxx(file, options, retreats, diagnostics)
                       : readAsC(file, answers, options, diagnostics);
        runStages(*language, options, retreats, lowered, diagnostics);
    } while (retreats.arePending() && !diagnostics.failed());
}

} // namespace

LoweringResult lowerFile(const std::vector<std::string> &commandLine, const Options &options) {
    if (options.dumps.contains(Stage::Command))
        dumpCommand(std::cerr, commandLine);
    Lowered lowered;
    bool wasParsed = false;
    SearchedInput searched;
    const auto lower = [&](const ParsedFile &file, Diagnostics &diagnostics) {
        lowerParsed(file, searched.answers, options, lowered, diagnostics);
    };
    const auto parsed = [&](const ParsedFile &file, Diagnostics &diagnostics) {
        wasParsed = true;
        if (!file.isCxx)
            searched = searchC(file, options, diagnostics);
        if (searched.pastedText.empty() && !diagnostics.failed())
            lower(file, diagnostics);
    };
    const auto alreadyLowered = [&](std::string_view text) {
        lowered.source = text;
        lowered.header = std::string(banner) + "\n";
    };
    auto dependencies = parse(commandLine, options, {parsed, alreadyLowered});
    if (!dependencies ||
        (!searched.pastedText.empty() &&
         !parse(commandLine, options, {lower, alreadyLowered, &searched.pastedText})))
        return {std::nullopt, wasParsed};
    lowered.movedIncludes.insert(lowered.movedIncludes.end(), searched.movedIncludes.begin(),
                                 searched.movedIncludes.end());
    lowered.dependencies = std::move(*dependencies);
    return {std::move(lowered), wasParsed};
}

std::optional<ScannedFile> scanFile(const std::vector<std::string> &commandLine,
                                    const Options &options) {
    FileFacts facts;
    const auto parsed = [&](const ParsedFile &file, Diagnostics &) { facts = scanC(file); };
    auto dependencies = parse(commandLine, options, {parsed, [](std::string_view) {}});
    if (!dependencies)
        return std::nullopt;
    return ScannedFile{std::move(facts), std::move(*dependencies)};
}

} // namespace yieldc
