#include "cxx/read/escape_analysis.h"

#include "cxx/ast/class_behaviour.h"
#include "cxx/ast/declarators.h"
#include "cxx/ast/implicit_operations.h"
#include "cxx/ast/operands.h"
#include "cxx/ast/syntax.h"
#include "cxx/read/address_uses.h"
#include "cxx/read/waits.h"
#include "parse/native_frame.h"

#include <clang/AST/Attr.h>
#include <clang/Basic/Builtins.h>
#include <llvm/Support/SaveAndRestore.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

void keepFirst(std::optional<Obstacle> &first, const std::optional<Obstacle> &next) {
    if (!first)
        first = next;
}

// Whether the object that this initialises could come to know its own address.
bool mayUseThis(const Stmt *initializer) {
    if (initializer == nullptr)
        return false;
    if (const auto *member = dyn_cast<CXXDefaultInitExpr>(initializer))
        return anyWritten(member->getExpr(), llvm::IsaPred<CXXThisExpr>) ||
               mayUseThis(member->getExpr());
    if (const auto *list = dyn_cast<InitListExpr>(initializer);
        list != nullptr && mayUseThis(list->getArrayFiller()))
        return true;
    // A function builds its result in place, with a constructor that is out of sight here.
    if (const auto *call = dyn_cast<CallExpr>(initializer); call != nullptr && call->isPRValue())
        if (const CXXRecordDecl *result = call->getType()->getAsCXXRecordDecl();
            result != nullptr && result->hasDefinition() && !result->isPOD())
            return true;
    if (const auto *construction = dyn_cast<CXXConstructExpr>(initializer);
        construction != nullptr && !construction->getConstructor()->isTrivial()) {
        const auto *constructor =
            cast_or_null<CXXConstructorDecl>(construction->getConstructor()->getDefinition());
        const auto usesThis = [](const CXXCtorInitializer *each) {
            return anyWritten(each->getInit(), llvm::IsaPred<CXXThisExpr>) ||
                   mayUseThis(each->getInit());
        };
        if (constructor == nullptr || !constructor->hasTrivialBody() ||
            llvm::any_of(constructor->inits(), usesThis))
            return true;
    }
    return isa<CXXInheritedCtorInitExpr>(initializer) ||
           llvm::any_of(initializer->children(), mayUseThis);
}

class EscapeSearch {
public:
    EscapeSearch(File &file, const Routine &routine, const FunctionDecl *function)
        : file_(file), pattern_(routine.function), function_(function), tracer_(file.catalog) {
        for (const Expr *suspension : routine.suspensions)
            suspensions_.insert(file.text.range(suspension).end - 1);
    }

    Exposure found;
    QualType yielded;

    void check(const VarDecl *variable) {
        const QualType type = file_.ast.getBaseElementType(variable->getType());
        if (!variable->getType()->isScalarType() || variable->getType()->isDependentType() ||
            type.isVolatileQualified() || hasOwnAlignment(variable))
            found.fixed.insert(placeOf(variable));
        if (type->isRecordType() && !isa<ParmVarDecl>(variable) && mayUseThis(variable->getInit()))
            found.escaping.insert(placeOf(variable));
        if (variable->hasLocalStorage() && !type->isReferenceType() && !isPlain(file_.sema, type))
            note(variable->getLocation(), "has the local " + inQuotes(variable->getNameAsString()) +
                                              ", which can't be copied as bytes");
        if (!variable->hasLocalStorage() || isa<ParmVarDecl>(variable))
            return;
        if (variable->hasAttr<CleanupAttr>()) {
            found.fixed.insert(placeOf(variable));
            found.escaping.insert(placeOf(variable));
            noteCleanup(variable->getLocation());
        }
        if (type->isRecordType() && suspendsIn({file_.text.token(variable->getLocation()), none}))
            noteConstruction(variable->getInit(), variable->getLocation(),
                             "the local " + inQuotes(variable->getNameAsString()));
    }

