#include "cxx/ast/syntax.h"

#include "cxx/ast/forms.h"

#include <clang/AST/ExprConcepts.h>
#include <clang/Basic/Builtins.h>
#include <clang/Basic/SourceManager.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

bool isImplicitConstruction(const Expr *expression) {
    const auto *construction = dyn_cast<CXXConstructExpr>(expression);
    return construction != nullptr && !isa<CXXTemporaryObjectExpr>(construction) &&
           construction->getParenOrBraceRange().isInvalid() && construction->getNumArgs() > 0 &&
           !isa<CXXDefaultArgExpr>(construction->getArg(0));
}

const Expr *implicitOperand(const Expr *expression) {
    if (const auto *conversion = dyn_cast<ImplicitCastExpr>(expression)) {
        const auto *call = dyn_cast<CXXMemberCallExpr>(conversion->getSubExpr()->IgnoreImplicit());
        return conversion->getCastKind() == CK_UserDefinedConversion && call != nullptr
                   ? call->getImplicitObjectArgument()
                   : conversion->getSubExpr();
    }
    if (isa<FullExpr, MaterializeTemporaryExpr, CXXBindTemporaryExpr, CXXStdInitializerListExpr>(
            expression))
        return cast<Expr>(*expression->child_begin());
    if (isImplicitConstruction(expression))
        return cast<CXXConstructExpr>(expression)->getArg(0);
    if (const auto *loop = dyn_cast<ArrayInitLoopExpr>(expression))
        return loop->getCommonExpr()->getSourceExpr();
    const auto *call = dyn_cast<CXXOperatorCallExpr>(expression);
    return call != nullptr && call->getOperator() == OO_Arrow ? call->getArg(0) : nullptr;
}

} // namespace

const Expr *asWritten(const Expr *expression) {
    while (const Expr *operand = implicitOperand(expression))
        expression = operand;
    return expression;
}

const MaterializeTemporaryExpr *elidedSource(const Expr *expression) {
    const auto *copy = dyn_cast<CXXConstructExpr>(expression);
    if (copy == nullptr || !copy->isElidable())
        return nullptr;
    const Expr *source = copy->getArg(0);
    while (const auto *conversion = dyn_cast<ImplicitCastExpr>(source))
        source = conversion->getSubExpr();
    return dyn_cast<MaterializeTemporaryExpr>(source);
}

const MaterializeTemporaryExpr *boundTemporary(const Expr *expression) {
    while (isa<FullExpr, ImplicitCastExpr, ParenExpr>(expression) && expression->isGLValue())
        expression = cast<Expr>(*expression->child_begin());
    return dyn_cast<MaterializeTemporaryExpr>(expression);
}

const Expr *initializerOf(const Expr *expression) {
    const auto *conversion = dyn_cast<CastExpr>(expression);
    const bool keepsObject =
        conversion != nullptr && conversion->getCastKind() == CK_NoOp &&
        (isa<ImplicitCastExpr>(conversion) ||
         (isa<CXXFunctionalCastExpr>(conversion) && conversion->getType()->isRecordType()));
    if (keepsObject || isa<FullExpr, CXXBindTemporaryExpr, ParenExpr>(expression))
        return initializerOf(cast<Expr>(*expression->child_begin()));
    const MaterializeTemporaryExpr *source = elidedSource(expression);
    return source != nullptr ? initializerOf(source->getSubExpr()) : expression;
}

bool isConverted(const ASTContext &ast, const Expr *operand) {
    const Expr *written = asWritten(operand);
    return !written->isPRValue() || !operand->isPRValue() ||
           !ast.hasSameUnqualifiedType(written->getType(), operand->getType());
}

bool isBraced(const Expr *expression) {
    const Expr *written = asWritten(expression);
    const auto *construction = dyn_cast<CXXConstructExpr>(written);
    return isa<InitListExpr>(written) ||
           (construction != nullptr && !isa<CXXTemporaryObjectExpr>(construction) &&
            construction->isListInitialization());
}

const Expr *soleArgument(const Expr *initializer) {
    const Expr *written = asWritten(initializer);
    const auto *construction = dyn_cast<CXXConstructExpr>(written);
    if (isa<InitListExpr, ParenListExpr>(written) ||
        (construction != nullptr && !isa<CXXTemporaryObjectExpr>(construction)))
        return written->children().empty() ? written : cast<Expr>(*written->child_begin());
    return initializer;
}

const MaterializeTemporaryExpr *bracedTemporary(const VarDecl *reference) {
    const Expr *value = reference->getInit();
    return reference->getInitStyle() == VarDecl::ListInit &&
                   isa<CXXTemporaryObjectExpr>(asWritten(value)) &&
                   asWritten(value)->getBeginLoc() == reference->getLocation()
               ? boundTemporary(value)
               : nullptr;
}

