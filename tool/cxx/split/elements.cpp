#include "cxx/split/elements.h"

#include "cxx/ast/aggregates.h"
#include "cxx/ast/spelling.h"
#include "cxx/ast/syntax.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

// A field's type with the arguments of its class template, in the simple cases. Null for others.
QualType substituted(const ASTContext &ast, QualType type, ArrayRef<TemplateArgument> arguments) {
    if (!type->isDependentType())
        return type;
    if (const ConstantArrayType *array = ast.getAsConstantArrayType(type)) {
        const QualType element = substituted(ast, array->getElementType(), arguments);
        return element.isNull() ? element
                                : ast.getConstantArrayType(element, array->getSize(), nullptr,
                                                           ArraySizeModifier::Normal, 0);
    }
    const auto *parameter = type->getAs<TemplateTypeParmType>();
    return parameter != nullptr && parameter->getDepth() == 0 &&
                   parameter->getIndex() < arguments.size() &&
                   arguments[parameter->getIndex()].getKind() == TemplateArgument::Type
               ? arguments[parameter->getIndex()].getAsType()
               : QualType();
}

const Expr *valueAt(const InitListExpr *list, unsigned index) {
    return index < list->getNumInits() ? list->getInit(index) : nullptr;
}

// Whether an array's initialisers would go on into its neighbour's.
bool lacksBraces(QualType type, const Expr *value) {
    return type->isArrayType() && value != nullptr && !isa<InitListExpr, StringLiteral>(value);
}

std::vector<Element> ofArray(const ArrayType *array, const Code &name, const InitListExpr *list) {
    const auto *sized = dyn_cast<ConstantArrayType>(array);
    const unsigned given = list->getNumInits();
    const auto *dependent = dyn_cast<DependentSizedArrayType>(array);
    const bool isUnsized = isa<IncompleteArrayType>(array) ||
                           (dependent != nullptr && dependent->getSizeExpr() == nullptr);
    if (sized != nullptr ? sized->getZExtSize() < given : !isUnsized)
        return {};
    const Code type = "std::remove_extent_t<" + name + ">";
    std::vector<Element> elements;
    for (unsigned i = 0; i < given; ++i) {
        if (lacksBraces(array->getElementType(), list->getInit(i)))
            return {};
        elements.push_back(
            {"[" + std::to_string(i) + "]", type, array->getElementType(), list->getInit(i)});
    }
    if (const std::uint64_t left = sized != nullptr ? sized->getZExtSize() - given : 0; left > 0)
        elements.push_back({"[" + std::to_string(given) + "]",
                            "yc::impl::sized<" + name + ", " + std::to_string(left) + ">",
                            {},
                            nullptr});
    return elements;
}

bool isSeparate(const FieldDecl *field) {
    return field->getIdentifier() != nullptr && !field->isBitField() &&
           !field->getType()->isReferenceType() && !field->hasInClassInitializer();
}

std::vector<Element> ofClass(const ASTContext &ast, QualType type, const Code &name,
                             const InitListExpr *list) {
    const CXXRecordDecl *record = aggregateOf(type);
    if (record == nullptr || !llvm::all_of(record->fields(), isSeparate))
        return {};
    // An alias template has arguments of its own.
    const auto *written = type->getAs<TemplateSpecializationType>();
    const ArrayRef<TemplateArgument> arguments = written != nullptr && !written->isTypeAlias()
                                                     ? written->template_arguments()
                                                     : ArrayRef<TemplateArgument>();
    std::vector<Element> elements;
    for (const FieldDecl *field : record->fields()) {
        const Expr *value = valueAt(list, field->getFieldIndex());
        if (lacksBraces(field->getType(), value))
            return {};
        const std::string access = "." + field->getNameAsString();
        elements.push_back({access, "YC_MEMBER_TYPE(" + access + ", " + name + ")",
                            substituted(ast, field->getType(), arguments), value});
    }
    // A lone initialiser may be a whole to copy.
    const bool mayCopy = list->getNumInits() == 1 && !isBraced(list->getInit(0));
    return mayCopy || elements.size() < list->getNumInits() ? std::vector<Element>() : elements;
}

} // namespace

std::vector<Element> writtenElements(const ASTContext &ast, QualType type, Code name,
                                     const InitListExpr *list) {
    if (list == nullptr || type.isNull() || !isDependent(list) ||
        llvm::any_of(list->inits(), llvm::IsaPred<PackExpansionExpr, DesignatedInitExpr>))
        return {};
    if (name.empty())
        name = spell(ast, type).value_or("");
    if (name.empty())
        return {};
    const ArrayType *array = ast.getAsArrayType(type);
    return array != nullptr ? ofArray(array, name, list) : ofClass(ast, type, name, list);
}

} // namespace yieldc::cxx
