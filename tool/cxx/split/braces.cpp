#include "cxx/split/braces.h"

#include "cxx/ast/common_types.h"
#include "cxx/ast/dependent.h"
#include "cxx/ast/spelling.h"
#include "cxx/ast/syntax.h"
#include "cxx/split/claims.h"
#include "cxx/split/elements.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

// Builds one whole. Each element destroys itself until that is complete.
class WholeBuilder {
public:
    WholeBuilder(Splitter &splitter, std::string whole)
        : splitter_(splitter), actions_(splitter.actions), whole_(std::move(whole)) {
        actions_.declare(declaration::PartsOf{whole_});
    }

    // `value` is null for the rest of an array.
    void addKnown(const std::string &access, QualType type, const Expr *value,
                  const InitListExpr *list) {
        const std::string name = aim(object() + access);
        if (const auto *unsaid = dyn_cast_or_null<CXXDefaultInitExpr>(value))
            splitter_.buildFromText(name, type->isScalarType(), spellDefault(unsaid).value_or(""));
        else
            fill({name}, isLeftOut(value) ? nullptr : value);
        declare(SlotKind::Element, name, splitter_.spelled(type, list));
    }

    void addWritten(const Element &element) {
        const std::string name = aim(object() + element.access);
        fill({.name = name,
              .fit = fitOf(element.value),
              .type = element.type,
              .declared = element.declared},
             element.value);
        declare(SlotKind::Element, name, element.type);
    }

    // By what the instantiations show. Only the whole, which is declared later, has the types.
    void addSeen(const Code &object, const InitListExpr *list) {
        const Instances &instances = splitter_.file.catalog.instances();
        for (const auto &[i, element] : llvm::enumerate(*instances.elements(list))) {
            const std::string &access = element.access;
            const Expr *value = i < list->getNumInits() ? list->getInit(i) : nullptr;
            if (isa_and_nonnull<InitListExpr>(value) &&
                isBuiltByElement(splitter_, value, Keep::Temporaries)) {
                addSeen(object + access, cast<InitListExpr>(value));
            } else if (const std::optional<Code> type = ownType(value)) {
                const std::string name = aim(object + access);
                fill({name}, value);
                declare(SlotKind::Element, name, *type);
            } else {
                const std::string name = splitter_.fresh("yc_element");
                const std::string stage = splitter_.fresh("yc_stage");
                actions_.declare(declaration::ElementStage{stage, name, object + access});
                if (element.defaultText.empty())
                    fill({stage, fitOf(value)}, value);
                else
                    splitter_.buildFromText(stage, element.isScalar, element.defaultText);
                declare(SlotKind::Tracked, name, "yc::impl::any_part");
            }
        }
    }

    [[nodiscard]] std::string object() const { return "(*" + whole_ + ")"; }
    void complete() { actions_.add(action::Complete{whole_, elements_}); }

private:
    static Destination::Fit fitOf(const Expr *value) {
        return isa_and_nonnull<StringLiteral>(value) ? Destination::Fit::Class
                                                     : Destination::Fit::Unknown;
    }

    [[nodiscard]] bool isLeftOut(const Expr *value) const {
        const Expr *written = value != nullptr ? asWritten(value) : nullptr;
        const auto *construction = dyn_cast_or_null<CXXConstructExpr>(written);
        const EditedText &text = splitter_.file.text;
        return written == nullptr || isa<ImplicitValueInitExpr>(written) ||
               (construction != nullptr && construction->getParenOrBraceRange().isInvalid()) ||
               text.is(text.range(written).begin, "}");
    }

    // That of an initialiser which always has the type of its element.
    [[nodiscard]] std::optional<Code> ownType(const Expr *value) const {
        const Instances::OperandUsage *usage =
            value != nullptr ? splitter_.file.catalog.instances().usage(value) : nullptr;
        return usage != nullptr && !usage->isConverted && hasType(value) &&
                       !isa<StringLiteral>(value->IgnoreParens())
                   ? splitter_.typeOf(value)
                   : std::nullopt;
    }

    std::string aim(const Code &place) {
        const std::string name = splitter_.fresh("yc_element");
        actions_.add(action::Aim{name, place});
        return name;
    }

    void fill(const Destination &element, const Expr *value) {
        if (value == nullptr)
            actions_.add(copyInto(element.name, "{}"));
        else
            splitter_.into(element, value, Keep::Temporaries);
    }

    void declare(SlotKind kind, const std::string &name, const Code &type) {
        actions_.declare(declaration::Slot{
            kind, name, type, {name, "an element that is built before its whole"}});
        elements_.push_back(name);
    }

