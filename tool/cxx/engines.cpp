#include "cxx/engines.h"

#include "cxx/ast/operands.h"
#include "cxx/ast/spelling.h"
#include "cxx/ast/syntax.h"
#include "cxx/link/keys.h"
#include "cxx/link/signatures.h"
#include "cxx/read/escape_analysis.h"
#include "cxx/rewrite/functions.h"
#include "parse/native_frame.h"

#include <clang/AST/Attr.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

// The call that a suspension makes, which for yc_yield_from is its argument.
const CallExpr *callIn(const Expr *suspension) {
    const auto *call = cast<CallExpr>(suspension);
    return markerOf(call) == Marker::YieldFrom ? dyn_cast<CallExpr>(asWritten(call->getArg(0)))
                                               : call;
}

// What ties a function to its native stack frame.
void findStackUses(Routine &routine) {
    forEachEvaluated(routine.function->getBody(), [&](const Stmt *statement) {
        const auto *call = dyn_cast<CallExpr>(statement);
        const Location location = toModel(statement->getBeginLoc());
        const auto *assembly = dyn_cast<GCCAsmStmt>(statement);
        if (isa<IndirectGotoStmt, AddrLabelExpr>(statement) ||
            (assembly != nullptr && assembly->isAsmGoto()))
            routine.obstacles.push_back({location, "has a computed goto"});
        if (const auto use = call != nullptr ? findNativeFrameUse(call) : std::nullopt)
            routine.obstacles.push_back(use->obstacle);
    });
}

// A lowered body leaves out of its frame what Clang's branch doesn't use, and a stack keeps it all.
std::optional<Obstacle> findVaryingMacro(const File &file, const Routine &routine) {
    return file.macros.obstacleIn(file.program.source, routine.body, routine.function);
}

const CallExpr *findOrdinaryCall(File &file, const Routine &routine) {
    const CallExpr *found = nullptr;
    forEachEvaluated(routine.function->getBody(), [&](const Stmt *statement) {
        const auto *call = dyn_cast<CallExpr>(statement);
        if (found == nullptr && call != nullptr && markerOf(call) == Marker::None &&
            !file.catalog.isSuspension(call) && call->getBuiltinCallee() == 0)
            found = call;
    });
    return found;
}

// A callback suspends everything between it and the innermost stack, so all of that needs one.
void findCallbacks(File &file, const std::vector<Use> &uses) {
    std::vector<Routine *> pending;
    for (const Use &use : uses) {
        if (use.kind != Use::Kind::Address)
            continue;
        const std::string name = use.name.empty()
                                     ? "a lambda that suspends"
                                     : "the coroutine " + inQuotes(use.routine->name());
        if (use.routine->place == Routine::Place::ThisFile && use.routine->lambda == nullptr &&
            asInstanceMethod(use.routine->function) != nullptr)
            use.routine->obstacles.push_back(
                {toModel(use.location), "is a member whose address is taken"});
        Routine *user = use.user;
        while (user != nullptr && !user->isCoroutine() && user->lambda != nullptr)
            user = user->outer;
        if (user == nullptr || !user->isCoroutine()) {
            file.diagnostics.warning(
                toModel(use.location),
                "the address of " + name +
                    " is taken outside a coroutine; a call through this pointer "
                    "aborts unless a stackful coroutine is running");
            continue;
        }
        user->obstacles.push_back({toModel(use.location), use.name.empty()
                                                              ? "passes on " + name
                                                              : "takes the address of " + name});
        if (!std::exchange(user->hasCallbacks, true))
            pending.push_back(user);
    }
    llvm::DenseSet<const Routine *> seen(pending.begin(), pending.end());
    while (!pending.empty()) {
        const Routine *caller = pending.back();
        pending.pop_back();
        for (Routine *callee : calleesOf(file, *caller)) {
            if (callee->place != Routine::Place::ThisFile ||
                callee->kind != Routine::Kind::Annotated || !seen.insert(callee).second)
                continue;
            pending.push_back(callee);
            if (const CallExpr *call = findOrdinaryCall(file, *callee)) {
                callee->obstacles.push_back({toModel(call->getExprLoc()),
                                             "calls ordinary code, where a callback of " +
                                                 inQuotes(caller->name()) + " could suspend it"});
                callee->hasCallbacks = true;
            }
        }
    }
}

