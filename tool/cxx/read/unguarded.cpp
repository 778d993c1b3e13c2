#include "cxx/read/unguarded.h"

#include "cxx/ast/syntax.h"
#include "cxx/read/abandoned_objects.h"
#include "cxx/read/retreat.h"
#include "cxx/read/waits.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

struct Unguarded {
    Obstacle cause;
    bool letsExceptionPass = true;
};

bool isNoexcept(const FunctionDecl *function) {
    const auto *type = function->getType()->getAs<FunctionProtoType>();
    return type != nullptr && !isUnresolvedExceptionSpec(type->getExceptionSpecType()) &&
           type->isNothrow();
}

bool swallowsExceptions(const Stmt *statement) {
    const auto *handler = dyn_cast<CXXCatchStmt>(statement);
    return handler != nullptr && handler->getExceptionDecl() == nullptr &&
           !anyWritten(handler, [](const Stmt *part) {
               return isa<CXXThrowExpr>(part) && cast<CXXThrowExpr>(part)->getSubExpr() == nullptr;
           });
}

// A constructor's initialisers too.
void forEachPart(const FunctionDecl *function, llvm::function_ref<void(const Stmt *)> visit) {
    if (const auto *constructor = dyn_cast<CXXConstructorDecl>(function))
        for (const CXXCtorInitializer *each : constructor->inits())
            forEachEvaluated(each->getInit(), visit);
    forEachEvaluated(function->getBody(), visit);
}

bool hasObjects(const FunctionDecl *function) {
    const auto isObject = [](const Decl *each) {
        const auto *variable = dyn_cast<VarDecl>(each);
        return variable != nullptr && variable->hasLocalStorage() &&
               hasDestructor(variable->getType());
    };
    bool found = llvm::any_of(function->parameters(), isObject) ||
                 (isa<CXXConstructorDecl>(function) &&
                  !cast<CXXMethodDecl>(function)->getParent()->hasTrivialDestructor());
    forEachPart(function, [&](const Stmt *part) {
        found = found || isa<CXXBindTemporaryExpr, CXXNewExpr>(part) ||
                (isa<DeclStmt>(part) && llvm::any_of(cast<DeclStmt>(part)->decls(), isObject));
    });
    return found;
}

// The ordinary functions in sight that lie between one body and a callback.
class CallbackPaths {
public:
    CallbackPaths(File &file, const Stmt *body) : file_(file) {
        forEachEvaluated(body, [&](const Stmt *part) { addCall(nullptr, part); });
        while (!unread_.empty()) {
            const FunctionDecl *function = unread_.pop_back_val();
            forEachPart(function, [&](const Stmt *part) { addCall(function, part); });
        }
        for (std::size_t i = 0; i < between_.size(); ++i)
            for (const FunctionDecl *caller : callers_.lookup(between_[i]))
                if (caller != nullptr)
                    between_.insert(caller);
    }

    [[nodiscard]] llvm::ArrayRef<const FunctionDecl *> between() const {
        return between_.getArrayRef();
    }
    [[nodiscard]] bool leadsThere(const Stmt *call) const {
        return lastCalls_.contains(call) || between_.contains(definitions_.lookup(call));
    }
    [[nodiscard]] bool letsExceptionPass() const {
        return !endsBadly_ && llvm::none_of(between_, [](const FunctionDecl *each) {
            return isNoexcept(each) || anyWritten(each->getBody(), swallowsExceptions);
        });
    }

private:
    void addCall(const FunctionDecl *caller, const Stmt *part) {
        if (!isa<CallExpr, CXXConstructExpr>(part) || isDependent(cast<Expr>(part)) ||
            markerOf(part) != Marker::None)
            return;
        const FunctionDecl *callee = calleeOf(cast<Expr>(part));
        // A closure's constructors have the place of its body, by which the catalog goes.
        const Routine *coroutine = isa<CallExpr>(part) ? file_.catalog.coroutine(callee) : nullptr;
        const FunctionDecl *definition = nullptr;
        if (coroutine != nullptr) {
            if (caller != nullptr && coroutine->kind == Routine::Kind::Annotated)
                addLastCall(caller, part, /*mayStopException=*/isNoexcept(callee));
        } else if (callee == nullptr) {
            if (cast<CallExpr>(part)->getCallee()->getType()->isFunctionPointerType())
                addLastCall(caller, part, /*mayStopException=*/false);
        } else if (callee->hasBody(definition) && definition->getBody() != nullptr) {
            definitions_[part] = definition;
            if (!callers_.contains(definition))
                unread_.push_back(definition);
            callers_[definition].push_back(caller);
        } else if (!callee->isTrivial() && callee->getBuiltinID() == 0 &&
                   llvm::any_of(llvm::drop_begin(part->children(), isa<CallExpr>(part) ? 1 : 0),
                                [](const Stmt *each) { return isCallable(cast<Expr>(each)); })) {
            addLastCall(caller, part, /*mayStopException=*/true); // nothing shows what it does
        }
    }

