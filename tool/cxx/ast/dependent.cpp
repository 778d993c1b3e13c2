#include "cxx/ast/dependent.h"

#include "cxx/ast/operands.h"
#include "cxx/ast/syntax.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

// Null unless the header has all the candidates.
const UnresolvedLookupExpr *closedLookup(const Expr *expression) {
    const auto *call = dyn_cast<CallExpr>(expression);
    const auto *lookup =
        call != nullptr ? dyn_cast<UnresolvedLookupExpr>(call->getCallee()) : nullptr;
    return lookup != nullptr && !lookup->requiresADL() ? lookup : nullptr;
}

// Of the candidates that take this many arguments.
bool allCandidates(const UnresolvedLookupExpr *lookup, unsigned count,
                   llvm::function_ref<bool(const FunctionDecl *)> test) {
    return llvm::all_of(lookup->decls(), [&](const NamedDecl *each) {
        const FunctionDecl *function = each->getUnderlyingDecl()->getAsFunction();
        if (function == nullptr)
            return false;
        const bool takesMore =
            function->isVariadic() ||
            llvm::any_of(function->parameters(), std::mem_fn(&ParmVarDecl::isParameterPack));
        return count < function->getMinRequiredArguments() ||
               (count > function->getNumParams() && !takesMore) || test(function);
    });
}

// Whether the type is a parameter of the function's own template, or a class template of such.
bool isDeduced(const FunctionDecl *function, QualType type) {
    const TemplateParameterList *own = function->getDescribedTemplateParams();
    const auto *parameter = type->getAs<TemplateTypeParmType>();
    if (own == nullptr || (parameter == nullptr && !isClassTemplate(type)))
        return false;
    if (parameter != nullptr)
        return parameter->getDepth() == own->getDepth();
    return llvm::any_of(
        type.getCanonicalType()->castAs<TemplateSpecializationType>()->template_arguments(),
        [&](const TemplateArgument &argument) {
            return argument.getKind() == TemplateArgument::Type &&
                   isDeduced(function, argument.getAsType());
        });
}

bool isDeducedReference(const FunctionDecl *function, unsigned index) {
    if (function->getNumParams() == 0)
        return false;
    const ParmVarDecl *parameter =
        function->getParamDecl(std::min(index, function->getNumParams() - 1));
    const QualType type = parameter->getType().getNonPackExpansionType();
    return (index < function->getNumParams() || parameter->isParameterPack()) &&
           type->isReferenceType() && type->getPointeeType()->isTemplateTypeParmType() &&
           isDeduced(function, type->getPointeeType());
}

bool isMoveOrForward(const UnresolvedLookupExpr *lookup, unsigned count) {
    return count == 1 && allCandidates(lookup, 1, [](const FunctionDecl *function) {
               return function->isInStdNamespace() && function->getIdentifier() != nullptr &&
                      (function->getName() == "move" || function->getName() == "forward");
           });
}

} // namespace

bool isClassTemplate(QualType type) {
    const auto *written = type.getCanonicalType()->getAs<TemplateSpecializationType>();
    return written != nullptr &&
           isa_and_nonnull<ClassTemplateDecl>(written->getTemplateName().getAsTemplateDecl());
}

const CXXRecordDecl *definitionOf(QualType type) {
    const CXXRecordDecl *record = type->getAsCXXRecordDecl();
    if (record == nullptr && isClassTemplate(type)) {
        const auto *pattern = cast<ClassTemplateDecl>(type.getCanonicalType()
                                                          ->castAs<TemplateSpecializationType>()
                                                          ->getTemplateName()
                                                          .getAsTemplateDecl());
        llvm::SmallVector<ClassTemplatePartialSpecializationDecl *> partial;
        pattern->getPartialSpecializations(partial);
        record = partial.empty() ? pattern->getTemplatedDecl() : nullptr;
    }
    return record != nullptr ? record->getDefinition() : nullptr;
}

bool mayMakeObject(const Expr *expression) {
    expression = expression->IgnoreParens();
    const auto *operation = dyn_cast<CXXOperatorCallExpr>(expression);
    return isDependent(expression) &&
           isa<CallExpr, CXXUnresolvedConstructExpr, ExplicitCastExpr, ConditionalOperator>(
               expression) &&
           operation == nullptr &&
           (hasDestructor(expression->getType()) || expression->getType()->isRecordType());
}

