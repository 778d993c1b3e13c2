#include "cxx/language.h"

#include "cxx/ast/syntax.h"
#include "cxx/dump.h"
#include "cxx/emit/description.h"
#include "cxx/emit/file.h"
#include "cxx/emit/header.h"
#include "cxx/emit/states.h"
#include "cxx/header_check.h"
#include "cxx/link/coroutine_uses.h"
#include "cxx/link/early_layouts.h"
#include "cxx/link/naming.h"
#include "cxx/output_check.h"
#include "cxx/read/assumptions.h"
#include "cxx/read/form_arguments.h"
#include "cxx/read/generator_calls.h"
#include "cxx/read/included_templates.h"
#include "cxx/read/own_frames.h"
#include "cxx/rewrite/whole_file.h"
#include "cxx/summary.h"
#include "model/sorting.h"
#include "parse/conditional_guards.h"
#include "parse/nesting.h"

#include <clang/AST/Attr.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

NameSet findTakenNames(const ASTContext &ast) {
    NameSet taken;
    for (const auto &entry : ast.Idents)
        if (entry.getKey().starts_with("yc_"))
            taken.insert(entry.getKey().str());
    return taken;
}

bool isWithinLimits(File &file) {
    for (const Routine *routine : file.catalog.defined()) {
        if (!routine->isCoroutine())
            continue;
        if (!file.sema.getPreprocessor().isMacroDefined("YC_CXX"))
            file.error(
                routine->function->getLocation(),
                "a C++ coroutine needs C++14 or later, and the headers of the standard library");
        else if (const Stmt *deep = findTooDeep(routine->function->getBody()))
            file.error(deep->getBeginLoc(), nestingMessage());
    }
    return !file.diagnostics.failed();
}

// -xc++ makes Clang take a header for a source file.
bool isHeader(const ASTContext &ast, const Source &source) {
    return ast.getLangOpts().IsHeaderFile ||
           llvm::sys::path::extension(source.fileNames.front()).starts_with_insensitive(".h");
}

// Clang ignores it, so the tree doesn't show which functions it applies to.
bool hasTargetPragma(const Source &source) {
    return llvm::Regex("GCC[[:space:]]+target").match(source.text);
}

void addSizes(const LoweredFunction &function, const ProbedFrame &frame, FrameReport &report) {
    report.bytes = frame.bytes;
    for (const auto &[index, extent] : frame.parts)
        if (const FramePart &part = function.parts[index]; !part.name.empty() && extent.bytes > 0)
            report.fields.push_back(
                {part.name, frame.localsOffset + extent.offset, extent.bytes, part.purpose});
}

class CxxLanguage final : public Language {
public:
    CxxLanguage(const ParsedFile &parsed, const Options &options, Retreats &retreats,
                Diagnostics &diagnostics)
        : parsed_(parsed), options_(options), diagnostics_(diagnostics),
          ast_(parsed.sema.getASTContext()),
          map_(parsed.sema.getPreprocessor(), parsed.log, {}, program_.source),
          isHeader_(isHeader(ast_, program_.source)),
          text_(map_, program_.source, ast_.getSourceManager()),
          catalog_(parsed.sema, text_, isHeader_, diagnostics), takenNames_(findTakenNames(ast_)),
          macros_(parsed.sema.getPreprocessor(), parsed.log),
          file_{.ast = ast_,
                .sema = parsed.sema,
                .map = map_,
                .text = text_,
                .catalog = catalog_,
                .program = program_,
                .diagnostics = diagnostics,
                .takenNames = takenNames_,
                .macros = macros_,
                .retreats = retreats,
                .isHeader = isHeader_,
                .wantsTransitions = options.transitions,
                .hasTargetPragma = hasTargetPragma(program_.source),
                .mayCopyBodies = options.goal != Goal::Size,
                .faults = options.faults} {
        program_.isHeader = isHeader_;
        program_.namesTargets =
            file_.hasTargetPragma || llvm::any_of(catalog_.defined(), [](const Routine *each) {
                return each->function->hasAttr<TargetAttr>();
            });
    }

    FileSummary summarize() override {
        if (!isWithinLimits(file_) || !hasForms())
            return {};
        for (const LoggedInclude &include : parsed_.log.includes)
            program_.includes.push_back(include.directive);
        surveyMacros();
        uses_ = findUses(file_);
        addOmittedArguments(file_, checkForms(file_));
        checkKeptGenerators(file_);
        if (diagnostics_.failed())
            return {};
        nameCoroutines(file_, uses_);
        summarized_ = summarizeFile(file_, uses_);
        return summarized_.summary;
    }

