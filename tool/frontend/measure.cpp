#include "frontend/measure.h"

#include "frontend/llvm_version.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Tooling/Tooling.h>

namespace yieldc {
namespace {

using namespace clang;
using Frames = std::map<std::string, MeasuredFrame>;

void measureMembers(const ASTContext &ast, const RecordDecl *record, const std::string &prefix,
                    std::uint64_t base, MeasuredFrame &frame) {
    for (const FieldDecl *field : record->fields()) {
        const std::string path = prefix + field->getNameAsString();
        const std::uint64_t offset = base + (ast.getFieldOffset(field) / ast.getCharWidth());
        frame.members[path] = {offset, ast.getTypeSize(field->getType()) / ast.getCharWidth()};
        const RecordDecl *inner = field->getType()->getAsRecordDecl();
        if (inner != nullptr && inner->getLexicalDeclContext() == record)
            measureMembers(ast, inner, path + ".", offset, frame);
    }
}

class Consumer : public ASTConsumer {
public:
    explicit Consumer(Frames &frames) : frames_(frames) {}

    void HandleTagDeclDefinition(TagDecl *tag) override {
        if (!tag->getName().starts_with("yc_frame_") || tag->isInvalidDecl())
            return;
        const ASTContext &ast = tag->getASTContext();
        MeasuredFrame &frame = frames_[tag->getNameAsString()];
        frame.bytes = ast.getTypeSizeInChars(typeOfTag(ast, tag)).getQuantity();
        measureMembers(ast, cast<RecordDecl>(tag), "", 0, frame);
    }

private:
    Frames &frames_;
};

class Action : public ASTFrontendAction {
public:
    Action(const std::string &lowered, Frames &frames) : lowered_(lowered), frames_(frames) {}

protected:
    bool BeginInvocation(CompilerInstance &compiler) override {
        compiler.getPreprocessorOpts().addRemappedFile(
            getCurrentFile(), llvm::MemoryBuffer::getMemBuffer(lowered_).release());
        compiler.getFrontendOpts().SkipFunctionBodies = true;
        compiler.getDiagnosticOpts().ShowCarets = false; // or errors are counted aloud
        return true;
    }

    std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance & /*compiler*/,
                                                   StringRef /*file*/) override {
        return std::make_unique<Consumer>(frames_);
    }

private:
    const std::string &lowered_;
    Frames &frames_;
};

} // namespace

Frames measureFrames(const std::vector<std::string> &commandLine, const std::string &lowered) {
    std::vector<std::string> command = commandLine;
    command.insert(command.begin() + 1, "-fsyntax-only");
    Frames frames;
    const llvm::IntrusiveRefCntPtr files(new FileManager({}));
    tooling::ToolInvocation invocation(command, std::make_unique<Action>(lowered, frames),
                                       files.get());
    IgnoringDiagConsumer quiet; // the user's compiler will say what is wrong with the user's code
    invocation.setDiagnosticConsumer(&quiet);
    invocation.run();
    return frames;
}

} // namespace yieldc