bool convertsNothing(const Expr *expression) {
    const auto *call = dyn_cast<CallExpr>(expression);
    const auto *lookup =
        call != nullptr ? dyn_cast<UnresolvedLookupExpr>(call->getCallee()) : nullptr;
    if (lookup == nullptr || isa<CXXOperatorCallExpr>(call) || lookup->getNumDecls() == 0 ||
        llvm::any_of(call->arguments(), llvm::IsaPred<PackExpansionExpr, InitListExpr>))
        return false;
    return allCandidates(lookup, call->getNumArgs(), [&](const FunctionDecl *function) {
        return llvm::all_of(function->parameters(), [&](const ParmVarDecl *parameter) {
            const QualType type = parameter->getType().getNonPackExpansionType();
            const unsigned index = parameter->getFunctionScopeIndex();
            const Expr *argument = index < call->getNumArgs() ? call->getArg(index) : nullptr;
            if (type->isScalarType() && !type->isDependentType())
                return argument == nullptr ||
                       (!isDependent(argument) && argument->getType()->isScalarType());
            return argument != nullptr && !lookup->hasExplicitTemplateArgs() &&
                   isDeduced(function, type.getNonReferenceType()) &&
                   (!type->isReferenceType() || isDependent(argument) || argument->isGLValue() ||
                    deducesReference(call, argument));
        });
    });
}

bool mayConvertOperands(const ASTContext &ast, const Expr *expression) {
    const auto isUnknown = [](const Expr *each) { return isDependent(each); };
    if (isStable(ast, expression) ||
        (!isDependent(expression) && llvm::none_of(operandsOf(expression).all, isUnknown)))
        return false;
    if (const auto *member = dyn_cast<CXXDependentScopeMemberExpr>(expression))
        return member->isArrow();
    if (const auto *binary = dyn_cast<BinaryOperator>(expression))
        return !binary->isCommaOp() && !binary->isLogicalOp();
    const auto *call = dyn_cast<CallExpr>(expression);
    if (const UnresolvedLookupExpr *lookup = closedLookup(expression))
        return !isMoveOrForward(lookup, call->getNumArgs()) && !convertsNothing(call);
    return isa<CallExpr, UnaryOperator, ArraySubscriptExpr, CXXUnresolvedConstructExpr,
               ExplicitCastExpr, CXXNewExpr, CXXFoldExpr, CXXRewrittenBinaryOperator>(expression) &&
           !(isa<ExplicitCastExpr>(expression) && expression->getType()->isVoidType());
}

bool callsObject(const Expr *expression) {
    const auto *call = dyn_cast<CallExpr>(expression);
    if (call == nullptr || isa<CXXOperatorCallExpr>(call) ||
        llvm::any_of(call->arguments(), llvm::IsaPred<PackExpansionExpr>))
        return false;
    const Expr *callee = call->getCallee()->IgnoreParenImpCasts();
    if (const auto *member = dyn_cast<MemberExpr>(callee))
        return isa<FieldDecl>(member->getMemberDecl()) &&
               isa<CXXThisExpr>(member->getBase()->IgnoreImpCasts());
    const auto *name = dyn_cast<DeclRefExpr>(callee);
    return name != nullptr && isa<VarDecl>(name->getDecl());
}

bool deducesReference(const Expr *user, const Expr *argument) {
    const UnresolvedLookupExpr *lookup = closedLookup(user);
    if (lookup == nullptr)
        return false;
    const llvm::ArrayRef<const Expr *> arguments = argumentsOf(cast<CallExpr>(user));
    const auto index = static_cast<unsigned>(llvm::find(arguments, argument) - arguments.begin());
    return index < arguments.size() && !lookup->hasExplicitTemplateArgs() &&
           allCandidates(
               lookup, arguments.size(),
               [&](const FunctionDecl *function) {
                   return isDeducedReference(function, index) ||
                          // As in std::max(list, comparison), which treats a constant as any value.
                          (index < function->getNumParams() &&
                           (isClassTemplate(function->getParamDecl(index)->getType()) ||
                            function->getParamDecl(index)->getType()->isTemplateTypeParmType()));
               });
}

bool constructorsBind(QualType type, const InitListExpr *list, const Expr *element) {
    const CXXRecordDecl *record = type.isNull() ? nullptr : definitionOf(type);
    const auto index =
        static_cast<unsigned>(llvm::find(list->inits(), element) - list->inits().begin());
    if (record == nullptr || record->isAggregate() || record->isInStdNamespace() ||
        record->hasInheritedConstructor())
        return false;
    return llvm::all_of(record->decls(), [&](const Decl *member) {
        const auto *constructor = dyn_cast_or_null<CXXConstructorDecl>(member->getAsFunction());
        if (constructor == nullptr)
            return true;
        if (constructor->getNumParams() > 0 &&
            isInitializerList(constructor->getParamDecl(0)->getType()))
            return false;
        return constructor->getNumParams() < list->getNumInits() ||
               constructor->getParamDecl(index)->getType()->isReferenceType();
    });
}

} // namespace yieldc::cxx
