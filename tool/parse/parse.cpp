#include "parse/parse.h"

#include "model/banner.h"
#include "parse/own_header.h"
#include "parse/preprocessor_log.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/Utils.h>
#include <clang/Sema/SemaConsumer.h>
#include <clang/Tooling/Tooling.h>
#include <llvm/Support/thread.h>

#include <set>

namespace yieldc {
namespace {

using namespace clang;

void print(const Diagnostics &diagnostics, DiagnosticsEngine &engine) {
    engine.setIgnoreAllWarnings(false);
    std::set<std::pair<Location, std::string_view>> printed; // each instantiation may say the same
    for (const Diagnostic &diagnostic : diagnostics.all()) {
        if (diagnostic.severity != Diagnostic::Severity::Note &&
            !printed.emplace(diagnostic.location, diagnostic.message).second)
            continue;
        const auto level =
            diagnostic.severity == Diagnostic::Severity::Error     ? DiagnosticsEngine::Error
            : diagnostic.severity == Diagnostic::Severity::Warning ? DiagnosticsEngine::Warning
                                                                   : DiagnosticsEngine::Note;
        engine.Report(SourceLocation::getFromRawEncoding(diagnostic.location),
                      engine.getCustomDiagID(level, "%0"))
            << diagnostic.message;
    }
}

class Consumer : public SemaConsumer {
public:
    explicit Consumer(const ProgramConsumer &consume) : consume_(consume) {}

    void InitializeSema(Sema &sema) override {
        sema_ = &sema;
        record(sema, log_);
    }

    void HandleTranslationUnit(ASTContext &ast) override {
        if (ast.getDiagnostics().hasErrorOccurred())
            return;
        Diagnostics diagnostics;
        consume_.parsed({*sema_, log_, ast.getLangOpts().CPlusPlus != 0}, diagnostics);
        print(diagnostics, ast.getDiagnostics());
    }

private:
    PreprocessorLog log_;
    const ProgramConsumer &consume_;
    Sema *sema_ = nullptr;
};

class AllDependencies : public DependencyCollector {
public:
    bool needSystemDependencies() override { return true; }
};

class Action : public ASTFrontendAction {
public:
    Action(const Options &options, const ProgramConsumer &consume,
           DependencyCollector &dependencies)
        : options_(options), consume_(consume), dependencies_(dependencies) {}

protected:
    bool BeginInvocation(CompilerInstance &compiler) override {
        ignoreEarlierHeader(compiler, options_.headerPath);
        return true;
    }

    std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler,
                                                   StringRef /*file*/) override {
        dependencies_.attachToPreprocessor(compiler.getPreprocessor());
        allowUnwrittenHeader(compiler.getPreprocessor(), options_.headerPath);
        return std::make_unique<Consumer>(consume_);
    }

    void ExecuteAction() override {
        const SourceManager &sources = getCompilerInstance().getSourceManager();
        const StringRef text = sources.getBufferData(sources.getMainFileID());
        if (!isGenerated(text)) {
            ASTFrontendAction::ExecuteAction();
            return;
        }
        consume_.alreadyLowered(text);
    }

private:
    const Options &options_;
    const ProgramConsumer &consume_;
    DependencyCollector &dependencies_;
};

} // namespace

std::optional<std::vector<std::string>> parse(const std::vector<std::string> &commandLine,
                                              const Options &options,
                                              const ProgramConsumer &consume) {
    std::vector<std::string> command = commandLine;
    // Clang alone makes errors of these habits of old C.
    command.insert(command.begin() + 1, {"-fsyntax-only", "-D__YIELDC__", "-Wno-implicit-int",
                                         "-Wno-implicit-function-declaration"});
    AllDependencies dependencies;
    bool succeeded = false;
    llvm::thread(std::optional(parserStackBytes), [&] {
        const llvm::IntrusiveRefCntPtr files(new FileManager({}));
        succeeded =
            tooling::ToolInvocation(
                command, std::make_unique<Action>(options, consume, dependencies), files.get())
                .run();
    }).join();
    return succeeded ? std::optional(dependencies.getDependencies().vec()) : std::nullopt;
}

} // namespace yieldc
