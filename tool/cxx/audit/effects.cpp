#include "cxx/audit/effects.h"

#include "cxx/ast/syntax.h"

#include <clang/AST/ASTContext.h>
#include <clang/Basic/SourceManager.h>

namespace yieldc::cxx::audit {

using namespace clang;

namespace {

bool isInLibrary(const Decl *declaration) {
    return declaration->getASTContext().getSourceManager().isInSystemHeader(
        declaration->getLocation());
}

bool isLibraryClass(QualType type) {
    const CXXRecordDecl *record = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    return record != nullptr && record->isInStdNamespace();
}

// Whether a standard class is a view, or holds pointers or views.
bool holdsViews(QualType type) {
    const auto *record =
        dyn_cast_or_null<ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl());
    if (record == nullptr || !record->isInStdNamespace())
        return type->isPointerType() || type->isReferenceType();
    const auto isView = [](const TemplateArgument &each) {
        return each.getKind() == TemplateArgument::Type && holdsViews(each.getAsType());
    };
    return llvm::is_contained({"basic_string_view", "span", "reference_wrapper"},
                              record->getName()) ||
           llvm::any_of(record->getTemplateArgs().asArray(), [&](const TemplateArgument &each) {
               return each.getKind() == TemplateArgument::Pack
                          ? llvm::any_of(each.pack_elements(), isView)
                          : isView(each);
           });
}

const Expr *loadedObject(const Stmt *part) {
    const auto *load = dyn_cast<ImplicitCastExpr>(part);
    return load != nullptr && load->getCastKind() == CK_LValueToRValue ? load->getSubExpr()
                                                                       : nullptr;
}

} // namespace

bool acts(const Expr *operation) {
    if (const auto *binary = dyn_cast<BinaryOperator>(operation))
        return binary->isAssignmentOp();
    if (const auto *unary = dyn_cast<UnaryOperator>(operation))
        return unary->isIncrementDecrementOp();
    return isa<CallExpr, CXXNewExpr, CXXDeleteExpr, CXXThrowExpr, AtomicExpr, VAArgExpr>(operation);
}

unsigned temporariesToKeep(const CXXDefaultArgExpr *argument) {
    // The library's own are allocators and comparisons, which it copies.
    if (isInLibrary(argument->getParam()))
        return 0;
    const QualType type = argument->getParam()->getType().getNonReferenceType();
    const bool mayPoint = !type->isArithmeticType() &&
                          !(isLibraryClass(type) && hasDestructor(type) && !holdsViews(type));
    unsigned count = 0;
    llvm::DenseSet<const Expr *> elided; // or a list that a container copies
    forEachEvaluated(argument->getExpr(), [&](const Stmt *part) {
        if (const auto *expression = dyn_cast<Expr>(part))
            elided.insert(elidedSource(expression));
        if (const auto *list = dyn_cast<CXXStdInitializerListExpr>(part);
            list != nullptr && isLibraryClass(type) && hasDestructor(type))
            elided.insert(list->getSubExpr());
        const auto *temporary = dyn_cast<MaterializeTemporaryExpr>(part);
        if (temporary != nullptr && !elided.contains(temporary) &&
            (mayPoint || temporary == boundTemporary(argument->getExpr()) ||
             (hasDestructor(temporary->getType()) && !isLibraryClass(temporary->getType()))))
            ++count;
    });
    return count;
}

bool seesItsAddress(const Expr *maker) {
    const auto *construction = dyn_cast<CXXConstructExpr>(maker);
    if (construction == nullptr || construction->getConstructor()->isTrivial() ||
        isLibraryClass(maker->getType()))
        return false;
    const auto *constructor =
        cast_or_null<CXXConstructorDecl>(construction->getConstructor()->getDefinition());
    const auto namesThis = [](const Stmt *root) {
        return anyWritten(root, llvm::IsaPred<CXXThisExpr>);
    };
    return constructor == nullptr || namesThis(constructor->getBody()) ||
           llvm::any_of(constructor->inits(),
                        [&](const CXXCtorInitializer *each) { return namesThis(each->getInit()); });
}

