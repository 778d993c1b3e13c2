#include "parse/reparse.h"

#include "parse/error_filter.h"
#include "parse/own_header.h"
#include "toolchain/system_headers.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Tooling/Tooling.h>

namespace yieldc {
namespace {

using namespace clang;

class ReparseAction : public ASTFrontendAction {
public:
    ReparseAction(const std::string &ownHeader, const std::string &generated, Bodies bodies,
                  std::unique_ptr<ASTConsumer> consumer)
        : ownHeader_(ownHeader), generated_(generated), bodies_(bodies),
          consumer_(std::move(consumer)) {}

protected:
    bool BeginInvocation(CompilerInstance &compiler) override {
        compiler.getPreprocessorOpts().addRemappedFile(
            getCurrentFile(), llvm::MemoryBuffer::getMemBuffer(generated_).release());
        ignoreEarlierHeader(compiler, ownHeader_);
        compiler.getFrontendOpts().SkipFunctionBodies = bodies_ == Bodies::Skip;
        compiler.getDiagnosticOpts().ShowCarets = false;     // or errors are counted aloud
        ErrorFilter::install(compiler, [] { return true; }); // the first parse asked the compiler
        return true;
    }

    std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler,
                                                   StringRef /*file*/) override {
        allowUnwrittenHeader(compiler.getPreprocessor(), ownHeader_);
        return std::move(consumer_);
    }

private:
    const std::string &ownHeader_;
    const std::string &generated_;
    Bodies bodies_;
    std::unique_ptr<ASTConsumer> consumer_;
};

class ErrorKeeper : public DiagnosticConsumer {
public:
    std::vector<ReparseError> all;

    void HandleDiagnostic(DiagnosticsEngine::Level level,
                          const clang::Diagnostic &diagnostic) override {
        if (level != DiagnosticsEngine::Note)
            isAboutError_ = level >= DiagnosticsEngine::Error;
        if (!isAboutError_)
            return;
        if (level != DiagnosticsEngine::Note) {
            llvm::SmallString<128> message;
            diagnostic.FormatDiagnostic(message);
            all.push_back({message.str().str(), {}});
        }
        if (diagnostic.getLocation().isInvalid())
            return;
        const SourceManager &sources = diagnostic.getSourceManager();
        const SourceLocation place = sources.getExpansionLoc(diagnostic.getLocation());
        if (const PresumedLoc presumed = sources.getPresumedLoc(place);
            sources.isWrittenInMainFile(place))
            all.back().places.push_back({presumed.getFilename(), presumed.getLine()});
    }

private:
    bool isAboutError_ = false;
};

} // namespace

std::vector<ReparseError> reparse(const std::vector<std::string> &commandLine,
                                  const std::string &ownHeader, const std::string &generated,
                                  Bodies bodies, std::unique_ptr<ASTConsumer> consumer) {
    std::vector<std::string> command = commandLine;
    command.insert(command.begin() + 1,
                   {"-fsyntax-only", "-ftemplate-backtrace-limit=0", "-ferror-limit=1000"});
    const llvm::IntrusiveRefCntPtr files(new FileManager({}, fileSystemFor(command)));
    tooling::ToolInvocation invocation(
        command, std::make_unique<ReparseAction>(ownHeader, generated, bodies, std::move(consumer)),
        files.get());
    ErrorKeeper errors;
    invocation.setDiagnosticConsumer(&errors);
    invocation.run();
    return errors.all;
}

} // namespace yieldc