// A template's return type is made `auto`, which no code before its body may depend on.
void findEarlyUses(File &file, const std::vector<Use> &uses,
                   llvm::DenseMap<const Routine *, Location> &early) {
    const auto note = [&](const Routine *used, const Routine *user, SourceLocation location) {
        if (used->function->isTemplated() && used != user &&
            file.text.token(location) < used->body.begin &&
            used->place == Routine::Place::ThisFile &&
            (user == nullptr || !user->function->isTemplated()))
            early.try_emplace(used, toModel(location));
    };
    for (const Use &use : uses)
        note(use.routine, use.user, use.location);
    for (const Routine *routine : file.catalog.defined())
        forEachEvaluated(routine->function->getBody(), [&](const Stmt *statement) {
            if (const auto *call = dyn_cast<CallExpr>(statement))
                for (const Routine *callee : file.catalog.callees(call).coroutines)
                    note(callee, routine, call->getExprLoc());
        });
}

void markWanted(File &file) {
    const auto want = [&](const CallExpr *call) {
        if (call != nullptr)
            for (Routine *callee : file.catalog.callees(call).coroutines) {
                callee->isWanted = true;
                callee->isOpen = callee->isOpen ||
                                 (isOpen(file, call) && callee->kind == Routine::Kind::Annotated &&
                                  !isa<CXXMethodDecl>(callee->function));
            }
    };
    for (const Routine *routine : file.catalog.defined()) {
        for (const CXXForRangeStmt *loop : routine->loops)
            want(rangeCall(loop));
        for (const Expr *suspension : routine->suspensions)
            want(callIn(suspension));
    }
}

void giveName(File &file, Routine &routine, std::optional<Location> earlyUse) {
    const FunctionDecl *function = routine.function;
    const char *why = whyUnnamed(file, routine);
    if (why == nullptr && earlyUse)
        why = "is a template that is used before its definition";
    if (why != nullptr && routine.kind == Routine::Kind::Annotated)
        routine.obstacles.insert(routine.obstacles.begin(),
                                 {earlyUse.value_or(toModel(function->getLocation())), why});
    // The declarations of a generator's template are edited only if that saves an allocation.
    routine.isNamed =
        why == nullptr && (routine.kind == Routine::Kind::Annotated || !function->isTemplated() ||
                           routine.isWanted || file.isHeader);
    routine.hasResolver =
        routine.isNamed &&
        (function->getDescribedFunctionTemplate() != nullptr || isOverloaded(function) ||
         (function->isTemplated() && function->getAccess() == AS_protected)) &&
        file.text.token(function->getFirstDecl()->getLocation()) != none &&
        function->getParentFunctionOrMethod() == nullptr &&
        function->getFirstDecl()->getFriendObjectKind() == Decl::FOK_None && !function->isExternC();
    routine.needsResolver = routine.hasResolver && file.isHeader;
}

void decide(File &file, Routine &routine, EnginePolicy policy) {
    const EngineRequest request = routine.request;
    const bool isAsked = request > EngineRequest::Stackless ||
                         (request == EngineRequest::Any && policy == EnginePolicy::Stackful);
    if (isAsked) {
        routine.reason = request == EngineRequest::Any        ? "--engine=stackful"
                         : request == EngineRequest::Stackful ? "YC_STACKFUL"
                                                              : "YC_SHARED_STACK";
    } else if (routine.obstacles.empty()) {
        return;
    } else {
        const Obstacle &obstacle = routine.obstacles.front();
        const Location own = toModel(routine.function->getLocation());
        const std::string name = inQuotes(routine.name());
        routine.reason = "it " + obstacle.what;
        if (request == EngineRequest::Stackless || policy == EnginePolicy::Stackless) {
            file.diagnostics.error(obstacle.location,
                                   name + " can't be lowered: it " + obstacle.what +
                                       "; avoid that, or " +
                                       (request == EngineRequest::Stackless ? "remove YC_STACKLESS"
                                                                            : "add YC_STACKFUL"));
        } else if (routine.lambda == nullptr || routine.outer == nullptr ||
                   !routine.outer->hasCallbacks) {
            file.diagnostics.warning(own, name + " runs on the stackful engine: it " +
                                              obstacle.what + "; add YC_STACKFUL to accept that");
            if (obstacle.location != own)
                file.diagnostics.note(obstacle.location, "here");
        }
    }
    routine.engine = Engine::PrivateStack;
    // A template's return type has to stay, as its returns do. And a frame moves its arguments in.
    const auto isPinned = [&](const ParmVarDecl *each) {
        return !isMovable(file.sema, each->getType());
    };
    if (routine.kind == Routine::Kind::Annotated &&
        (routine.function->isTemplated() || llvm::any_of(routine.function->parameters(), isPinned)))
        routine.isNamed = routine.hasResolver = routine.needsResolver = false;
}

