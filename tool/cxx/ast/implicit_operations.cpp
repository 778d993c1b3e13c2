#include "cxx/ast/implicit_operations.h"

#include "cxx/ast/class_behaviour.h"
#include "cxx/ast/operands.h"
#include "cxx/ast/syntax.h"
#include "model/diagnostic.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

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
    if (construction == nullptr || !isStandardClass(construction->getType()) ||
        !hasDestructor(construction->getType()))
        return !value->isValueDependent() && !hasDestructor(value->getType()) &&
               value->isEvaluatable(ast);
    const bool isString = construction->getConstructor()->getParent()->getName() == "basic_string";
    return startsUnseen(construction->getType()) &&
           llvm::all_of(construction->arguments(), [&](const Expr *each) {
               return isa<CXXDefaultArgExpr>(each) ||
                      (isString && isa<StringLiteral>(asWritten(each)));
           });
}

// The standard library copies its default allocators and comparisons.
bool isCopiedDefault(const ParmVarDecl *parameter, QualType temporary) {
    const CXXRecordDecl *record = temporary->getAsCXXRecordDecl();
    const bool isEmpty = record != nullptr && record->hasDefinition() && record->isEmpty();
    return endsUnseen(temporary) &&
           parameter->getASTContext().getSourceManager().isInSystemHeader(
               parameter->getLocation()) &&
           (isEmpty ||
            parameter->getDeclContext()->getEnclosingNamespaceContext()->isStdNamespace());
}

// Whether the function's body is in sight, and passes the parameter to std::move.
bool movesFrom(const FunctionDecl *function, unsigned index) {
    const FunctionDecl *definition = function != nullptr ? function->getDefinition() : nullptr;
    if (definition == nullptr || index >= definition->getNumParams())
        return false;
    const auto isMove = [&](const Stmt *part) {
        const auto *call = dyn_cast<CallExpr>(part);
        const auto *name = call != nullptr && call->isCallToStdMove()
                               ? dyn_cast<DeclRefExpr>(call->getArg(0)->IgnoreParenImpCasts())
                               : nullptr;
        return name != nullptr && name->getDecl() == definition->getParamDecl(index);
    };
    const auto *constructor = dyn_cast<CXXConstructorDecl>(definition);
    return anyWritten(definition->getBody(), isMove) ||
           (constructor != nullptr &&
            llvm::any_of(constructor->inits(), [&](const CXXCtorInitializer *each) {
                return anyWritten(each->getInit(), isMove);
            }));
}

