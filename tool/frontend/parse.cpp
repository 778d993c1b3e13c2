#include "frontend/parse.h"

#include "frontend/program_builder.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Sema/SemaConsumer.h>
#include <clang/Tooling/Tooling.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/thread.h>

namespace yieldc {
namespace {

using namespace clang;

bool isGenerated(StringRef text) {
    return text.split('\n').first.contains(generatedMark);
}

void print(const Diagnostics &diagnostics, DiagnosticsEngine &engine) {
    engine.setIgnoreAllWarnings(false);
    for (const Diagnostic &diagnostic : diagnostics.all()) {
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
        record(sema, recording_);
    }

    void HandleTranslationUnit(ASTContext &ast) override {
        if (ast.getDiagnostics().hasErrorOccurred())
            return;
        Diagnostics diagnostics;
        Program program = buildProgram(*sema_, recording_, diagnostics);
        if (!diagnostics.failed())
            consume_(program, diagnostics);
        print(diagnostics, ast.getDiagnostics());
    }

private:
    Recording recording_;
    const ProgramConsumer &consume_;
    Sema *sema_ = nullptr;
};

class AllDependencies : public DependencyCollector {
public:
    bool needSystemDependencies() override { return true; }
};

// The input may include the header that this very run will write.
class UnwrittenHeader : public PPCallbacks {
public:
    explicit UnwrittenHeader(StringRef path) : name_(llvm::sys::path::filename(path)) {}

    bool FileNotFound(StringRef included) override {
        return llvm::sys::path::filename(included) == name_;
    }

private:
    StringRef name_;
};

class Action : public ASTFrontendAction {
public:
    Action(const std::string &ownHeader, const ProgramConsumer &consume,
           DependencyCollector &dependencies)
        : ownHeader_(ownHeader), consume_(consume), dependencies_(dependencies) {}

protected:
    // What it says about this file's coroutines may be out of date.
    bool BeginInvocation(CompilerInstance &compiler) override {
        const auto earlier = llvm::MemoryBuffer::getFile(ownHeader_);
        if (earlier && isGenerated((*earlier)->getBuffer()))
            compiler.getPreprocessorOpts().addRemappedFile(
                ownHeader_, llvm::MemoryBuffer::getMemBuffer("").release());
        return true;
    }

    std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler,
                                                   StringRef /*file*/) override {
        dependencies_.attachToPreprocessor(compiler.getPreprocessor());
        compiler.getPreprocessor().addPPCallbacks(std::make_unique<UnwrittenHeader>(ownHeader_));
        return std::make_unique<Consumer>(consume_);
    }

    void ExecuteAction() override {
        const SourceManager &sources = getCompilerInstance().getSourceManager();
        const StringRef text = sources.getBufferData(sources.getMainFileID());
        if (!isGenerated(text)) {
            ASTFrontendAction::ExecuteAction();
            return;
        }
        Program lowered;
        lowered.source.text = text.str();
        Diagnostics diagnostics;
        consume_(lowered, diagnostics);
    }

private:
    const std::string &ownHeader_;
    const ProgramConsumer &consume_;
    DependencyCollector &dependencies_;
};

} // namespace

std::optional<std::vector<std::string>> parse(const std::vector<std::string> &commandLine,
                                              const std::string &ownHeader,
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
                command, std::make_unique<Action>(ownHeader, consume, dependencies), files.get())
                .run();
    }).join();
    return succeeded ? std::optional(dependencies.getDependencies().vec()) : std::nullopt;
}

} // namespace yieldc
