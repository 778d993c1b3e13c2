#include "cxx/link/naming.h"

#include "cxx/ast/operands.h"
#include "cxx/ast/syntax.h"
#include "cxx/link/keys.h"
#include "cxx/link/signatures.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

// A template's return type is made `auto`, which no code before its body may depend on.
void findEarlyUses(File &file, const std::vector<CoroutineUse> &uses,
                   llvm::DenseMap<const Routine *, Location> &early) {
    const auto note = [&](const Routine *used, const Routine *user, SourceLocation location) {
        if (used->function->isTemplated() && used != user &&
            file.text.token(location) < used->body.begin &&
            used->origin == Routine::Origin::ThisFile &&
            (user == nullptr || !user->function->isTemplated()))
            early.try_emplace(used, toModel(location));
    };
    for (const CoroutineUse &use : uses) {
        note(use.routine, use.user, use.location);
        if (use.isHeldApart && use.routine->function->isTemplated())
            early.try_emplace(use.routine, toModel(use.location));
    }
    for (const Routine *routine : file.catalog.defined())
        forEachEvaluated(routine->function->getBody(), [&](const Stmt *statement) {
            const auto *call = dyn_cast<CallExpr>(statement);
            if (call == nullptr)
                return;
            // A template's call that depends on nothing is resolved at once, like any other.
            const FunctionDecl *direct = call->getDirectCallee();
            const bool isResolved = direct != nullptr && !direct->isTemplated();
            for (const Routine *callee : file.catalog.callees(call).coroutines)
                note(callee, isResolved && callee != routine ? nullptr : routine,
                     call->getExprLoc());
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

} // namespace

void nameCoroutines(File &file, const std::vector<CoroutineUse> &uses) {
    llvm::DenseMap<const Routine *, Location> early;
    findEarlyUses(file, uses, early);
    markWanted(file);
    for (Routine *routine : file.catalog.defined())
        if (routine->isCoroutine())
            giveName(file, *routine,
                     early.contains(routine) ? std::optional(early[routine]) : std::nullopt);
}

void keepSignatureOnStack(File &file, Routine &routine) {
    // A template's return type has to stay, as its returns do. And a frame moves its arguments in.
    const auto isPinned = [&](const ParmVarDecl *each) {
        return !isMovable(file.sema, each->getType());
    };
    if (routine.kind == Routine::Kind::Annotated &&
        (routine.function->isTemplated() || llvm::any_of(routine.function->parameters(), isPinned)))
        routine.isNamed = routine.hasResolver = routine.needsResolver = false;
}

} // namespace yieldc::cxx
