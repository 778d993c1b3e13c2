#include "cxx/read/assumptions.h"

#include "cxx/ast/class_behaviour.h"
#include "cxx/ast/extended_temporaries.h"
#include "cxx/ast/implicit_operations.h"
#include "cxx/ast/operands.h"
#include "cxx/ast/syntax.h"
#include "cxx/ast/traversal.h"
#include "cxx/read/abandoned_objects.h"

#include <clang/AST/ParentMap.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

bool callsLibrary(const Stmt *statement, std::initializer_list<StringRef> names) {
    const auto *call = dyn_cast<CallExpr>(statement);
    const FunctionDecl *callee = call != nullptr ? call->getDirectCallee() : nullptr;
    return callee != nullptr && callee->getIdentifier() != nullptr &&
           llvm::is_contained(names, callee->getName()) && isInNamespace(callee, "impl");
}

// The right side of `slot.built() = new box{value}`, or null.
const CXXNewExpr *slotBuilder(const Expr *expression) {
    const auto *completion = dyn_cast<CXXOperatorCallExpr>(asWritten(expression));
    return completion != nullptr && completion->getOperator() == OO_Equal &&
                   completion->getDirectCallee() != nullptr &&
                   isInNamespace(completion->getDirectCallee(), "impl")
               ? dyn_cast<CXXNewExpr>(asWritten(completion->getArg(1)))
               : nullptr;
}

// Whether it names a local that the function only reads and assigns, or binds as const.
bool isUnexposed(const ParentMap &parents, const Stmt *body, const Expr *value) {
    const auto *own = dyn_cast<DeclRefExpr>(value);
    if (own == nullptr || own->getDecl()->getParentFunctionOrMethod() == nullptr)
        return false;
    const ValueDecl *variable = own->getDecl();
    return !anyWritten(body, [&](const Stmt *part) {
        const auto *name = dyn_cast<DeclRefExpr>(part);
        if (name == nullptr || name->getDecl() != variable || name->isNonOdrUse() != NOUR_None)
            return false;
        const Stmt *user = parents.getParentIgnoreParens(name);
        const auto *conversion = dyn_cast_or_null<ImplicitCastExpr>(user);
        const auto *unary = dyn_cast_or_null<UnaryOperator>(user);
        const auto *binary = dyn_cast_or_null<BinaryOperator>(user);
        if (conversion != nullptr)
            return conversion->isGLValue() && !conversion->getType().isConstQualified();
        const bool isChange = (unary != nullptr && unary->isIncrementDecrementOp()) ||
                              (binary != nullptr && binary->isAssignmentOp());
        return isChange ? name->refersToEnclosingVariableOrCapture()
                        : !name->getType().isConstQualified() && !isa_and_nonnull<LambdaExpr>(user);
    });
}

class ClaimChecker {
public:
    ClaimChecker(File &file, const FunctionDecl *function) : file_(file), function_(function) {}

    // Gives whether it makes any claim.
    bool run() {
        bool found = false;
        forEachEvaluated(function_->getBody(), [&](const Stmt *statement) {
            if (!callsLibrary(statement, {"assume"}))
                return;
            found = true;
            const auto *call = cast<CallExpr>(statement);
            check(cast<DeclRefExpr>(call->getArg(0))->getDecl()->getName(),
                  cast<CXXNoexceptExpr>(call->getArg(2))->getOperand());
        });
        return found;
    }

private:
    void check(StringRef claim, const Expr *subject) {
        if (claim == "no_temporaries")
            checkTemporaries(subject);
        else if (claim == "built_in" && isa<CXXOperatorCallExpr>(asWritten(subject)))
            refuse(subject, "an overloaded '&&', '||' or comma; call the operator by its name");
        else if (claim == "primary_template")
            checkPrimary(subject);
        else if (claim == "nothing_extended")
            checkExtended(subject);
        else if (claim == "no_references")
            checkReferences(subject);
        else if (claim == "in_order" && !std::exchange(hasCheckedOrder_, true))
            checkOrder();
        else if (claim == "bound_first")
            checkBoundFirst(subject);
        else if (claim == "calls_function")
            checkCallee(subject);
        else if (claim == "nothing_abandoned")
            checkAbandoned(function_->getBody());
    }