bool isOmitted(const Expr *element) {
    const auto *construction = dyn_cast<CXXConstructExpr>(asWritten(element));
    return construction != nullptr && construction->getBeginLoc() == construction->getEndLoc();
}

SourceRange writtenRange(const Stmt *part) {
    const auto *construction = dyn_cast<CXXConstructExpr>(part);
    return construction != nullptr && isBraced(construction) &&
                   construction->getParenOrBraceRange().isValid()
               ? construction->getParenOrBraceRange()
               : part->getSourceRange();
}

bool isElided(const Expr *expression) {
    const auto *list = dyn_cast<InitListExpr>(expression);
    return list != nullptr && !isDependent(list) && list->isSemanticForm() &&
           list->getSyntacticForm() == nullptr;
}

const InitListExpr *bracesOf(const Expr *expression) {
    const auto *named = dyn_cast<CXXUnresolvedConstructExpr>(expression);
    return dyn_cast<InitListExpr>(
        named != nullptr && named->isListInitialization() ? named->getArg(0) : expression);
}

bool isDependent(const Expr *expression) {
    if (const auto *full = dyn_cast<FullExpr>(expression))
        return isDependent(full->getSubExpr());
    if (isa<InitListExpr, ParenListExpr>(expression) &&
        (expression->getType().isNull() || expression->getType()->isVoidType()))
        return true; // it initialises something of a dependent type
    return expression->isTypeDependent() || isa<CXXUnresolvedConstructExpr>(expression);
}

bool isClassValue(const Expr *expression) {
    return !isDependent(expression) && expression->isPRValue() &&
           expression->getType()->isRecordType();
}

// A ?: with a dependent condition has no type yet, but its arms may.
bool givesVoid(const Expr *expression) {
    expression = expression->IgnoreParens();
    if (const auto *choice = dyn_cast<ConditionalOperator>(expression))
        return givesVoid(choice->getTrueExpr()) && givesVoid(choice->getFalseExpr());
    return !isDependent(expression) && expression->getType()->isVoidType();
}

const FunctionDecl *calleeOf(const Expr *call) {
    const auto *construction = dyn_cast<CXXConstructExpr>(call);
    return construction != nullptr ? construction->getConstructor()
                                   : cast<CallExpr>(call)->getDirectCallee();
}

const Stmt *lastSubstatement(const Stmt *statement) {
    if (const auto *branch = dyn_cast<IfStmt>(statement))
        return branch->getElse() != nullptr ? branch->getElse() : branch->getThen();
    if (const auto *label = dyn_cast<SwitchCase>(statement))
        return label->getSubStmt();
    if (!isa<WhileStmt, ForStmt, CXXForRangeStmt, SwitchStmt, LabelStmt, AttributedStmt>(statement))
        return nullptr;
    const Stmt *last = nullptr;
    for (const Stmt *child : statement->children())
        last = child;
    return last;
}

bool isUnevaluatedBuiltin(const CallExpr *call) {
    const auto *lookup = dyn_cast<UnresolvedLookupExpr>(call->getCallee()->IgnoreParens());
    const FunctionDecl *callee = lookup != nullptr && lookup->getNumDecls() == 1
                                     ? dyn_cast<FunctionDecl>(*lookup->decls_begin())
                                     : call->getDirectCallee();
    const unsigned builtin = callee != nullptr ? callee->getBuiltinID() : 0;
    return builtin != 0 && (callee->getASTContext().BuiltinInfo.isUnevaluated(builtin) ||
                            builtin == Builtin::BI__builtin_assume);
}

llvm::SmallVector<const Stmt *, 4> evaluatedChildren(const Stmt *statement) {
    llvm::SmallVector<const Stmt *, 4> children;
    const auto add = [&children](auto &&all) {
        for (const Stmt *child : all)
            if (child != nullptr)
                children.push_back(child);
    };
    const auto *identity = dyn_cast<CXXTypeidExpr>(statement);
    if (const auto *lambda = dyn_cast<LambdaExpr>(statement))
        add(lambda->capture_inits());
    else if (const auto *loop = dyn_cast<ArrayInitLoopExpr>(statement))
        children.push_back(loop->getCommonExpr()->getSourceExpr());
    else if (const auto *call = dyn_cast<CallExpr>(statement); call && isUnevaluatedBuiltin(call))
        children.push_back(call->getCallee());
    else if (const auto *size = dyn_cast<UnaryExprOrTypeTraitExpr>(statement)) {
        if (size->getKind() == UETT_SizeOf && size->getTypeOfArgument()->isVariableArrayType())
            add(statement->children());
    } else if (!isa<CXXNoexceptExpr, RequiresExpr>(statement) &&
               (identity == nullptr || identity->isPotentiallyEvaluated()))
        add(statement->children());
    return children;
}

