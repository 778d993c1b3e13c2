#include "cxx/ast/tasks.h"

#include "cxx/ast/forms.h"
#include "cxx/ast/syntax.h"

#include <clang/AST/ASTContext.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

// As `{}`, `yc::task<>()` or `yc::task<T>{}`.
bool isEmptyTask(const Expr *value) {
    if (const InitListExpr *braces = bracesOf(value))
        return braces->getNumInits() == 0 && (braces == value || isTaskType(value->getType()));
    return isa<CXXConstructExpr, CXXUnresolvedConstructExpr>(value) &&
           isTaskType(value->getType()) && value->children().empty();
}

} // namespace

bool isRuntimeClass(QualType type, StringRef name) {
    const NamedDecl *declaration = type->getAsCXXRecordDecl();
    if (const auto *dependent = type.getCanonicalType()->getAs<TemplateSpecializationType>())
        declaration = dependent->getTemplateName().getAsTemplateDecl();
    return declaration != nullptr && declaration->getIdentifier() != nullptr &&
           declaration->getName() == name && isInNamespace(declaration, "yc");
}

bool isTaskType(QualType type) {
    return !type.isNull() && isRuntimeClass(type, "task");
}

QualType valueOfTask(QualType task) {
    if (const auto *dependent = task.getCanonicalType()->getAs<TemplateSpecializationType>())
        return dependent->template_arguments().front().getAsType();
    return cast<ClassTemplateSpecializationDecl>(task->getAsCXXRecordDecl())
        ->getTemplateArgs()[0]
        .getAsType();
}

bool usesTasks(ASTContext &ast) {
    for (NamedDecl *outer : ast.getTranslationUnitDecl()->lookup(&ast.Idents.get("yc")))
        if (const auto *runtime = dyn_cast<NamespaceDecl>(outer))
            if (const auto *task =
                    runtime->lookup(&ast.Idents.get("task")).find_first<ClassTemplateDecl>())
                return llvm::any_of(task->specializations(),
                                    [](const auto *each) { return each->hasDefinition(); });
    return false;
}

bool makesTaskOfValue(const Stmt *part) {
    const auto *construction = dyn_cast<CXXConstructExpr>(part);
    return construction != nullptr && construction->getNumArgs() > 0 &&
           !construction->getConstructor()->isCopyOrMoveConstructor() &&
           !construction->getConstructor()->isExplicit() && isTaskType(construction->getType());
}

TaskReturn readTaskReturn(const FunctionDecl *function, const ReturnStmt *statement) {
    using Kind = TaskReturn::Kind;
    const Expr *value = statement->getRetValue();
    if (value == nullptr) // which only a template gets away with
        return {Kind::Nothing, value};
    const Expr *core = initializerOf(value);
    if (const auto *conversion = dyn_cast<ImplicitCastExpr>(core);
        conversion != nullptr && conversion->getCastKind() == CK_ConstructorConversion)
        core = initializerOf(conversion->getSubExpr());
    if (isEmptyTask(core))
        return {Kind::Nothing, value};
    if (makesTaskOfValue(core) && !isa<CXXTemporaryObjectExpr>(core)) {
        if (isBraced(core))
            return {Kind::Braces, core, core};
        const Expr *argument = cast<CXXConstructExpr>(core)->getArg(0);
        return {Kind::Value, argument->isPRValue() ? asWritten(argument) : withoutBinding(argument),
                core};
    }
    if (isa<InitListExpr>(core))
        return {Kind::Braces, core};
    const QualType result = function->getReturnType();
    const bool isTheValue =
        isTaskType(valueOfTask(result)) &&
        !function->getASTContext().hasSameUnqualifiedType(core->getType(), result);
    return {isTaskType(core->getType()) && !isTheValue ? Kind::Task : Kind::Value, value};
}

} // namespace yieldc::cxx