    void refuse(const Expr *where, const std::string &what) {
        file_.errorInOriginal(
            where->getExprLoc(),
            "when this header was lowered, yieldc could not see that this line has " + what);
        const FunctionDecl *instance = function_;
        while (instance != nullptr && instance->getPointOfInstantiation().isInvalid())
            instance = dyn_cast_or_null<FunctionDecl>(instance->getParentFunctionOrMethod());
        if (instance != nullptr)
            file_.diagnostics.note(toModel(instance->getPointOfInstantiation()),
                                   "instantiated here");
    }

    void checkTemporaries(const Expr *subject) {
        const CXXNewExpr *building = slotBuilder(subject);
        const Expr *value = building != nullptr ? building->getInitializer() : subject;
        if (value == nullptr)
            return;
        if (const auto *box = dyn_cast<InitListExpr>(value);
            building != nullptr && box != nullptr && box->getNumInits() == 1)
            value = box->getInit(0);
        llvm::DenseSet<const Expr *> elided;
        forEachEvaluated(value, [&](const Stmt *part) {
            if (const auto *expression = dyn_cast<Expr>(part)) {
                elided.insert(elidedSource(expression));
                checkParameters(expression);
            }
            const auto *temporary = dyn_cast<MaterializeTemporaryExpr>(part);
            const MaterializeTemporaryExpr *any =
                temporary != nullptr ? temporary : defaultTemporary(part);
            if (any != nullptr && !elided.contains(any) &&
                (hasDestructor(any->getType()) || mayReferTo(file_.ast, value, any->getType())))
                refuse(temporary != nullptr ? temporary : value,
                       "a temporary " +
                           inQuotes(any->getType().getUnqualifiedType().getAsString(
                               file_.ast.getPrintingPolicy())) +
                           "; write the conversion out, or give the value a variable");
        });
    }

    void checkParameters(const Expr *call) {
        const Expr *argument = noticedParameter(file_.ast, call);
        if (argument != nullptr && file_.catalog.coroutine(calleeOf(call)) == nullptr &&
            !isLazyType(call->getType()) && warned_.insert(call->getExprLoc()).second)
            file_.diagnostics.warning(toModel(call->getExprLoc()),
                                      describeEarlyParameter(file_.ast, argument));
    }