    Splitter &splitter_;
    ActionList &actions_;
    std::string whole_;
    std::vector<std::string> elements_;
};

std::vector<Element> elementsToBuild(Splitter &splitter, QualType type, const Code &name,
                                     const InitListExpr *list, Keep keep) {
    const File &file = splitter.file;
    // Instantiations that are in sight would have shown any objects among the elements.
    if (list == nullptr || !splitter.needs(list, keep) ||
        (!file.isHeader && !file.catalog.instances().hasObject(list)))
        return {};
    return writtenElements(file.ast, type, name, list);
}

// Whether the braces are going into the slot of their own array.
bool fillsArray(const Splitter &splitter, const Expr *braces) {
    const QualType target = splitter.initialized.lookup(braces).declared;
    return !target.isNull() && target->isArrayType();
}

// Dependent braces that the instantiations show to be a list, whose array needs a slot.
std::optional<Code> holdSeenList(Splitter &splitter, const Expr *braces) {
    const File &file = splitter.file;
    const FunctionDecl *pattern = splitter.body.routine.function;
    const std::vector<Instances::Copy> arrays = file.catalog.instances().lastingArrays(braces);
    if (arrays.empty() || fillsArray(splitter, braces))
        return std::nullopt;
    const QualType element = commonElementType(file.sema, pattern, arrays);
    if (!element.isNull() && arrays.size() == file.catalog.instances().of(pattern).size())
        return holdList(splitter, braces, Lasts::Expression, element);
    splitter.obstacle(braces,
                      "keeps a list across a suspension whose type differs between instantiations");
    return Code();
}

} // namespace

std::optional<Code> restOfBraces(Splitter &splitter, const Expr *braces, Keep keep) {
    const bool isByElement = isBuiltByElement(splitter, braces, keep);
    if (isBuiltAsWritten(splitter, braces, keep) ||
        (isByElement && isa<CXXUnresolvedConstructExpr>(braces)))
        return valueIn(splitter.holdValue(braces));
    if (const auto *list = dyn_cast<InitListExpr>(braces);
        list != nullptr && isDependent(list) && splitter.file.catalog.instances().isList(list) &&
        !fillsArray(splitter, list))
        return holdList(splitter, braces);
    if (keep == Keep::Temporaries && isDependent(braces))
        return holdSeenList(splitter, braces);
    // No array can be passed on, so its elements are.
    if (!isByElement || isDependent(braces) || braces->getType()->isArrayType())
        return std::nullopt;
    if (!isMovable(splitter.file.sema, braces->getType()))
        splitter.obstacle(braces, "suspends while it builds an argument that can't be moved");
    return splitter.holdAs(braces->getType(), braces);
}

std::optional<Code> restOfList(Splitter &splitter, const CXXStdInitializerListExpr *list,
                               Keep keep) {
    const auto *array = cast<MaterializeTemporaryExpr>(list->getSubExpr());
    const bool isExtended = array->getStorageDuration() == SD_Automatic;
    if (keep == Keep::Nothing && !isExtended &&
        !isBuiltByElement(splitter, initializerOf(array->getSubExpr()), Keep::Nothing))
        return std::nullopt;
    return "yc::impl::list_over(" +
           splitter.holdAs(array->getType(), array->getSubExpr(),
                           isExtended ? Lasts::Variable : Lasts::Expression) +
           ")";
}

// The braces are both the list's and the constructor's, so the constructor needs new brackets.
std::optional<Code> restOfListConstruction(Splitter &splitter, const CXXConstructExpr *construction,
                                           Keep keep) {
    if (!construction->isStdInitListInitialization() ||
        !isa<CXXStdInitializerListExpr>(operandsOf(construction).all.front()))
        return std::nullopt;
    const Code list = splitter.rest(construction->getArg(0), keep);
    return "yc::impl::same<" + splitter.spelled(construction->getType(), construction) + ">(" +
           list + ")";
}

QualType aggregateArgument(Splitter &splitter, const Expr *braces, Keep keep) {
    const File &file = splitter.file;
    const Instances &instances = file.catalog.instances();
    if (!isa<InitListExpr>(braces) || !isDependent(braces) ||
        !isBuiltByElement(splitter, braces, keep))
        return {};
    const ArrayRef<Instances::Copy> copies = instances.copiesOfOperand(braces);
    const auto isBound = [](Instances::Copy each) {
        return each.expression->isGLValue() && each.expression->getType()->isRecordType();
    };
    if (copies.empty() || !llvm::all_of(copies, isBound))
        return {};
    const QualType type = commonType(file.sema, splitter.body.routine.function, copies);
    return type.isNull() || !spell(file.ast, type) ? QualType() : type;
}

