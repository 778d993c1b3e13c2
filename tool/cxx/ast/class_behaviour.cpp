#include "cxx/ast/class_behaviour.h"

#include "cxx/ast/syntax.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

// The type arguments of a standard class that holds its elements and points at nothing else.
struct Container {
    llvm::SmallVector<QualType> elements;
    llvm::SmallVector<QualType> helpers; // comparisons, allocators, deleters and inner containers
    bool mayBeEmpty = false;
    bool hidesDeleter = false;
};

std::optional<Container> containerOf(QualType type) {
    const auto *record =
        dyn_cast_or_null<ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl());
    if (record == nullptr || !record->isInStdNamespace())
        return std::nullopt;
    const auto isOneOf = [&](std::initializer_list<StringRef> names) {
        return llvm::is_contained(names, record->getName());
    };
    const bool isTuple = isOneOf({"array", "pair", "tuple", "variant"});
    const bool isMap = isOneOf({"map", "multimap", "unordered_map", "unordered_multimap"});
    if (!isTuple && !isMap &&
        !isOneOf({"basic_string", "vector", "deque", "list", "forward_list", "set", "multiset",
                  "unordered_set", "unordered_multiset", "stack", "queue", "priority_queue",
                  "optional", "unique_ptr", "shared_ptr", "weak_ptr", "allocator"}))
        return std::nullopt;
    Container container{{}, {}, !isTuple, isOneOf({"shared_ptr"})};
    for (const TemplateArgument &argument : record->getTemplateArgs().asArray())
        for (const TemplateArgument &each : argument.getKind() == TemplateArgument::Pack
                                                ? argument.getPackAsArray()
                                                : ArrayRef<TemplateArgument>(argument))
            if (each.getKind() == TemplateArgument::Type)
                (isTuple || container.elements.size() < (isMap ? 2U : 1U) ? container.elements
                                                                          : container.helpers)
                    .push_back(each.getAsType());
    return container;
}

using SeenClasses = llvm::SmallPtrSet<const CXXRecordDecl *, 8>; // a tree holds its own kind

bool endsUnseenBesides(QualType type, SeenClasses &seen) {
    type = QualType(type->getBaseElementTypeUnsafe(), 0);
    const CXXRecordDecl *record = type->getAsCXXRecordDecl();
    if (record == nullptr || !seen.insert(record).second)
        return !type->isDependentType();
    const auto ends = [&](QualType part) { return endsUnseenBesides(part, seen); };
    if (const std::optional<Container> container = containerOf(type))
        return !container->hidesDeleter && llvm::all_of(container->elements, ends) &&
               llvm::all_of(container->helpers, [&](QualType helper) {
                   return isStandardClass(helper) && (!containerOf(helper) || ends(helper));
               });
    if (!record->hasDefinition())
        return false;
    if (record->hasTrivialDestructor() || (isStandardClass(type) && record->getName() == "path"))
        return true;
    const CXXDestructorDecl *destructor = record->getDestructor();
    const auto partEnds = [&](const auto &part) { return ends(part.getType()); };
    return (destructor == nullptr || !destructor->isUserProvided()) && !record->isPolymorphic() &&
           llvm::all_of(record->bases(), partEnds) &&
           llvm::all_of(llvm::make_pointee_range(record->fields()), partEnds);
}

// A container's elements stand for it.
bool anyOwned(QualType type, llvm::function_ref<bool(QualType)> test, SeenClasses &seen) {
    type = QualType(type->getBaseElementTypeUnsafe(), 0);
    if (test(type))
        return true;
    const CXXRecordDecl *record = type->getAsCXXRecordDecl();
    if (record == nullptr || !seen.insert(record).second)
        return false;
    const auto owns = [&](QualType part) { return anyOwned(part, test, seen); };
    if (const std::optional<Container> container = containerOf(type))
        return llvm::any_of(container->elements, owns) || llvm::any_of(container->helpers, owns);
    const auto partOwns = [&](const auto &part) { return owns(part.getType()); };
    return record->hasDefinition() &&
           (llvm::any_of(record->bases(), partOwns) ||
            llvm::any_of(llvm::make_pointee_range(record->fields()), partOwns));
}

bool anyPointer(QualType type, llvm::function_ref<bool(QualType)> reaches) {
    SeenClasses seen;
    return anyOwned(
        type,
        [&](QualType part) {
            return !part->getPointeeType().isNull() && reaches(part->getPointeeType());
        },
        seen);
}

} // namespace

bool isStandardClass(QualType type) {
    const CXXRecordDecl *record = type->getAsCXXRecordDecl();
    for (const DeclContext *scope = record; scope != nullptr; scope = scope->getParent())
        if (scope->isStdNamespace())
            return record->getIdentifier() != nullptr;
    return false;
}

bool isLibraryOnly(QualType type) {
    const auto *record =
        dyn_cast_or_null<ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl());
    if (record == nullptr || !record->isInStdNamespace())
        return type->isArithmeticType() || type->isEnumeralType();
    return llvm::all_of(record->getTemplateArgs().asArray(), [](const TemplateArgument &each) {
        return each.getKind() == TemplateArgument::Type && isLibraryOnly(each.getAsType());
    });
}

bool startsUnseen(QualType type) {
    if (!isStandardClass(type))
        return false;
    const std::optional<Container> container = containerOf(type);
    if (!container)
        return isLibraryOnly(type) ||
               llvm::is_contained({"function", "any", "path", "thread", "exception_ptr", "future",
                                   "shared_future", "condition_variable", "unique_lock"},
                                  type->getAsCXXRecordDecl()->getName());
    const auto starts = [](QualType part) {
        const CXXRecordDecl *record = part->getAsCXXRecordDecl();
        return record == nullptr || startsUnseen(part) ||
               (record->hasDefinition() && record->hasTrivialDefaultConstructor() &&
                record->hasTrivialDestructor());
    };
    return llvm::all_of(container->helpers, starts) &&
           (container->mayBeEmpty || llvm::all_of(container->elements, starts));
}

bool endsUnseen(QualType type) {
    SeenClasses seen;
    return endsUnseenBesides(type, seen);
}

bool anyPart(QualType type, llvm::function_ref<bool(QualType)> test, Parts which) {
    type = QualType(type->getBaseElementTypeUnsafe(), 0);
    if (test(type))
        return true;
    const CXXRecordDecl *record = type->getAsCXXRecordDecl();
    const auto has = [&](const auto &part) { return anyPart(part.getType(), test, which); };
    return record != nullptr && record->hasDefinition() &&
           (which == Parts::All || record->isAggregate()) &&
           (llvm::any_of(record->bases(), has) ||
            llvm::any_of(llvm::make_pointee_range(record->fields()), has));
}

bool mayPoint(QualType type) {
    return anyPointer(type, [](QualType) { return true; });
}

bool mayReferTo(const ASTContext &ast, const Expr *value, QualType object) {
    const auto reaches = [&](QualType pointee) {
        SeenClasses seen;
        const auto isPointee = [&](QualType part) {
            return ast.hasSameUnqualifiedType(part, ast.getBaseElementType(pointee));
        };
        return pointee->isVoidType() || anyOwned(object, isPointee, seen);
    };
    return (value->isGLValue() && reaches(value->getType())) ||
           anyPointer(value->getType(), reaches);
}

} // namespace yieldc::cxx
