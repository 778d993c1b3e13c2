#include "cxx/read/address_uses.h"

#include "cxx/ast/syntax.h"
#include "parse/library_functions.h"

namespace yieldc::cxx {

using namespace clang;

const Stmt *AddressTracer::lastUseOf(const FunctionDecl *function, const DeclRefExpr *name) {
    // In a template, a lambda may not show what it captures, or how.
    return name->refersToEnclosingVariableOrCapture() ? nullptr
                                                      : trace(function, name, Relation::Object);
}

const Stmt *AddressTracer::trace(const FunctionDecl *function, const Expr *start,
                                 Relation relation) {
    return traceIn(function->getBody(), function, start, relation);
}

const ParentMap &AddressTracer::parentsIn(const Stmt *root) {
    std::unique_ptr<ParentMap> &known = parents_[root];
    if (known == nullptr)
        known = std::make_unique<ParentMap>(const_cast<Stmt *>(root));
    return *known;
}

// `function` is null if `root` is no coroutine's body.
const Stmt *AddressTracer::traceIn(const Stmt *root, const FunctionDecl *function,
                                   const Expr *start, Relation relation) {
    const ParentMap &parents = parentsIn(root);
    for (const Stmt *part = start; parents.hasParent(part); part = parents.getParent(part)) {
        const Stmt *user = parents.getParent(part);
        // The last statement of a statement expression is its value.
        if (isa_and_nonnull<StmtExpr>(parents.getParent(user)))
            return nullptr;
        if (relation == Relation::Object && function != nullptr && yieldsCopy(function, user))
            return user;
        relation = relationOf(user, part, relation);
        if (relation == Relation::Kept)
            return nullptr;
        if (relation == Relation::UsedUp)
            return isa<Expr>(user) ? user : part;
    }
    return nullptr;
}

// Whether the statement is a yc_yield that only reads a scalar.
bool AddressTracer::yieldsCopy(const FunctionDecl *function, const Stmt *statement) {
    const Routine *routine = catalog_.coroutine(function);
    if (routine == nullptr || routine->yielded.isNull() || markerOf(statement) != Marker::Yield)
        return false;
    const auto *yield = cast<CallExpr>(statement);
    return routine->yielded->isScalarType() && yield->getNumArgs() == 1 &&
           yield->getArg(0)->getType()->isScalarType();
}

AddressTracer::Relation AddressTracer::relationOf(const Stmt *user, const Stmt *operand,
                                                  Relation relation) {
    if (isa<CompoundStmt, IfStmt, WhileStmt, DoStmt, ForStmt>(user))
        return Relation::UsedUp;
    if (const auto *expression = dyn_cast<Expr>(user);
        expression == nullptr || isDependent(expression))
        return Relation::Kept;
    if (isa<ParenExpr, FullExpr>(user))
        return relation;
    if (isa<UnaryExprOrTypeTraitExpr>(user))
        return Relation::UsedUp;
    if (const auto *conversion = dyn_cast<CastExpr>(user))
        return afterCast(conversion, relation);
    if (const auto *unary = dyn_cast<UnaryOperator>(user))
        return afterUnary(unary, relation);
    if (const auto *binary = dyn_cast<BinaryOperator>(user))
        return afterBinary(binary, operand, relation);
    if (isa<ArraySubscriptExpr>(user) && relation == Relation::Pointer)
        return Relation::Object;
    if (const auto *member = dyn_cast<MemberExpr>(user))
        return isa<FieldDecl>(member->getMemberDecl()) ? Relation::Object : Relation::Kept;
    if (const auto *copy = dyn_cast<CXXConstructExpr>(user))
        return relation == Relation::Object && copy->getConstructor()->isTrivial()
                   ? Relation::UsedUp
                   : Relation::Kept;
    if (const auto *call = dyn_cast<CallExpr>(user))
        return afterCall(call, operand, relation);
    return Relation::Kept;
}

AddressTracer::Relation AddressTracer::afterCast(const CastExpr *cast, Relation relation) {
    switch (cast->getCastKind()) {
    case CK_ToVoid:
    case CK_PointerToBoolean:
        return Relation::UsedUp;
    case CK_LValueToRValue:
        return relation == Relation::PointerVariable ? Relation::Pointer : Relation::UsedUp;
    case CK_ArrayToPointerDecay:
        return Relation::Pointer;
    case CK_NoOp:
    case CK_BitCast:
    case CK_DerivedToBase:
    case CK_UncheckedDerivedToBase:
        return relation;
    default:
        return Relation::Kept;
    }
}

AddressTracer::Relation AddressTracer::afterUnary(const UnaryOperator *unary, Relation relation) {
    if (unary->isPrefix())
        return relation;
    if (unary->isPostfix())
        return relation == Relation::PointerVariable ? Relation::Pointer : Relation::UsedUp;
    if (unary->getOpcode() == UO_Deref && relation == Relation::Pointer)
        return Relation::Object;
    return unary->getOpcode() == UO_AddrOf && relation == Relation::Object ? Relation::Pointer
                                                                           : Relation::Kept;
}

AddressTracer::Relation AddressTracer::afterBinary(const BinaryOperator *binary,
                                                   const Stmt *operand, Relation relation) {
    if (binary->isAssignmentOp())
        return operand == binary->getLHS() ? relation : Relation::Kept;
    if (binary->isCommaOp())
        return operand == binary->getLHS() ? Relation::UsedUp : relation;
    if (binary->isAdditiveOp() && binary->getType()->isPointerType())
        return relation;
    return binary->isAdditiveOp() || binary->isComparisonOp() ? Relation::UsedUp : Relation::Kept;
}

AddressTracer::Relation AddressTracer::afterCall(const CallExpr *call, const Stmt *operand,
                                                 Relation relation) {
    const unsigned position = llvm::find(call->arguments(), operand) - call->arg_begin();
    const FunctionDecl *callee = call->getDirectCallee();
    // An operator's arguments may include its object, and so not line up with its parameters.
    if (relation == Relation::PointerVariable || position == call->getNumArgs() ||
        callee == nullptr || isa<CXXOperatorCallExpr>(call) || markerOf(call) != Marker::None)
        return Relation::Kept;
    if (keepsNoArgument(call))
        return position == 0 && call->getType()->isPointerType() ? Relation::Pointer
                                                                 : Relation::UsedUp;
    return keepsParameter(callee, position) ? Relation::Kept : Relation::UsedUp;
}

// Whether the function may hold on to what a parameter points at once it has returned.
bool AddressTracer::keepsParameter(const FunctionDecl *function, unsigned position) {
    function = function->getDefinition();
    if (function == nullptr || !isa_and_nonnull<CompoundStmt>(function->getBody()) ||
        function->isWeak() || position >= function->getNumParams() ||
        isLazyType(function->getReturnType()))
        return true;
    const auto *method = dyn_cast<CXXMethodDecl>(function);
    const Routine *routine = catalog_.coroutine(function);
    if ((method != nullptr && (method->isVirtual() || method->isExplicitObjectMemberFunction())) ||
        (routine != nullptr && routine->origin != Routine::Origin::ThisFile))
        return true;
    const ParmVarDecl *parameter = function->getParamDecl(position);
    // Recursion finds this entry, and so assumes the worst.
    if (const auto [entry, isNew] = kept_.try_emplace(parameter, true); !isNew)
        return entry->second;
    const Relation relation =
        parameter->getType()->isReferenceType() ? Relation::Object : Relation::PointerVariable;
    const bool keeps = anyWritten(function->getBody(), [&](const Stmt *part) {
        const auto *name = dyn_cast<DeclRefExpr>(part);
        return name != nullptr && name->getDecl() == parameter &&
               trace(function, name, relation) == nullptr;
    });
    return kept_[parameter] = keeps;
}

// A function may return a copy of a plain value, so the address of its result means nothing.
Keeping AddressTracer::keepsThis(const Stmt *initializer) {
    if (initializer == nullptr || isa<CallExpr, LambdaExpr>(initializer))
        return Keeping::No;
    if (const auto *member = dyn_cast<CXXDefaultInitExpr>(initializer))
        return std::max(keepsThisIn(member->getExpr()), keepsThis(member->getExpr()));
    if (const auto *inherited = dyn_cast<CXXInheritedCtorInitExpr>(initializer))
        return keepsThis(inherited->getConstructor());
    if (const auto *construction = dyn_cast<CXXConstructExpr>(initializer);
        construction != nullptr && !construction->isElidable())
        return keepsThis(construction->getConstructor());
    const auto *list = dyn_cast<InitListExpr>(initializer);
    Keeping most = list != nullptr ? keepsThis(list->getArrayFiller()) : Keeping::No;
    for (const Stmt *child : evaluatedChildren(initializer))
        most = std::max(most, keepsThis(child));
    return most;
}

// A standard class that can be copied as bytes keeps none, though its members may.
Keeping AddressTracer::keepsThis(const CXXMethodDecl *method) {
    const bool isStandard = method->getParent()->isInStdNamespace();
    const auto *definition = cast_or_null<CXXMethodDecl>(method->getDefinition());
    if (method->isTrivial() || (isStandard && definition == nullptr))
        return Keeping::No;
    if (definition == nullptr || method->isVirtual())
        return Keeping::OutOfSight;
    // What a recursion finds is added by its first call.
    if (const auto [entry, isNew] = methods_.try_emplace(definition, Keeping::No); !isNew)
        return entry->second;
    const auto keepsIn = [&](const Stmt *root) {
        return isStandard ? Keeping::No : keepsThisIn(root);
    };
    Keeping most = keepsIn(definition->getBody());
    if (const auto *constructor = dyn_cast<CXXConstructorDecl>(definition))
        for (const CXXCtorInitializer *each : constructor->inits()) {
            const auto *member = dyn_cast<CXXDefaultInitExpr>(each->getInit());
            const Expr *value = member != nullptr ? member->getExpr() : each->getInit();
            most = std::max({most, keepsIn(value), keepsThis(value)});
        }
    return methods_[definition] = most;
}

Keeping AddressTracer::keepsThisIn(const Stmt *root) {
    Keeping most = Keeping::No;
    llvm::DenseSet<const Stmt *> passed; // to another member function, which is asked in turn
    anyWritten(root, [&](const Stmt *part) {
        if (const auto *call = dyn_cast<CXXMemberCallExpr>(part);
            call != nullptr && call->getMethodDecl() != nullptr) {
            const Expr *object = call->getImplicitObjectArgument()->IgnoreParenImpCasts();
            if (isa<CXXThisExpr>(object)) {
                passed.insert(object);
                most = std::max(most, keepsThis(call->getMethodDecl()));
            }
        } else if (isa<CXXThisExpr>(part) && !passed.contains(part) &&
                   traceIn(root, nullptr, cast<Expr>(part), Relation::Pointer) == nullptr) {
            most = Keeping::Yes;
        }
        return most == Keeping::Yes;
    });
    return most;
}

} // namespace yieldc::cxx
