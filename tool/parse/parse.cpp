#include "parse/parse.h"

#include "model/banner.h"
#include "parse/error_filter.h"
#include "parse/own_header.h"
#include "parse/preprocessor_log.h"
#include "parse/sdcc_limits.h"
#include "parse/unfollowed_flags.h"
#include "toolchain/system_headers.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/PreprocessorOptions.h>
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

class ParsedFileConsumer : public SemaConsumer {
public:
    ParsedFileConsumer(const std::vector<std::string> &commandLine, CompilerInstance &instance,
                       const CompilerFacts &facts, ErrorFilter &errors,
                       const ParseCallbacks &consume)
        : commandLine_(commandLine), instance_(instance), facts_(facts), errors_(errors),
          consume_(consume) {}

    void InitializeSema(Sema &sema) override {
        sema_ = &sema;
        record(sema, log_);
    }

    bool HandleTopLevelDecl(DeclGroupRef group) override {
        for (Decl *declaration : group) {
            errors_.noteDeclaration(declaration);
            if (const auto *function = dyn_cast<FunctionDecl>(declaration);
                function != nullptr && function->isTemplateInstantiation() && function->hasBody())
                instantiations_.push_back(function);
        }
        return true;
    }

    void HandleTranslationUnit(ASTContext &ast) override {
        errors_.settle(log_);
        if (ast.getDiagnostics().hasErrorOccurred())
            return;
        // The lowering must go by the rules that the compiler follows.
        if (facts_.hasConceptsInCxx17)
            instance_.getLangOpts().CPlusPlus20 = false;
        Diagnostics diagnostics;
        checkUnfollowedFlags(ast, facts_.unfollowedFlags, diagnostics);
        if (!facts_.passesStructs)
            checkSdccLimits(ast, log_, diagnostics);
        consume_.parsed(
            {*sema_, log_, commandLine_, instantiations_, ast.getLangOpts().CPlusPlus != 0},
            diagnostics);
        print(diagnostics, ast.getDiagnostics());
    }

private:
    PreprocessorLog log_;
    std::vector<const FunctionDecl *> instantiations_;
    const std::vector<std::string> &commandLine_;
    CompilerInstance &instance_;
    const CompilerFacts &facts_;
    ErrorFilter &errors_;
    const ParseCallbacks &consume_;
    Sema *sema_ = nullptr;
};

class AllDependencies : public DependencyCollector {
public:
    bool needSystemDependencies() override { return true; }
};

class Action : public ASTFrontendAction {
public:
    Action(const std::vector<std::string> &commandLine, const Options &options,
           const ParseCallbacks &consume, DependencyCollector &dependencies)
        : commandLine_(commandLine), options_(options), consume_(consume),
          dependencies_(dependencies) {}

protected:
    bool BeginInvocation(CompilerInstance &compiler) override {
        if (consume_.text != nullptr)
            compiler.getPreprocessorOpts().addRemappedFile(
                getCurrentFile(), llvm::MemoryBuffer::getMemBuffer(*consume_.text).release());
        ignoreEarlierHeader(compiler, options_.headerPath);
        errors_ = &ErrorFilter::install(compiler, options_.compiler.acceptsInput);
        return true;
    }

    std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler,
                                                   StringRef /*file*/) override {
        dependencies_.attachToPreprocessor(compiler.getPreprocessor());
        allowUnwrittenHeader(compiler.getPreprocessor(), options_.headerPath);
        return std::make_unique<ParsedFileConsumer>(commandLine_, compiler, options_.compiler,
                                                    *errors_, consume_);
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
    const std::vector<std::string> &commandLine_;
    const Options &options_;
    const ParseCallbacks &consume_;
    DependencyCollector &dependencies_;
    ErrorFilter *errors_ = nullptr;
};

} // namespace

std::optional<std::vector<std::string>> parse(const std::vector<std::string> &commandLine,
                                              const Options &options,
                                              const ParseCallbacks &consume) {
    std::vector<std::string> command = commandLine;
    command.insert(command.begin() + 1, {"-fsyntax-only", "-D__YIELDC__"});
    AllDependencies dependencies;
    bool succeeded = false;
    llvm::thread(std::optional(parserStackBytes), [&] {
        const llvm::IntrusiveRefCntPtr files(new FileManager({}, fileSystemFor(command)));
        succeeded =
            tooling::ToolInvocation(
                command, std::make_unique<Action>(commandLine, options, consume, dependencies),
                files.get())
                .run();
    }).join();
    return succeeded ? std::optional(dependencies.getDependencies().vec()) : std::nullopt;
}

} // namespace yieldc