bool copiesList(const Expr *construction) {
    const auto *container = dyn_cast<CXXConstructExpr>(construction);
    return container != nullptr && container->isStdInitListInitialization() &&
           isLibraryClass(container->getType()) && hasDestructor(container->getType()) &&
           asWritten(container->getArg(0))->getType()->getBaseElementTypeUnsafe()->isScalarType();
}

Effects::Effects(const FunctionDecl *function) : ast_(function->getASTContext()) {
    llvm::DenseSet<const Stmt *> read;
    anyWritten(function->getBody(), [&](const Stmt *part) {
        if (const Expr *object = loadedObject(part))
            read.insert(object->IgnoreParens());
        if (const auto *name = dyn_cast<DeclRefExpr>(part); name != nullptr && !read.contains(name))
            changing_.insert(name->getDecl());
        return false;
    });
}

bool Effects::mayChange(const Expr *object) const {
    object = object->IgnoreParenImpCasts();
    const auto *name = dyn_cast<DeclRefExpr>(object);
    const auto *variable = name != nullptr ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
    if (variable == nullptr || variable->getType()->isReferenceType())
        return object->isLValue() && !isa<StringLiteral, PredefinedExpr>(object);
    return !variable->getType().isConstQualified() &&
           (!variable->hasLocalStorage() || name->refersToEnclosingVariableOrCapture() ||
            changing_.contains(variable));
}

bool Effects::dependsOnTime(const Expr *operation) {
    if (const Expr *object = loadedObject(operation))
        return mayChange(object);
    if (const auto *member = dyn_cast<CXXDefaultInitExpr>(operation)) {
        const Expr *value = member->getExpr();
        return !value->isValueDependent() && !value->isEvaluatable(ast_) &&
               anyWritten(value, [&](const Stmt *part) {
                   return isa<Expr>(part) && dependsOnTime(cast<Expr>(part));
               });
    }
    const auto *construction = dyn_cast<CXXConstructExpr>(operation);
    if (construction == nullptr)
        return acts(operation);
    if (construction->isElidable() ||
        (construction->getNumArgs() == 0 && !construction->isValueDependent() &&
         construction->isEvaluatable(ast_)))
        return false;
    return reachesUsersCode(construction->getConstructor()) ||
           llvm::any_of(construction->arguments(),
                        [&](const Expr *each) { return each->isLValue() && mayChange(each); });
}

// An empty std::set<int> can be made at any time. One with the user's comparison can't.
bool Effects::reachesUsersCode(const FunctionDecl *function) {
    if (function == nullptr || function->isTrivial() || function->getLocation().isInvalid() ||
        function->getBuiltinID() != 0 || function->isReplaceableGlobalAllocationFunction())
        return false;
    if (!isInLibrary(function))
        return true;
    function = function->getDefinition();
    if (function == nullptr)
        return false;
    if (const auto [known, isNew] = reaches_.try_emplace(function, false); !isNew)
        return known->second;
    const auto *constructor = dyn_cast<CXXConstructorDecl>(function);
    const bool reaches = reachesUsersCode(function->getBody()) ||
                         (constructor != nullptr &&
                          llvm::any_of(constructor->inits(), [&](const CXXCtorInitializer *each) {
                              return reachesUsersCode(each->getInit());
                          }));
    return reaches_[function] = reaches;
}

bool Effects::reachesUsersCode(const Stmt *root) {
    return anyWritten(root, [&](const Stmt *part) {
        if (const auto *member = dyn_cast<CXXDefaultInitExpr>(part))
            return reachesUsersCode(member->getExpr());
        if (const auto *construction = dyn_cast<CXXConstructExpr>(part))
            return reachesUsersCode(construction->getConstructor());
        const auto *call = dyn_cast<CallExpr>(part);
        return call != nullptr && reachesUsersCode(call->getDirectCallee());
    });
}

} // namespace yieldc::cxx::audit