llvm::SmallVector<const Stmt *, 4> writtenChildren(const Stmt *statement) {
    if (const auto *comparison = dyn_cast<CXXRewrittenBinaryOperator>(statement))
        return {comparison->getLHS(), comparison->getRHS()};
    return evaluatedChildren(statement);
}

void forEachEvaluated(const Stmt *root, llvm::function_ref<void(const Stmt *)> visit) {
    visit(root);
    for (const Stmt *child : evaluatedChildren(root))
        forEachEvaluated(child, visit);
}

bool anyWritten(const Stmt *root, llvm::function_ref<bool(const Stmt *)> test) {
    return root != nullptr && (test(root) || llvm::any_of(root->children(), [&](const Stmt *child) {
                                   return anyWritten(child, test);
                               }));
}

const FunctionDecl *patternOf(const FunctionDecl *function) {
    while (function->getTemplateSpecializationKind() != TSK_ExplicitSpecialization) {
        const FunctionDecl *pattern = function->getInstantiatedFromMemberFunction();
        const FunctionTemplateDecl *primary = function->getPrimaryTemplate();
        if (const FunctionTemplateDecl *own = function->getDescribedFunctionTemplate())
            primary = own->getInstantiatedFromMemberTemplate();
        if (primary != nullptr)
            pattern = primary->getTemplatedDecl();
        if (pattern == nullptr)
            break;
        function = pattern;
    }
    return function->getCanonicalDecl();
}

bool isInNamespace(const Decl *declaration, StringRef innermost) {
    const auto *space =
        dyn_cast<NamespaceDecl>(declaration->getDeclContext()->getEnclosingNamespaceContext());
    return space != nullptr && space->getName() == innermost &&
           llvm::is_contained({"yc", "yc::impl"}, StringRef(space->getQualifiedNameAsString()));
}

bool isInStandardLibrary(const Decl *declaration) {
    const DeclContext *scope = declaration->getDeclContext();
    while (scope != nullptr && !scope->isStdNamespace())
        scope = scope->getParent();
    return scope != nullptr && declaration->getASTContext().getSourceManager().isInSystemHeader(
                                   declaration->getLocation());
}

bool isInitializerList(QualType type) {
    type = type.getNonReferenceType().getCanonicalType();
    const auto *dependent = type->getAs<TemplateSpecializationType>();
    const auto *known =
        dyn_cast_or_null<ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl());
    const TemplateDecl *pattern = dependent != nullptr
                                      ? dependent->getTemplateName().getAsTemplateDecl()
                                  : known != nullptr ? known->getSpecializedTemplate()
                                                     : nullptr;
    return pattern != nullptr && pattern->isInStdNamespace() &&
           pattern->getName() == "initializer_list";
}

bool hasDestructor(QualType type) {
    return !type->isReferenceType() && !type->isPointerType() &&
           (type->isDependentType() || type.isDestructedType() != QualType::DK_none);
}

bool isCallable(const Expr *argument) {
    const QualType type = argument->getType();
    const CXXRecordDecl *record = type->getAsCXXRecordDecl();
    if (record == nullptr || !record->hasDefinition())
        return type->isFunctionType() || type->isFunctionPointerType();
    const DeclarationName call =
        record->getASTContext().DeclarationNames.getCXXOperatorName(OO_Call);
    return !record->getDefinition()->lookup(call).empty();
}

llvm::ArrayRef<const Expr *> argumentsOf(const CallExpr *call) {
    return llvm::ArrayRef(call->getArgs(), call->getNumArgs()).take_until([](const Expr *argument) {
        return isa<CXXDefaultArgExpr>(argument);
    });
}

const CallExpr *rangeCall(const CXXForRangeStmt *loop) {
    const Expr *range = asWritten(asWritten(loop->getRangeInit())->IgnoreParens());
    return markerOf(range) == Marker::Await ? awaitedCall(range) : dyn_cast<CallExpr>(range);
}

CallObject objectOf(const CallExpr *call) {
    return objectOfMember(call->getCallee()->IgnoreParenImpCasts());
}

CallObject objectOfMember(const Expr *name) {
    if (const auto *member = dyn_cast<MemberExpr>(name))
        return {.base = member->isImplicitAccess() ? nullptr : member->getBase(),
                .isArrow = member->isArrow(),
                .isMember = true,
                .isQualified = member->hasQualifier()};
    if (const auto *member = dyn_cast<UnresolvedMemberExpr>(name))
        return {.base = member->isImplicitAccess() ? nullptr : member->getBase(),
                .isArrow = member->isArrow(),
                .isMember = true,
                .isQualified = static_cast<bool>(member->getQualifierLoc())};
    if (const auto *member = dyn_cast<CXXDependentScopeMemberExpr>(name))
        return {.base = member->isImplicitAccess() ? nullptr : member->getBase(),
                .isArrow = member->isArrow(),
                .isMember = true,
                .isQualified = static_cast<bool>(member->getQualifierLoc())};
    return {};
}

} // namespace yieldc::cxx
