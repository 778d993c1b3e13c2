#include "c/language.h"

#include "c/dump.h"
#include "c/emit/description.h"
#include "c/emit/file.h"
#include "c/emit/header.h"
#include "c/emit/old_saves.h"
#include "c/header_check.h"
#include "c/passes.h"
#include "c/read/call_facts.h"
#include "c/read/measure.h"
#include "c/read/program_builder.h"
#include "c/summary.h"

namespace yieldc {
namespace {

class CLanguage final : public Language {
public:
    CLanguage(const ParsedFile &file, const FileAnswers &answers, const Options &options,
              Diagnostics &diagnostics)
        : file_(file), answers_(answers), options_(options), diagnostics_(diagnostics) {
        if (!options_.compiler.passesStructs) // which start functions return
            options_.goal = Goal::Size;
        if (!options_.goal)
            options_.goal = optimisesForSize(file) ? Goal::Size : Goal::Speed;
    }

    FileSummary summarize() override {
        program_ = buildProgram(file_, answers_, options_, diagnostics_);
        if (diagnostics_.failed())
            return {};
        plans_ =
            runPassesBeforePlanning(program_, options_.goal.value_or(Goal::Speed), diagnostics_);
        return summarizeProgram(program_, plans_);
    }

    void lower(const FilePlan &plan) override {
        frameOrder_ = plan.frameOrder;
        dropCopiesOnStacks(program_, plan, plans_, diagnostics_);
        runPassesAfterPlanning(program_, plan, options_, plans_, diagnostics_);
        if (options_.oldSaves && !diagnostics_.failed())
            checkOldSaves(program_, plans_, *options_.oldSaves, diagnostics_);
    }

    std::string writeSource() override {
        symbols_.emplace(program_, plans_, options_);
        output_ = emitFile(program_, plans_, frameOrder_, options_, *symbols_, diagnostics_);
        if (options_.header != HeaderPolicy::None)
            makeHeader();
        return output_;
    }

    std::string writeHeader() override { return header_.text; }

    std::string describeSaves() override { return saveDescriptionText(program_, plans_); }

    std::vector<FrameReport> describeFrames() override {
        std::vector<FrameReport> reports;
        for (const Index index : definedCoroutines(program_)) {
            FrameReport &report =
                reports.emplace_back(describePlan(program_, index, plans_[index], options_));
            if (!program_.coroutines[index].variadic) // which has no frame
                addSizes(index, report);
        }
        return reports;
    }

    [[nodiscard]] std::vector<std::string> movedIncludes() const override {
        return program_.isHeader ? program_.includes : std::vector<std::string>();
    }

    [[nodiscard]] const Source &source() const override { return program_.source; }
    void dumpBodies(std::ostream &out) const override { dumpProgram(out, program_, plans_); }

private:
    // Along with the source, which gets the same checks of the frames' layouts.
    void makeHeader() {
        const auto emit = [this](const std::set<Index> &altered) {
            return emitHeader(program_, plans_, frameOrder_, altered, options_.header, *symbols_,
                              diagnostics_);
        };
        header_ = emit({});
        if (!(header_.repeatsIncludes || header_.spellsConstants) || diagnostics_.failed())
            return;
        const std::set<Index> altered =
            findAltered(measuredOutput(), measureText(header_.text), frameOrder_, *symbols_);
        if (!altered.empty())
            header_ = emit(altered);
        if (options_.compiler.knowsSizes())
            addLayoutChecks(program_, plans_, measuredOutput(), *symbols_, header_, output_);
    }

    [[nodiscard]] Measurements measureText(const std::string &text) const {
        return measure(file_.commandLine, options_.headerPath, text);
    }

    // On demand, since it costs a parse.
    const Measurements &measuredOutput() {
        if (!measured_)
            measured_ = measureText(output_);
        return *measured_;
    }

    void addSizes(Index index, FrameReport &report) {
        const auto &frames = measuredOutput().frames;
        const auto frame = frames.find(symbols_->frameTag(index));
        if (frame == frames.end()) {
            const Coroutine &coroutine = program_.coroutines[index];
            diagnostics_.error(coroutine.location,
                               "the frame of " + inQuotes(coroutine.name) +
                                   " can't be measured; compile the output to see why");
            return;
        }
        report.bytes = frame->second.bytes;
        for (FieldReport &field : report.fields) {
            const Extent &extent = frame->second.members.at(field.path);
            field.offset = extent.offset;
            field.bytes = extent.bytes;
        }
    }

    const ParsedFile &file_;
    const FileAnswers &answers_;
    Options options_;
    Diagnostics &diagnostics_;
    Program program_;
    Plans plans_;
    std::vector<Index> frameOrder_;
    std::optional<Symbols> symbols_;
    std::string output_;
    Header header_;
    std::optional<Measurements> measured_;
};

} // namespace

FileFacts scanC(const ParsedFile &file) {
    return readCallFacts(file);
}

std::unique_ptr<Language> readAsC(const ParsedFile &file, const FileAnswers &answers,
                                  const Options &options, Diagnostics &diagnostics) {
    return std::make_unique<CLanguage>(file, answers, options, diagnostics);
}

} // namespace yieldc