    // `isUsedUp` says that the statement's user keeps no address of it.
    void visit(const Stmt *statement, bool isUsedUp) {
        if (const auto *name = dyn_cast<DeclRefExpr>(statement)) {
            const auto *variable = dyn_cast<VarDecl>(name->getDecl());
            const bool isLocal = isa<BindingDecl>(name->getDecl()) ||
                                 (variable != nullptr && variable->hasLocalStorage() &&
                                  !variable->getType()->isReferenceType());
            if (isLocal && !isUsedUp) {
                found.fixed.insert(placeOf(name->getDecl()));
                noteAddress(name);
            }
            if (isLocal && !reads_.contains(name))
                found.modified.insert(placeOf(name->getDecl()));
        }
        if (const auto *declaration = dyn_cast<DeclStmt>(statement))
            for (const Decl *each : declaration->decls())
                if (const auto *variable = dyn_cast<VarDecl>(each))
                    check(variable);
        if (const auto *handler = dyn_cast<CXXCatchStmt>(statement);
            handler != nullptr && handler->getExceptionDecl() != nullptr)
            check(handler->getExceptionDecl());
        // In a template, Clang has not yet found what a lambda captures.
        if (const auto *lambda = dyn_cast<LambdaExpr>(statement);
            lambda != nullptr && lambda->getCallOperator()->isDependentContext())
            anyWritten(lambda->getBody(), [&](const Stmt *part) {
                if (isa<DeclRefExpr>(part))
                    visit(part, false);
                return false;
            });
        const auto *call = dyn_cast<CallExpr>(statement);
        const auto *expression = dyn_cast<Expr>(statement);
        if (isa<CXXThrowExpr>(statement) && !anyWritten(statement, llvm::IsaPred<DeclRefExpr>))
            return; // its temporaries meet no suspension
        if (markerOf(statement) == Marker::YieldFrom)
            keepFirst(found.cloneObstacle,
                      Obstacle{toModel(statement->getBeginLoc()), "delegates to a range"});
        if (isWait(statement))
            noteWait(call);
        if (isDeferral(statement))
            noteCleanup(statement->getBeginLoc());
        else if (isa<CXXBindTemporaryExpr, CompoundLiteralExpr>(statement) ||
                 (isa<MaterializeTemporaryExpr>(statement) && !isUsedUp) ||
                 mayUseThis(discardedObject(statement)))
            note(statement->getBeginLoc(), "makes a temporary that has an address");
        else if (expression != nullptr && isDependent(expression))
            note(statement->getBeginLoc(), "depends on a template parameter");
        else if (const auto use = call != nullptr ? findNativeFrameUse(call) : std::nullopt;
                 use && use->exposure)
            note(statement->getBeginLoc(), use->exposure->what);

        if (const auto *temporary = dyn_cast<MaterializeTemporaryExpr>(statement))
            noteConstruction(temporary->getSubExpr(), temporary->getBeginLoc(), "a temporary");

        for (const Stmt *child : evaluatedChildren(statement)) {
            if (const Expr *held = heldAddress(expression, child)) {
                const llvm::SaveAndRestore holding(isHeld_, true);
                visit(held, false);
            } else {
                visit(child, usesUp(statement, child, isUsedUp));
            }
        }
    }

private:
    // An instantiation's parameters have the places of the first declaration's.
    [[nodiscard]] SourceLocation placeOf(const ValueDecl *variable) const {
        for (const ParmVarDecl *parameter : pattern_->parameters())
            if (isa<ParmVarDecl>(variable) && parameter->getDeclName() == variable->getDeclName())
                return parameter->getLocation();
        return variable->getLocation();
    }

    // Rules out both a shared stack and a clone.
    void note(SourceLocation location, const std::string &what) {
        keepFirst(found.escape, Obstacle{toModel(location), what});
        keepFirst(found.cloneObstacle, found.escape);
    }

    // The scheduler allows for a record on a shared stack. Any other awaiter points into the frame.
    void noteWait(const CallExpr *wait) {
        if (isRace(wait) || !awaitsWaitingCall(file_.catalog, wait))
            note(wait->getExprLoc(), isRace(wait) ? "runs arms side by side" : "awaits an object");
        keepFirst(found.cloneObstacle,
                  Obstacle{toModel(wait->getExprLoc()), "has a yc_await, which can't be copied"});
    }

    [[nodiscard]] bool suspendsIn(Range tokens) const {
        const auto next = suspensions_.lower_bound(tokens.begin);
        return next != suspensions_.end() && *next < tokens.end;
    }

