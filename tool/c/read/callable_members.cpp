#include "c/read/callable_members.h"

#include <clang/AST/ASTContext.h>

namespace yieldc {

using namespace clang;

namespace {

// Of an array. Further ones are rarely the first view of the same bytes, and would cost dearly.
constexpr std::uint64_t mostElements = 16;

class MemberFinder {
public:
    explicit MemberFinder(const ASTContext &ast) : ast_(ast) {}

    void addRecord(const RecordDecl *record, const std::string &pointer, std::uint64_t offset) {
        if (const RecordDecl *definition = record->getDefinition())
            for (const FieldDecl *field : definition->fields())
                add(field, field->getType(), pointer,
                    offset + (ast_.getFieldOffset(field) / ast_.getCharWidth()));
    }

    std::vector<CallableMember> found;

private:
    void add(const FieldDecl *field, QualType type, const std::string &pointer,
             std::uint64_t offset) {
        if (const ArrayType *array = ast_.getAsArrayType(type)) {
            const auto *fixed = dyn_cast<ConstantArrayType>(array);
            const std::uint64_t count =
                fixed != nullptr ? fixed->getSize().getLimitedValue(mostElements) : mostElements;
            const QualType element = array->getElementType();
            const std::size_t before = found.size();
            for (std::uint64_t i = 0; i < count && (i == 0 || found.size() > before); ++i)
                add(field, element, pointer,
                    offset + (i * ast_.getTypeSizeInChars(element).getQuantity()));
        } else if (isCallable(type)) {
            found.push_back({field, pointer + std::to_string(offset)});
        } else if (const RecordDecl *inner = type->getAsRecordDecl()) {
            addRecord(inner, pointer, offset);
        } else if (type->isPointerType() && pointer.empty()) {
            if (const RecordDecl *behind = type->getPointeeType()->getAsRecordDecl())
                addRecord(behind, std::to_string(offset) + "->", 0);
        }
    }

    const ASTContext &ast_;
};

} // namespace

bool isCallable(QualType type) {
    const clang::Type *element = type->getBaseElementTypeUnsafe();
    if (const auto *atomic = element->getAs<AtomicType>())
        element = atomic->getValueType().getTypePtr();
    return element->isFunctionPointerType() || element->isFunctionType();
}

std::vector<CallableMember> callableMembersOf(const RecordDecl *record) {
    MemberFinder finder(record->getASTContext());
    finder.addRecord(record, "", 0);
    return std::move(finder.found);
}

} // namespace yieldc