bool isBuiltByElement(Splitter &splitter, const Expr *expression, Keep keep) {
    const File &file = splitter.file;
    const InitListExpr *list = bracesOf(expression);
    if (list != nullptr && isDependent(list))
        return splitter.needs(list, keep) && file.catalog.instances().elements(list) != nullptr &&
               (!file.catalog.instances().makesList(list) || fillsArray(splitter, list));
    if (list == nullptr || list != expression || list->isTransparent())
        return false;
    bool hasObject = false;
    for (const Expr *element : list->inits()) {
        hasObject = hasObject || needsItsPlace(file.ast, element);
        if (hasObject && splitter.needs(element, keep))
            return hasSeparateElements(file.ast, list);
    }
    return false;
}

void buildByElement(Splitter &splitter, const std::string &whole, const InitListExpr *list) {
    const ASTContext &ast = splitter.file.ast;
    WholeBuilder builder(splitter, whole);
    if (const ConstantArrayType *array = ast.getAsConstantArrayType(list->getType())) {
        const unsigned given = list->getNumInits();
        for (unsigned i = 0; i < given; ++i)
            builder.addKnown("[" + std::to_string(i) + "]", array->getElementType(),
                             list->getInit(i), list);
        if (const llvm::APInt left = array->getSize() - given; left != 0)
            builder.addKnown("[" + std::to_string(given) + "]",
                             ast.getConstantArrayType(array->getElementType(), left, nullptr,
                                                      ArraySizeModifier::Normal, 0),
                             nullptr, list);
    } else {
        for (const FieldDecl *field : list->getType()->getAsCXXRecordDecl()->fields())
            builder.addKnown("." + field->getNameAsString(), field->getType(),
                             list->getInit(field->getFieldIndex()), list);
    }
    builder.complete();
}

bool isBuiltAsWritten(Splitter &splitter, const Expr *expression, Keep keep) {
    const auto *named = dyn_cast<CXXUnresolvedConstructExpr>(expression);
    return named != nullptr &&
           !elementsToBuild(splitter, named->getTypeAsWritten(), {}, bracesOf(named), keep).empty();
}

bool buildDependentBraces(Splitter &splitter, const Destination &destination,
                          const Expr *expression, Keep keep) {
    const InitListExpr *list = bracesOf(expression);
    const auto *named = dyn_cast<CXXUnresolvedConstructExpr>(expression);
    if (list == nullptr || !isDependent(expression) || !splitter.needs(list, keep) ||
        (named != nullptr && destination.fit != Destination::Fit::Exact &&
         destination.fit != Destination::Fit::Decayed))
        return false;
    if (isBuiltByElement(splitter, list, keep)) {
        WholeBuilder builder(splitter, destination.name);
        builder.addSeen(builder.object(), list);
        builder.complete();
        return true;
    }
    const QualType type = named != nullptr ? named->getTypeAsWritten() : destination.declared;
    const std::vector<Element> elements =
        elementsToBuild(splitter, type, named != nullptr ? Code() : destination.type, list, keep);
    if (elements.empty())
        return false;
    if (isClassTemplate(type))
        claim(splitter, "primary_template", "false", "*" + destination.name);
    WholeBuilder builder(splitter, destination.name);
    for (const Element &element : elements)
        builder.addWritten(element);
    builder.complete();
    return true;
}

Code holdList(Splitter &splitter, const Expr *braces, Lasts lasts, QualType element) {
    const File &file = splitter.file;
    braces = initializerOf(braces);
    const std::string name = splitter.fresh("yc_list");
    if (!isRepeatable(braces))
        splitter.obstacle(braces, "keeps a list with a lambda in it across a suspension");
    const Code array = "typename decltype(yc::impl::backing_array" +
                       (element.isNull() ? Code() : "<" + splitter.spelled(element, braces) + ">") +
                       "(" + repeated(file.text.code(braces)) + "))::type";
    splitter.into(
        {.name = name,
         .fit = Destination::Fit::Unknown,
         .type = array,
         .declared = file.ast.getIncompleteArrayType(
             element.isNull() ? file.ast.DependentTy : element, ArraySizeModifier::Normal, 0)},
        braces, Keep::Temporaries);
    splitter.declareTemporary(name, array, braces, lasts);
    return "yc::impl::list_over(*" + name + ")";
}

} // namespace yieldc::cxx