    void noteCleanup(SourceLocation location) {
        if (suspendsIn({file_.text.token(location), none}))
            keepFirst(found.cloneObstacle, pendingCleanupAt(toModel(location)));
    }

    // A constructor that is out of sight may keep `this` anywhere, but a copy of the object is
    // wrong only if it can point into the original.
    void noteConstruction(const Expr *initializer, SourceLocation location,
                          const std::string &object) {
        const Keeping keeping = tracer_.keepsThis(initializer);
        if (keeping == Keeping::No)
            return;
        const Obstacle obstacle{toModel(location),
                                "has " + object + ", whose constructor may keep its address"};
        keepFirst(found.escape, obstacle);
        if (keeping == Keeping::Yes || mayPoint(initializer->getType()))
            keepFirst(found.cloneObstacle, obstacle);
    }

    void noteAddress(const DeclRefExpr *name) {
        const Stmt *lastUse = tracer_.lastUseOf(function_, name);
        const TakenAddress address{
            name->getDecl()->getNameAsString(), toModel(name->getLocation()),
            file_.ast.getSourceManager().getPresumedLineNumber(name->getLocation())};
        if (lastUse == nullptr)
            keepFirst(found.escape, escapeOf(address));
        else if (isHeld_ || suspendsIn(file_.text.range(lastUse->getSourceRange())))
            keepFirst(found.loan, loanOf(address));
        else
            return;
        found.escaping.insert(placeOf(name->getDecl()));
        keepFirst(found.cloneObstacle, selfPointerOf(address));
    }

    // An lvalue that is worked out before a later operand suspends waits in the frame as an
    // address. In a template it does so even if it is only read.
    const Expr *heldAddress(const Expr *user, const Stmt *operand) const {
        const auto *binary = dyn_cast_or_null<BinaryOperator>(user);
        if (user == nullptr || !isa<Expr>(operand) || isa<ConditionalOperator>(user) ||
            (binary != nullptr && (binary->isLogicalOp() || binary->isCommaOp())))
            return nullptr;
        const Expr *written = asWritten(cast<Expr>(operand));
        const auto *load = dyn_cast<ImplicitCastExpr>(operand);
        const bool isRead =
            load != nullptr && load->isPRValue() && load->getCastKind() != CK_ArrayToPointerDecay;
        if (isDependent(written) || !written->isGLValue() || isStable(file_.ast, written) ||
            (isRead && function_ == pattern_) ||
            (binary != nullptr && binary->isAssignmentOp() && operand == binary->getLHS()))
            return nullptr;
        const Range whole = file_.text.range(user);
        const Range own = file_.text.range(written);
        const auto first = suspensions_.lower_bound(whole.begin);
        const auto later = suspensions_.lower_bound(own.end);
        const bool isShared =
            (first != suspensions_.end() && *first < own.begin) ||
            (later != suspensions_.end() && *later + 1 < whole.end + (isa<CallExpr>(user) ? 0 : 1));
        return isShared ? written : nullptr;
    }

    // A class could keep a reference to the value that it is made from.
    [[nodiscard]] bool isCopied(QualType value) const {
        return !yielded.isNull() && !value->isDependentType() && isPlain(file_.sema, yielded) &&
               (file_.ast.hasSameUnqualifiedType(value, yielded) ||
                (yielded->isScalarType() && value->isScalarType()));
    }