    void checkPrimary(const Expr *whole) {
        const auto *record = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
            whole->getType()->getAsCXXRecordDecl());
        if (record != nullptr &&
            (record->isExplicitSpecialization() ||
             !isa<ClassTemplateDecl *>(record->getSpecializedTemplateOrPartial())))
            refuse(whole, "a specialisation of an aggregate; give its elements variables");
    }

    void checkExtended(const Expr *subject) {
        if (const Expr *temporary = extendedTemporary(subject))
            refuse(temporary,
                   "a temporary that a variable keeps alive; give it a variable of its own");
    }

    void checkReferences(const Expr *whole) {
        const auto binds = [&](QualType part) {
            return part->isReferenceType() || isInitializerList(part);
        };
        if (anyPart(whole->getType(), binds, Parts::OfAggregates))
            refuse(whole,
                   "an aggregate that may keep temporaries alive; give its elements variables");
    }

    void checkBoundFirst(const Expr *subject) {
        const OrderedOperands operands = operandsOf(initializerOf(subject));
        const Expr *first = operands.all.front();
        const QualType type = asWritten(first)->getType();
        const bool isKept =
            type->isScalarType() && !asWritten(operands.all.back())->getType()->isRecordType();
        const bool isCopied = first->isPRValue() || boundTemporary(first) != nullptr;
        const bool isOwn =
            type->isScalarType() &&
            isUnexposed(ParentMap(function_->getBody()), function_->getBody(), asWritten(first));
        const bool isRead = !isKept && !isOwn && isCopied && asWritten(first)->isLValue() &&
                            !type->isArrayType() && !type->isFunctionType();
        // As the proxy in `bits[0] << wait()` is.
        const Expr *made =
            boundTemporary(first) != nullptr ? boundTemporary(first)->getSubExpr() : first;
        const bool isConvertedLate = !asWritten(first)->isLValue() && !isBraced(first) &&
                                     (type->isRecordType() || !isLibraryOnly(made->getType())) &&
                                     runsUnwritten(file_.ast, made);
        if ((isRead || isConvertedLate) && !first->isEvaluatable(file_.ast))
            refuse(first, "an operand that is copied or converted before the other suspends; give "
                          "it a variable");
    }

    void checkCallee(const Expr *subject) {
        const auto *call = dyn_cast<CallExpr>(initializerOf(subject));
        const auto *pointer =
            call != nullptr ? dyn_cast_or_null<ValueDecl>(call->getCalleeDecl()) : nullptr;
        if (isa_and_nonnull<VarDecl, FieldDecl>(pointer) &&
            !pointer->getType().isConstQualified() &&
            pointer->getType().getNonReferenceType()->isPointerType())
            refuse(call, "a function pointer, which must be read before the arguments suspend; "
                         "copy it first");
    }

    // An element that statements have built comes before the conversions of those to its left.
    void checkOrder() {
        const ParentMap parents(function_->getBody());
        const auto isHeld = [](const Stmt *part) {
            return callsLibrary(part, {"take", "ran_early"});
        };
        const std::function<bool(const Expr *)> isLate = [&](const Expr *element) {
            const Expr *written = asWritten(element)->IgnoreParens();
            if (const auto *list = dyn_cast<InitListExpr>(written))
                return llvm::any_of(list->inits(), isLate);
            const Expr *made = boundTemporary(element) != nullptr
                                   ? boundTemporary(element)->getSubExpr()
                                   : element;
            const bool isRead =
                written->isLValue() && made->isPRValue() && !written->getType()->isArrayType() &&
                !written->getType()->isFunctionType() && !written->getType().isConstQualified();
            const bool isMoved = written->isXValue() && file_.ast.hasSameUnqualifiedType(
                                                            written->getType(), made->getType());
            return (isObjectElement(made) && !isMoved) || runsUnwritten(file_.ast, element) ||
                   (isRead && !isUnexposed(parents, function_->getBody(), written));
        };
        forEachEvaluated(function_->getBody(), [&](const Stmt *statement) {
            const auto *construction = dyn_cast<CXXConstructExpr>(statement);
            if (!isa<InitListExpr, CXXParenListInitExpr>(statement) &&
                (construction == nullptr || !construction->isListInitialization()))
                return;
            const std::vector<const Expr *> elements = sequenceOf(cast<Expr>(statement));
            bool isBeforeHeld = false;
            for (const Expr *element : llvm::reverse(elements)) {
                if (isBeforeHeld && isLate(element))
                    refuse(isa<CXXDefaultInitExpr>(element) ? cast<Expr>(statement) : element,
                           "an element that is copied or converted before a later one "
                           "runs; give the elements variables");
                isBeforeHeld = isBeforeHeld || anyWritten(element, isHeld);
            }
        });
    }

    void checkAbandoned(const Stmt *statement) {
        const auto suspends = [&](const Stmt *root) {
            return anyWritten(root, [&](const Stmt *part) {
                const auto *call = dyn_cast<CallExpr>(part);
                const Routine *callee =
                    call != nullptr ? file_.catalog.coroutine(call->getDirectCallee()) : nullptr;
                return (callee != nullptr && callee->kind == Routine::Kind::Annotated) ||
                       callsLibrary(part, {"yield", "receive", "wait_until", "yield_from",
                                           "function", "member"});
            });
        };
        const auto *expression = dyn_cast<Expr>(statement);
        if (expression == nullptr) {
            for (const Stmt *child : evaluatedChildren(statement))
                checkAbandoned(child);
            return;
        }
        // What builds a slot is guarded by that slot.
        if (const CXXNewExpr *building = slotBuilder(expression)) {
            expression = building->getInitializer();
            if (const auto *box = dyn_cast_or_null<InitListExpr>(expression);
                box != nullptr && box->getNumInits() == 1)
                expression = box->getInit(0);
        }
        if (expression != nullptr && !isa<LambdaExpr>(asWritten(expression)) &&
            suspends(expression) &&
            abandonsObjects(file_.catalog.instances(), expression, suspends))
            refuse(expression, "an object that cancelling would abandon; give it a variable");
    }

    File &file_;
    const FunctionDecl *function_;
    bool hasCheckedOrder_ = false;
    llvm::DenseSet<SourceLocation> warned_; // a subject repeats those inside it
};

} // namespace

void checkAssumptions(File &file) {
    Traversal traversal;
    traversal.withInstantiations = true;
    traversal.onFunction = [&](const FunctionDecl *function, const LambdaExpr *, auto visit) {
        if (function->doesThisDeclarationHaveABody() && function->getBody() != nullptr &&
            !function->isDependentContext() && ClaimChecker(file, function).run())
            file.program.hasCheckedAssumptions = !file.isHeader;
        visit();
    };
    for (const Decl *declaration : file.catalog.included())
        traversal.run(declaration);
}

} // namespace yieldc::cxx
