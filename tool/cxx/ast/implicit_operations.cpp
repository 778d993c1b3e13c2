#include "cxx/ast/implicit_operations.h"

#include "cxx/ast/operands.h"
#include "cxx/ast/syntax.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

bool isStandardOwner(QualType type) {
    const CXXRecordDecl *record = type->getAsCXXRecordDecl();
    return record != nullptr && record->isInStdNamespace() && hasDestructor(type);
}

// Whether making one runs none of the user's code.
bool isLibraryOnly(QualType type) {
    const auto *record =
        dyn_cast_or_null<ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl());
    if (record == nullptr || !record->isInStdNamespace())
        return type->isArithmeticType() || type->isEnumeralType();
    return llvm::all_of(record->getTemplateArgs().asArray(), [](const TemplateArgument &each) {
        return each.getKind() == TemplateArgument::Type && isLibraryOnly(each.getAsType());
    });
}

// So that the suspension can't change it.
bool isHeldByValue(const Expr *argument) {
    const Expr *written = asWritten(argument);
    return isa<CXXDefaultArgExpr, StringLiteral>(written) ||
           (written->isPRValue() && isLibraryOnly(written->getType()));
}

// Nothing can tell when it ran: it is a constant, a string of one, or an empty standard container.
bool isFixed(const ASTContext &ast, const Expr *value) {
    if (const auto *unsaid = dyn_cast<CXXDefaultInitExpr>(value))
        value = unsaid->getExpr();
    const auto *construction = dyn_cast<CXXConstructExpr>(initializerOf(value->IgnoreImplicit()));
    if (construction == nullptr || !isStandardOwner(construction->getType()))
        return !value->isValueDependent() && !hasDestructor(value->getType()) &&
               value->isEvaluatable(ast);
    const StringRef name = construction->getConstructor()->getParent()->getName();
    return !llvm::is_contained({"array", "pair", "tuple", "variant"}, name) &&
           llvm::all_of(construction->arguments(), [&](const Expr *each) {
               return isa<CXXDefaultArgExpr>(each) ||
                      (name == "basic_string" && isa<StringLiteral>(asWritten(each)));
           });
}

} // namespace

std::vector<const Expr *> sequenceOf(const Expr *expression) {
    if (isa<InitListExpr, CXXParenListInitExpr>(expression)) {
        std::vector<const Expr *> parts;
        for (const Stmt *child : evaluatedChildren(expression)) {
            const auto *part = cast<Expr>(child);
            llvm::append_range(parts, isElided(part) ? sequenceOf(part) : std::vector{part});
        }
        return parts;
    }
    const OrderedOperands operands = operandsOf(expression);
    return operands.ordered == 0
               ? std::vector<const Expr *>()
               : std::vector<const Expr *>(operands.all.begin(), operands.all.end());
}

bool isRunningDefault(const ASTContext &ast, const Expr *element) {
    if (const auto *list = dyn_cast<InitListExpr>(element))
        return llvm::any_of(list->inits(),
                            [&](const Expr *each) { return isRunningDefault(ast, each); });
    return (isa<CXXDefaultInitExpr>(element) || isOmitted(element)) && !isFixed(ast, element);
}

bool runsUnwritten(const ASTContext &ast, const Expr *element) {
    const Expr *written = asWritten(element);
    if (const auto *list = dyn_cast<InitListExpr>(written))
        return llvm::any_of(list->inits(),
                            [&](const Expr *each) { return runsUnwritten(ast, each); });
    const auto *construction = dyn_cast<CXXConstructExpr>(written);
    if (construction != nullptr && !isa<CXXTemporaryObjectExpr>(construction))
        return !construction->getConstructor()->isTrivial() && !isFixed(ast, construction) &&
               !(isLibraryOnly(construction->getType()) &&
                 llvm::all_of(construction->arguments(), isHeldByValue));
    const bool isConversion =
        element->isPRValue() &&
        !ast.hasSameUnqualifiedType(element->getType(), written->getType()) &&
        (element->getType()->isRecordType() || written->getType()->isRecordType());
    return isRunningDefault(ast, written) || (isConversion && !isFixed(ast, element));
}

bool hasInnerTemporary(const ParmVarDecl *parameter) {
    if (!parameter->hasDefaultArg() || parameter->hasUnparsedDefaultArg() ||
        parameter->hasUninstantiatedDefaultArg() ||
        parameter->getASTContext().getSourceManager().isInSystemHeader(parameter->getLocation()))
        return false;
    const Expr *value = parameter->getDefaultArg();
    const QualType type = parameter->getType().getNonReferenceType();
    const bool pointsAtNone = type->isArithmeticType() || isStandardOwner(type);
    llvm::DenseSet<const Expr *> harmless{boundTemporary(value)};
    return anyWritten(value, [&](const Stmt *part) {
        if (const auto *expression = dyn_cast<Expr>(part))
            harmless.insert(elidedSource(expression));
        const auto *temporary = dyn_cast<MaterializeTemporaryExpr>(part);
        if (temporary == nullptr || harmless.contains(temporary))
            return false;
        const QualType object(temporary->getType()->getBaseElementTypeUnsafe(), 0);
        return !pointsAtNone || (hasDestructor(object) && !isStandardOwner(object));
    });
}

bool leavesOutInnerTemporary(const Stmt *argument) {
    const auto *unsaid = dyn_cast<CXXDefaultArgExpr>(argument);
    return unsaid != nullptr && hasInnerTemporary(unsaid->getParam());
}

} // namespace yieldc::cxx