    bool usesUp(const Stmt *user, const Stmt *operand, bool isUsedUp) {
        if (const auto *expression = dyn_cast<Expr>(user);
            expression != nullptr && isDependent(expression) && markerOf(user) == Marker::None)
            return false;
        if (const auto *conversion = dyn_cast<CastExpr>(user)) {
            const CastKind kind = conversion->getCastKind();
            if (kind == CK_LValueToRValue ||
                (kind == CK_NoOp && isUsedUp && conversion->getType().isConstQualified()))
                reads_.insert(operand);
            return kind == CK_LValueToRValue || kind == CK_ToVoid ||
                   (isUsedUp && (kind == CK_NoOp ||
                                 (kind == CK_ArrayToPointerDecay && decays_.contains(user))));
        }
        if (const auto *element = dyn_cast<ArraySubscriptExpr>(user)) {
            decays_.insert(element->getBase());
            return isUsedUp;
        }
        if (const auto *unary = dyn_cast<UnaryOperator>(user))
            return unary->isPostfix() ||
                   (isUsedUp && (unary->isPrefix() || decays_.contains(user)));
        if (const auto *binary = dyn_cast<BinaryOperator>(user))
            return isUsedUp || (binary->isCommaOp() && operand == binary->getLHS());
        if (makesTaskOfValue(user)) // which stands for a `return`
            return cast<Expr>(operand)->getType()->isScalarType() &&
                   valueOfTask(cast<Expr>(user)->getType())->isScalarType();
        if (const auto *construction = dyn_cast<CXXConstructExpr>(user))
            return construction->getConstructor()->isTrivial();
        if (const auto *assignment = dyn_cast<CXXOperatorCallExpr>(user))
            return isUsedUp && assignment->getDirectCallee() != nullptr &&
                   assignment->getDirectCallee()->isTrivial();
        if (const Marker marker = markerOf(user); marker != Marker::None) {
            const auto *value = cast<Expr>(operand);
            const auto *temporary = dyn_cast<MaterializeTemporaryExpr>(value);
            const auto *address =
                dyn_cast<UnaryOperator>(temporary != nullptr ? temporary->getSubExpr() : value);
            if (marker == Marker::Receive && address != nullptr && isStable(file_.ast, address))
                decays_.insert(address);

            if (marker == Marker::YieldFrom)
                return isGeneratorType(value->getType()); // which is taken over
            if (marker == Marker::Await)
                return !value->getType()->isRecordType() && !isDependent(value);
            return marker != Marker::Yield || isCopied(value->getType());
        }
        if (const auto *member = dyn_cast<MemberExpr>(user))
            return isUsedUp && isa<FieldDecl>(member->getMemberDecl());
        if (isa<ParenExpr, FullExpr, ConditionalOperator, MaterializeTemporaryExpr>(user))
            return isUsedUp;
        return !isa<Expr, DeclStmt, ReturnStmt, AsmStmt>(user);
    }

    File &file_;
    const FunctionDecl *pattern_;
    const FunctionDecl *function_; // the pattern, or one of its instantiations
    AddressTracer tracer_;
    bool isHeld_ = false; // the expression that is being visited waits in the frame as an address
    std::set<Index> suspensions_; // their last tokens
    llvm::DenseSet<const Stmt *> reads_;
    llvm::DenseSet<const Stmt *> decays_; // addresses that are taken for one access
};

void addUnseenUses(const std::vector<UnseenUse> &uses, Exposure &found) {
    for (const UnseenUse &use : uses) {
        const auto variable = SourceLocation::getFromRawEncoding(use.variable);
        if (use.effect != UnseenUse::Effect::Reads || use.isDeferred)
            found.modified.insert(variable);
        if (use.effect != UnseenUse::Effect::KeepsAddress && !use.isDeferred)
            continue;
        found.fixed.insert(variable);
        found.escaping.insert(variable);
        keepFirst(found.escape,
                  Obstacle{use.variable, "has a local whose address a macro may keep"});
        keepFirst(found.cloneObstacle, found.escape);
    }
}

} // namespace

Exposure findExposure(File &file, const FunctionDecl *function) {
    const Routine &routine = *file.catalog.coroutine(function);
    EscapeSearch search(file, routine, function);
    search.yielded = valuesOf(function, routine).first;
    for (const ParmVarDecl *parameter : function->parameters())
        search.check(parameter);
    search.visit(function->getBody(), true);
    addUnseenUses(routine.macroUses.unseen, search.found);
    return search.found;
}

Exposure findExposure(File &file, const Routine &routine) {
    const llvm::ArrayRef<const FunctionDecl *> instances =
        file.catalog.instances().of(routine.function);
    if (instances.empty())
        return findExposure(file, routine.function);
    Exposure all;
    for (const FunctionDecl *instance : instances) {
        const Exposure its = findExposure(file, instance);
        keepFirst(all.escape, its.escape);
        keepFirst(all.loan, its.loan);
        keepFirst(all.cloneObstacle, its.cloneObstacle);
        all.fixed.insert(its.fixed.begin(), its.fixed.end());
        all.escaping.insert(its.escaping.begin(), its.escaping.end());
        all.modified.insert(its.modified.begin(), its.modified.end());
    }
    return all;
}

} // namespace yieldc::cxx