    void lower(const FilePlan &plan) override {
        if (!hasForms())
            return;
        applyPlan(file_, summarized_, plan);
        scheduleLayouts(summarized_.summary, summarized_.routines, plan);
        checkIncludedTemplates(file_);
        checkLibraryTemplates(file_, parsed_.instantiations);
        checkAssumptions(file_);
        checkFramesAreComplete(file_, uses_);
        if (diagnostics_.failed())
            return;
        rewriteFile(file_, uses_);
        if (file_.retreats.arePending())
            return;
        checkOwnersOfFrames(file_, uses_);
        guardBodies();
        states_ = numberStates(program_, options_);
    }

    std::string writeSource() override {
        std::string output = emitFile(program_, states_, options_, Purpose::Compile, diagnostics_);
        const auto compile = [&](const std::vector<std::string> &command) {
            return compileOutput(output, command);
        };
        if (program_.isChanged || file_.drivesDependentName)
            answerOutputErrors(file_, compileStrictly(compile, program_.source.text,
                                                      parsed_.commandLine, options_.headerPath));
        return output;
    }

    std::string writeHeader() override {
        return offersFrames()
                   ? checkedHeader(program_, frames_, parsed_.commandLine, options_, diagnostics_)
                   : emitHeader(program_, {});
    }

    std::vector<FrameReport> describeFrames() override {
        std::vector<FrameReport> reports;
        for (const Index defined : summarized_.summary.defined) {
            const Index index = summarized_.routines[defined]->rewritten;
            FrameReport &report = reports.emplace_back(describe(program_, states_, index));
            if (const auto frame = frames_.find(index); frame != frames_.end())
                addSizes(program_.functions[index], frame->second, report);
        }
        return reports;
    }

    [[nodiscard]] std::vector<std::string> movedIncludes() const override {
        return isHeader_ ? program_.includes : std::vector<std::string>();
    }

    [[nodiscard]] const Source &source() const override { return program_.source; }
    void dumpBodies(std::ostream &out) const override { dumpProgram(out, program_, states_); }

private:
    // Without <yieldc.h> there is nothing to lower.
    [[nodiscard]] bool hasForms() const {
        return parsed_.sema.getPreprocessor().isMacroDefined("YC_CXX");
    }

    void surveyMacros() {
        MacroSurvey survey(macros_, parsed_.log, map_, program_.source, ast_);
        for (Routine *routine : catalog_.defined()) {
            if (routine->isCoroutine())
                routine->macroUses = survey.ofCoroutine(routine->function);
            else if (hasWork(file_, *routine))
                survey.checkRewrittenMacros(routine->function);
        }
    }

    void guardBodies() {
        for (const Routine *routine : catalog_.defined()) {
            const Routine *outer = routine->outer;
            while (outer != nullptr && !outer->isCoroutine())
                outer = outer->outer;
            if (routine->isCoroutine() && outer == nullptr)
                guardConditionals(parsed_.sema.getPreprocessor(), parsed_.log, routine->body,
                                  program_.source);
        }
        sortBy(program_.source.guards, &ConditionalGuard::offset);
    }

    [[nodiscard]] bool offersFrames() const {
        return options_.header != HeaderPolicy::None &&
               llvm::any_of(program_.functions,
                            [](const LoweredFunction &each) { return each.offer.has_value(); });
    }

    // The same parse measures the frames, if anything needs their sizes.
    std::vector<ReparseError> compileOutput(const std::string &output,
                                            const std::vector<std::string> &command) {
        Options withLines = options_;
        withLines.lineDirectives = true;
        Diagnostics saidAlready;
        const bool needsEverySize = options_.report || options_.maxFrameBytes;
        if (!needsEverySize && !offersFrames())
            return findErrorsIn(options_.lineDirectives ? output
                                                        : emitFile(program_, states_, withLines,
                                                                   Purpose::Compile, saidAlready),
                                command, options_.headerPath);
        const bool hasTemplates = llvm::any_of(catalog_.defined(), [](const Routine *each) {
            return each->isCoroutine() && each->function->isTemplated();
        });
        Measured measured =
            measure(command, options_.headerPath,
                    emitFile(program_, states_, withLines, Purpose::Measure, saidAlready),
                    needsEverySize && hasTemplates ? Bodies::Parse : Bodies::Skip);
        frames_ = std::move(measured.frames);
        return measured.errors;
    }

    const ParsedFile &parsed_;
    const Options &options_;
    Diagnostics &diagnostics_;
    ASTContext &ast_;
    LoweredFile program_;
    const SourceMap map_;
    const bool isHeader_;
    EditedText text_;
    Catalog catalog_;
    const NameSet takenNames_;
    MacroChoices macros_;
    File file_;

    std::vector<CoroutineUse> uses_;
    Summarized summarized_;
    States states_;
    std::map<Index, ProbedFrame> frames_;
};

} // namespace

std::unique_ptr<Language> readAsCxx(const ParsedFile &file, const Options &options,
                                    Retreats &retreats, Diagnostics &diagnostics) {
    return std::make_unique<CxxLanguage>(file, options, retreats, diagnostics);
}

} // namespace yieldc::cxx