// A standard class is left with nothing to destroy by a move, shares what it copies if it is a
// shared_ptr, and holds only what it was made from if it is a function.
bool ownsNothingSeen(const Expr *argument, const FunctionDecl *callee, unsigned index) {
    if (!isStandardClass(argument->getType()))
        return false;
    const StringRef name = argument->getType()->getAsCXXRecordDecl()->getName();
    const Expr *source = asWritten(argument);
    return movesFrom(callee, index) || (name == "shared_ptr" && source->isLValue()) ||
           (name == "function" && endsUnseen(source->getType()));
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

const MaterializeTemporaryExpr *defaultTemporary(const Stmt *argument) {
    const auto *unsaid = dyn_cast<CXXDefaultArgExpr>(argument);
    const Expr *value = unsaid != nullptr ? unsaid->getExpr() : nullptr;
    while (isa_and_nonnull<ImplicitCastExpr, FullExpr>(value))
        value = cast<Expr>(*value->child_begin());
    const auto *temporary = dyn_cast_or_null<MaterializeTemporaryExpr>(value);
    return temporary != nullptr && !isCopiedDefault(unsaid->getParam(), temporary->getType())
               ? temporary
               : nullptr;
}

std::vector<const MaterializeTemporaryExpr *> innerTemporaries(const ParmVarDecl *parameter) {
    if (!parameter->hasDefaultArg() || parameter->hasUnparsedDefaultArg() ||
        parameter->hasUninstantiatedDefaultArg())
        return {};
    const Expr *value = parameter->getDefaultArg();
    const bool points = mayPoint(parameter->getType().getNonReferenceType());
    llvm::DenseSet<const Expr *> harmless{boundTemporary(value)};
    std::vector<const MaterializeTemporaryExpr *> found;
    const std::function<void(const Stmt *)> search = [&](const Stmt *part) {
        if (const auto *expression = dyn_cast<Expr>(part))
            harmless.insert(elidedSource(expression));
        // A container has copied its list, though not what the elements point at.
        if (const auto *list = dyn_cast<CXXConstructExpr>(part); list && copiesItsList(list))
            if (const MaterializeTemporaryExpr *array =
                    boundTemporary(cast<CXXStdInitializerListExpr>(list->getArg(0))->getSubExpr());
                array != nullptr && endsUnseen(array->getType()))
                harmless.insert(array);
        for (const Stmt *child : evaluatedChildren(part))
            search(child);
        const auto *temporary = dyn_cast<MaterializeTemporaryExpr>(part);
        if (temporary != nullptr && !harmless.contains(temporary) &&
            (points || !endsUnseen(temporary->getType())) &&
            !isCopiedDefault(parameter, temporary->getType()))
            found.push_back(temporary);
    };
    search(value);
    return found;
}

bool hasInnerTemporary(const ParmVarDecl *parameter) {
    return !innerTemporaries(parameter).empty();
}

bool leavesOutInnerTemporary(const Stmt *argument) {
    const auto *unsaid = dyn_cast<CXXDefaultArgExpr>(argument);
    return unsaid != nullptr && hasInnerTemporary(unsaid->getParam());
}

bool leavesOutTemporary(const Expr *call) {
    return llvm::any_of(evaluatedChildren(call), [](const Stmt *argument) {
        return defaultTemporary(argument) != nullptr || leavesOutInnerTemporary(argument);
    });
}

const Expr *discardedObject(const Stmt *user) {
    const auto *comma = dyn_cast<BinaryOperator>(user);
    const auto *conversion = dyn_cast<CastExpr>(user);
    const Expr *value = comma != nullptr && comma->isCommaOp() ? comma->getLHS()
                        : conversion != nullptr && conversion->getCastKind() == CK_ToVoid
                            ? conversion->getSubExpr()
                            : nullptr;
    return value != nullptr && isNoticedObject(value) ? value : nullptr;
}

bool isNoticedObject(const Expr *value) {
    if (!value->isPRValue() || value->isTypeDependent())
        return false;
    const CXXRecordDecl *record =
        value->getType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    // A function may return a copy of such a value, so its address means nothing.
    return record != nullptr && !(isa<CallExpr>(initializerOf(value)) && record->hasDefinition() &&
                                  record->canPassInRegisters());
}

const Expr *noticedParameter(const ASTContext &ast, const Expr *call) {
    const auto *construction = dyn_cast<CXXConstructExpr>(call);
    const auto *invocation = dyn_cast<CallExpr>(call);
    if (construction == nullptr && (invocation == nullptr || isUnevaluatedBuiltin(invocation)))
        return nullptr;
    const FunctionDecl *callee = calleeOf(call);
    const ArrayRef<const Expr *> arguments =
        construction != nullptr
            ? ArrayRef<const Expr *>(construction->getArgs(), construction->getNumArgs())
            : ArrayRef<const Expr *>(invocation->getArgs(), invocation->getNumArgs())
                  .drop_front(
                      isa<CXXOperatorCallExpr>(call) && isa_and_nonnull<CXXMethodDecl>(callee) ? 1
                                                                                               : 0);
    for (unsigned i = 0; i < arguments.size(); ++i) {
        const QualType type = arguments[i]->getType();
        if (!isClassValue(arguments[i]) || !hasDestructor(type))
            continue;
        const bool isViewed = construction == nullptr && !movesFrom(callee, i) &&
                              !hasDestructor(call->getType()) && call->isPRValue() &&
                              mayReferTo(ast, call, type);
        if (isViewed || (!endsUnseen(type) && !ownsNothingSeen(arguments[i], callee, i)))
            return arguments[i];
    }
    return nullptr;
}

std::string describeEarlyParameter(const ASTContext &ast, const Expr *argument) {
    return "the " +
           inQuotes(argument->getType().getUnqualifiedType().getAsString(ast.getPrintingPolicy())) +
           " that this call takes by value dies when it returns, and not at the end of the "
           "expression; give the call a statement of its own, or take a reference";
}

const CXXOperatorCallExpr *arrowCall(const Expr *base) {
    const auto *call = dyn_cast<CXXOperatorCallExpr>(base->IgnoreImplicit());
    return call != nullptr && call->getOperator() == OO_Arrow ? call : nullptr;
}

std::vector<const Expr *> proxiesOf(const Expr *base) {
    std::vector<const Expr *> proxies;
    for (const CXXOperatorCallExpr *call = arrowCall(base); call != nullptr;
         call = arrowCall(call->getArg(0)))
        if (call->isPRValue() && call->getType()->isRecordType())
            proxies.push_back(call);
    return proxies;
}

} // namespace yieldc::cxx