// A callee's frame, or its locals, lie within its caller's.
void spreadExposure(File &file, const std::vector<Routine *> &coroutines) {
    llvm::DenseMap<const Routine *, std::vector<Routine *>> callers;
    std::vector<const Routine *> pending;
    for (Routine *routine : coroutines) {
        routine->exposure = findExposure(file, *routine).obstacle;
        if (!routine->exposure)
            routine->exposure = findVaryingMacro(file, *routine);
        if (routine->hasCallbacks && !routine->exposure)
            routine->exposure =
                Obstacle{toModel(routine->function->getLocation()),
                         "may be suspended by a callback, with the ordinary functions between"};
        pending.push_back(routine);
        for (const Routine *callee : calleesOf(file, *routine)) {
            callers[callee].push_back(routine);
            if (callee->place != Routine::Place::ThisFile)
                pending.push_back(callee);
        }
    }
    while (!pending.empty()) {
        const Routine *callee = pending.back();
        pending.pop_back();
        if (!callee->exposure && !callee->isVirtual())
            continue;
        for (Routine *caller : callers.lookup(callee))
            if (!caller->exposure) {
                caller->exposure =
                    Obstacle{toModel(callee->function->getLocation()),
                             "calls " + inQuotes(callee->name()) +
                                 (callee->isVirtual() ? ", which is virtual"
                                                      : ", which may keep the address of a local")};
                pending.push_back(caller);
            }
    }
}

void chooseStack(File &file, Routine &routine) {
    const auto isCopied = [&](QualType type) {
        return type.isNull() || type->isVoidType() || isPlain(file.sema, type);
    };
    const FunctionDecl *function = routine.function;
    const bool passesAddresses =
        !isCopied(routine.yielded) || !isCopied(routine.received) ||
        (routine.kind == Routine::Kind::Annotated && !isCopied(function->getReturnType()) &&
         !function->getReturnType()->isReferenceType()) ||
        llvm::any_of(function->parameters(), [&](const ParmVarDecl *each) {
            return !each->getType()->isReferenceType() && !isCopied(each->getType());
        });
    if (passesAddresses || routine.lambda != nullptr)
        routine.reason += "; its stack is private, since objects pass to and from it by address";
    else if (routine.exposure && routine.request != EngineRequest::SharedStack)
        routine.reason += "; its stack is private, since it " + routine.exposure->what;
    else
        routine.engine = Engine::SharedStack;
}

} // namespace

std::vector<Routine *> calleesOf(File &file, const Routine &routine) {
    llvm::SetVector<Routine *, std::vector<Routine *>> all;
    for (const Expr *suspension : routine.suspensions)
        if (const CallExpr *call = callIn(suspension))
            for (Routine *callee : file.catalog.callees(call).coroutines)
                all.insert(callee);
    return all.takeVector();
}

void chooseEngines(File &file, EnginePolicy policy, const std::vector<Use> &uses) {
    std::vector<Routine *> coroutines;
    llvm::copy_if(file.catalog.defined(), std::back_inserter(coroutines),
                  std::mem_fn(&Routine::isCoroutine));
    if (coroutines.empty()) {
        findCallbacks(file, uses);
        return;
    }
    llvm::DenseMap<const Routine *, Location> early;
    findEarlyUses(file, uses, early);
    markWanted(file);
    findCallbacks(file, uses);
    for (Routine *routine : coroutines) {
        giveName(file, *routine,
                 early.contains(routine) ? std::optional(early[routine]) : std::nullopt);
        findStackUses(*routine);
        if (const std::optional<Obstacle> macro = findVaryingMacro(file, *routine))
            routine->obstacles.push_back(*macro);
    }
    for (Routine *routine : coroutines)
        llvm::append_range(routine->obstacles, findObstacles(file, *routine));
    for (Routine *routine : coroutines)
        decide(file, *routine, policy);
    spreadExposure(file, coroutines);
    for (Routine *routine : coroutines)
        if (!routine->stackless())
            chooseStack(file, *routine);
}

std::optional<Obstacle> whyNotClonable(File &file, const Routine &routine,
                                       const FunctionDecl *instance) {
    llvm::DenseSet<const FunctionDecl *> seen;
    std::optional<Obstacle> found;
    const std::function<void(const Routine &, const FunctionDecl *)> search =
        [&](const Routine &each, const FunctionDecl *function) {
            if (function == nullptr || !function->hasBody())
                function = each.function;
            if (found || !seen.insert(function->getCanonicalDecl()).second)
                return;
            if (!each.stackless())
                found = {toModel(function->getLocation()),
                         "runs on a stack, or calls a coroutine that does"};
            else if (each.place != Routine::Place::ThisFile)
                found = each.exposure;
            else if (!(found = findExposure(file, function->getDefinition()).obstacle))
                forEachEvaluated(function->getBody(), [&](const Stmt *statement) {
                    const auto *call = dyn_cast<CallExpr>(statement);
                    if (const Routine *callee =
                            call != nullptr ? file.catalog.coroutine(call->getDirectCallee())
                                            : nullptr)
                        search(*callee, call->getDirectCallee());
                });
        };
    search(routine, instance);
    return found;
}

} // namespace yieldc::cxx
