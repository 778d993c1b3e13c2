#include "cxx/ast/aggregates.h"

#include "cxx/ast/dependent.h"

namespace yieldc::cxx {

using namespace clang;

const CXXRecordDecl *aggregateOf(QualType type) {
    const CXXRecordDecl *record = definitionOf(type);
    return record != nullptr && record->isAggregate() && !record->isUnion() &&
                   record->getNumBases() == 0 && !record->isInStdNamespace()
               ? record
               : nullptr;
}

std::vector<QualType> fieldTypes(QualType type, const InitListExpr *list) {
    const CXXRecordDecl *record = type.isNull() ? nullptr : aggregateOf(type);
    if (record == nullptr ||
        llvm::any_of(list->inits(), llvm::IsaPred<PackExpansionExpr, DesignatedInitExpr>))
        return {};
    std::vector<QualType> types;
    for (const FieldDecl *field : record->fields())
        types.push_back(field->getType());
    // With more initialisers than that, some inner braces are left out.
    return types.size() == list->getNumInits() ? types : std::vector<QualType>();
}

} // namespace yieldc::cxx
