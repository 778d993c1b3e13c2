#include "frontend/measure.h"

#include "frontend/llvm_version.h"
#include "frontend/own_header.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Tooling/Tooling.h>

namespace yieldc {
namespace {

using namespace clang;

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

MeasuredParameter measureParameter(const ASTContext &ast, QualType type) {
    MeasuredParameter measured{type.getCanonicalType().getAsString()};
    const QualType object = type->isPointerType() ? type->getPointeeType() : type;
    if (object->isObjectType() && !object->isIncompleteType()) {
        measured.bytes = ast.getTypeSizeInChars(object).getQuantity();
        measured.align = ast.getTypeAlignInChars(object).getQuantity();
    }
    return measured;
}

class Consumer : public ASTConsumer {
public:
    explicit Consumer(Measurements &result) : result_(result) {}

    void HandleTranslationUnit(ASTContext &ast) override {
        result_.compiles = !ast.getDiagnostics().hasErrorOccurred();
        for (const Decl *declaration : ast.getTranslationUnitDecl()->decls()) {
            const auto *function = dyn_cast<FunctionDecl>(declaration);
            if (function == nullptr || function->isInvalidDecl() || !function->isFirstDecl() ||
                !function->getName().starts_with("yc_") || !function->isExternallyVisible())
                continue;
            for (const ParmVarDecl *parameter : function->parameters())
                result_.functions[function->getNameAsString()].push_back(
                    measureParameter(ast, parameter->getType()));
        }
    }

    void HandleTagDeclDefinition(TagDecl *tag) override {
        if (!tag->getName().starts_with("yc_frame_") || tag->isInvalidDecl())
            return;
        const ASTContext &ast = tag->getASTContext();
        MeasuredFrame &frame = result_.frames[tag->getNameAsString()];
        frame.bytes = ast.getTypeSizeInChars(typeOfTag(ast, tag)).getQuantity();
        measureMembers(ast, cast<RecordDecl>(tag), "", 0, frame);
    }

private:
    Measurements &result_;
};

class Action : public ASTFrontendAction {
public:
    Action(const std::string &ownHeader, const std::string &generated, Measurements &result)
        : ownHeader_(ownHeader), generated_(generated), result_(result) {}

protected:
    bool BeginInvocation(CompilerInstance &compiler) override {
        compiler.getPreprocessorOpts().addRemappedFile(
            getCurrentFile(), llvm::MemoryBuffer::getMemBuffer(generated_).release());
        ignoreEarlierHeader(compiler, ownHeader_);
        compiler.getFrontendOpts().SkipFunctionBodies = true;
        compiler.getDiagnosticOpts().ShowCarets = false; // or errors are counted aloud
        return true;
    }

    std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler,
                                                   StringRef /*file*/) override {
        allowUnwrittenHeader(compiler.getPreprocessor(), ownHeader_);
        return std::make_unique<Consumer>(result_);
    }

private:
    const std::string &ownHeader_;
    const std::string &generated_;
    Measurements &result_;
};

} // namespace

Measurements measure(const std::vector<std::string> &commandLine, const std::string &ownHeader,
                     const std::string &generated) {
    std::vector<std::string> command = commandLine;
    command.insert(command.begin() + 1, "-fsyntax-only");
    Measurements result;
    const llvm::IntrusiveRefCntPtr files(new FileManager({}));
    tooling::ToolInvocation invocation(
        command, std::make_unique<Action>(ownHeader, generated, result), files.get());
    IgnoringDiagConsumer quiet; // the user's compiler will say what is wrong with the user's code
    invocation.setDiagnosticConsumer(&quiet);
    invocation.run();
    return result;
}

} // namespace yieldc
