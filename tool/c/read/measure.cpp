#include "c/read/measure.h"

#include "parse/llvm_version.h"
#include "parse/reparse.h"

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

class Measurer : public ASTConsumer {
public:
    explicit Measurer(Measurements &result) : result_(result) {}

    void HandleTranslationUnit(ASTContext &ast) override {
        result_.pointerBytes = ast.getTypeSizeInChars(ast.VoidPtrTy).getQuantity();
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
        frame.align = ast.getTypeAlignInChars(typeOfTag(ast, tag)).getQuantity();
        measureMembers(ast, cast<RecordDecl>(tag), "", 0, frame);
    }

private:
    Measurements &result_;
};

} // namespace

Measurements measure(const std::vector<std::string> &commandLine, const std::string &ownHeader,
                     const std::string &generated) {
    Measurements result;
    reparse(commandLine, ownHeader, generated, Bodies::Skip, std::make_unique<Measurer>(result));
    return result;
}

} // namespace yieldc