    void addLastCall(const FunctionDecl *caller, const Stmt *call, bool mayStopException) {
        lastCalls_.insert(call);
        endsBadly_ = endsBadly_ || mayStopException;
        if (caller != nullptr)
            between_.insert(caller);
    }

    File &file_;
    llvm::SmallVector<const FunctionDecl *> unread_;
    llvm::DenseMap<const FunctionDecl *, std::vector<const FunctionDecl *>> callers_;
    llvm::DenseMap<const Stmt *, const FunctionDecl *> definitions_; // of each call's callee
    llvm::DenseSet<const Stmt *> lastCalls_;                         // which may be a callback's
    llvm::SetVector<const FunctionDecl *> between_;
    bool endsBadly_ = false;
};

// The first full expression with a temporary that may be alive while it is in a callback.
const Expr *findTemporaries(const File &file, const CallbackPaths &paths, const Stmt *statement) {
    const auto callsBack = [&](const Stmt *root) {
        return anyWritten(root, [&](const Stmt *part) { return paths.leadsThere(part); });
    };
    if (const auto *whole = dyn_cast<Expr>(statement))
        return callsBack(whole) && abandonsObjects(file.catalog.instances(), whole, callsBack)
                   ? whole
                   : nullptr;
    for (const Stmt *child : evaluatedChildren(statement))
        if (const Expr *found = findTemporaries(file, paths, child))
            return found;
    return nullptr;
}

std::optional<Unguarded> findUnderCallback(File &file, const FunctionDecl *function) {
    const CallbackPaths paths(file, function->getBody());
    const std::string when = " that may be alive while a callback suspends";
    if (const auto *owner = llvm::find_if(paths.between(), hasObjects);
        owner != paths.between().end())
        return Unguarded{
            {toModel(function->getLocation()),
             "calls " + inQuotes((*owner)->getNameAsString()) + ", which has an object" + when},
            paths.letsExceptionPass()};
    if (const Expr *whole = findTemporaries(file, paths, function->getBody()))
        return Unguarded{{toModel(whole->getBeginLoc()), "has a temporary" + when},
                         paths.letsExceptionPass()};
    return std::nullopt;
}

std::optional<Unguarded> findStatic(const File &file, const Routine &routine) {
    const auto suspends = [&](const Stmt *part) { return file.catalog.isSuspension(part); };
    std::optional<Unguarded> found;
    forEachEvaluated(routine.function->getBody(), [&](const Stmt *statement) {
        if (const auto *declaration = dyn_cast<DeclStmt>(statement))
            for (const Decl *each : declaration->decls())
                if (const auto *variable = dyn_cast<VarDecl>(each);
                    variable != nullptr && variable->isStaticLocal() &&
                    anyWritten(variable->getInit(), suspends))
                    found = Unguarded{{toModel(variable->getLocation()),
                                       "suspends while it initialises a static variable"}};
    });
    return found;
}

// Leaves out the bodies for which that could be an error; see rewrite/as_written.h.
bool mayRunAsWritten(File &file, const Routine &routine) {
    const auto isInTheWay = [&](const Expr *suspension) {
        return isRace(suspension) ||
               llvm::any_of(file.catalog.callees(cast<CallExpr>(suspension)).coroutines,
                            [](const Routine *each) {
                                return !each->isLazy() && isNoexcept(each->function);
                            });
    };
    const auto awaitsGenerator = [&](const CXXForRangeStmt *loop) {
        return awaitOfGenerator(file.catalog, loop) != nullptr;
    };
    return !routine.stackless() && routine.request != EngineRequest::SharedStack &&
           llvm::none_of(routine.suspensions, isInTheWay) &&
           llvm::none_of(routine.loops, awaitsGenerator);
}

} // namespace

void checkUnguarded(File &file, const Routine &routine, const Decision &decision) {
    if (routine.runsAsWritten)
        return;
    std::optional<Unguarded> found = findStatic(file, routine);
    std::vector<const FunctionDecl *> bodies = file.catalog.instances().of(routine.function).vec();
    if (bodies.empty())
        bodies.push_back(routine.function);
    for (const FunctionDecl *body : bodies)
        if (!found && decision.mayBeInterrupted && decision.hasCallbackAtHand)
            found = findUnderCallback(file, body);
    if (!found || (found->letsExceptionPass && mayRunAsWritten(file, routine) &&
                   retreat(file, routine, found->cause)))
        return;
    file.diagnostics.warning(
        found->cause.location,
        inQuotes(routine.name()) + " " + found->cause.what +
            ", and cancelling it there would not clean that up; " +
            (routine.stackless() ? "add YC_STACKFUL" : "see that it runs to its end"));
}

} // namespace yieldc::cxx
