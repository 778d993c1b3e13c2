#include "cxx/summary.h"

#include "cxx/ast/spelling.h"
#include "cxx/ast/syntax.h"
#include "cxx/body_summary.h"
#include "cxx/link/keys.h"
#include "cxx/link/linkage.h"
#include "cxx/link/naming.h"
#include "cxx/read/escape_analysis.h"
#include "cxx/read/unguarded.h"
#include "cxx/rewrite/functions.h"
#include "model/sorting.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

// As in `yc_frame(f) g;`, and not as in `yc_frame(f) *g;` or `yc_next(f, g, &x)`.
bool needsFrameSize(const CoroutineUse &use) {
    return use.kind == CoroutineUse::Kind::Frame && use.member == none && !use.isPointee &&
           !use.isHeldApart && use.routine->origin == Routine::Origin::ThisFile;
}

class FileSummarizer {
public:
    FileSummarizer(File &file, const std::vector<CoroutineUse> &uses) : file_(file), uses_(uses) {}

    Summarized run() {
        for (Routine *routine : file_.catalog.defined())
            if (routine->isCoroutine())
                result_.summary.defined.push_back(indexOf(*routine));
        for (const CoroutineUse &use : uses_)
            if (use.kind == CoroutineUse::Kind::Address)
                addCallback(use);
        for (const Index index : result_.summary.defined)
            addBody(index);
        for (const CoroutineUse &use : uses_)
            if (use.isUnwrittenCall && use.user != nullptr && use.user->isCoroutine())
                summaryAt(indexOf(*use.user)).obstacle = {
                    toModel(file_.ast.getSourceManager().getFileLoc(use.location)),
                    "calls " + inQuotes(use.routine->name()) + " without naming it"};
        addFrameNeeds();
        sortBy(result_.summary.defined,
               [this](Index index) { return result_.routines[index]->body.begin; });
        for (const CoroutineUse &use : uses_)
            if (file_.text.is(use.member, "clone"))
                result_.summary.clones.push_back(
                    {indexOfInstance(*use.routine, use.function),
                     toModel(file_.ast.getSourceManager().getFileLoc(use.location))});
        return std::move(result_);
    }

private:
    // Adding a coroutine moves the others, so no reference to one may be kept.
    Summary &summaryAt(Index index) { return result_.summary.coroutines[index]; }

    Summary &add(Routine &routine) {
        result_.routines.push_back(&routine);
        Summary &summary = result_.summary.coroutines.emplace_back();
        summary.name = routine.name();
        summary.location = toModel(routine.function->getLocation());
        summary.request = routine.request;
        return summary;
    }

    Index indexOf(Routine &routine) {
        const auto [entry, isNew] = indices_.try_emplace(&routine, result_.routines.size());
        if (isNew) {
            Summary &summary = add(routine);
            if (routine.origin != Routine::Origin::ThisFile)
                describeForeign(routine, summary);
        }
        return entry->second;
    }

    void describeForeign(const Routine &routine, Summary &summary) const {
        const bool isAllocated = isAllocatedImport(file_, routine);
        summary.sight = isAllocated ? Summary::Sight::Prototype : Summary::Sight::Frame;
        summary.isKnownStackful = !routine.stackless();
        summary.allocates = routine.allocates;
        // An allocated frame doesn't lie on its caller's stack.
        if (!routine.isCopyable && !isAllocated)
            summary.escape =
                summary.cloneObstacle = {summary.location, "is defined in another file"};
    }

    void addBody(Index index) {
        Routine &routine = *result_.routines[index];
        summarizeBody(file_, routine, summaryAt(index));
        summaryAt(index).frameKnownAt = hasKey(routine) ? routine.body.end : 0;
        if (routine.lambda != nullptr && routine.outer != nullptr && routine.outer->isCoroutine())
            summaryAt(index).partOf = indices_.lookup(routine.outer);
        for (const Expr *suspension : routine.suspensions) {
            if (isRace(suspension)) // which comes before its arms
                for (const Expr *arm : armsIn(suspension))
                    arms_.insert(coreOfArm(arm));
            if (const CallExpr *call = callIn(suspension))
                for (Routine *callee : file_.catalog.callees(call).coroutines)
                    if (markerOf(suspension) != Marker::Await ||
                        callee->kind == Routine::Kind::Task)
                        addCall(index, call, *callee);
        }
    }

    void addCall(Index caller, const CallExpr *call, Routine &callee) {
        const Location location = toModel(call->getExprLoc());
        const CallSummary summary{indexOf(callee), location,
                                  callee.isLazy()        ? CallSummary::Kind::Delegation
                                  : arms_.contains(call) ? CallSummary::Kind::Arm
                                  : result_.routines[caller]->tailCalls.contains(call)
                                      ? CallSummary::Kind::Restart
                                      : CallSummary::Kind::Ordinary};
        summaryAt(caller).calls.push_back(summary);
        callee.isCalled = true;
        if (callee.isVirtual() && !summaryAt(caller).escape)
            summaryAt(caller).escape = {location,
                                        "calls " + inQuotes(callee.name()) + ", which is virtual"};
    }

    void addCallback(const CoroutineUse &use) {
        Routine &callback = *use.routine;
        if (callback.origin == Routine::Origin::ThisFile && callback.lambda == nullptr &&
            asInstanceMethod(callback.function) != nullptr)
            callback.obstacles.push_back(
                {toModel(use.location), "is a member whose address is taken"});
        Routine *user = use.user;
        while (user != nullptr && !user->isCoroutine() && user->lambda != nullptr)
            user = user->outer;
        result_.summary.callbacks.push_back(
            {.coroutine = indexOf(callback),
             .user = user != nullptr && user->isCoroutine() ? indexOf(*user) : none,
             .location = toModel(use.location),
             .isLambda = use.name.empty() && !use.isUnwrittenCall});
    }

    // The compiler works out a frame's size only when something needs it, which may be long after
    // the definition.
    void addFrameNeeds() {
        std::vector<FrameNeed> &needs = result_.summary.frameNeeds;
        for (const CoroutineUse &use : uses_)
            if (needsFrameSize(use))
                needs.push_back(
                    {indexOf(*use.routine), std::max(use.name.begin, use.routine->body.end)});
        for (const Routine *routine : file_.catalog.defined())
            for (const CXXForRangeStmt *loop : routine->loops)
                if (const CallExpr *call = rangeCall(loop);
                    call != nullptr && isConsumedInPlace(file_, *routine, call))
                    for (Routine *callee : file_.catalog.callees(call).coroutines)
                        needs.push_back({indexOf(*callee), file_.text.range(call).begin});
        for (const Index index : result_.summary.defined) {
            const Routine &routine = *result_.routines[index];
            const bool isForC = routine.function->isExternC() && isExported(file_, routine);
            needs.push_back({index, isForC ? routine.body.end : none});
        }
        sortBy(needs, &FrameNeed::position);
    }

    // A template may be safe to clone for `int` and not for `std::string`, so a yc_clone gets
    // summaries of the very instantiations that it copies.
    Index indexOfInstance(Routine &routine, const FunctionDecl *function) {
        const Index pattern = indexOf(routine);
        if (routine.origin != Routine::Origin::ThisFile)
            return pattern;
        if (function == nullptr || !function->hasBody())
            function = routine.function;
        function = function->getDefinition();
        const auto [entry, isNew] = instances_.try_emplace(function, result_.routines.size());
        const Index index = entry->second;
        if (!isNew)
            return index;
        Summary &summary = add(routine);
        summary.sight = Summary::Sight::Instance;
        summary.pattern = pattern;
        summary.cloneObstacle = findExposure(file_, function).cloneObstacle;
        forEachEvaluated(function->getBody(), [&](const Stmt *statement) {
            const auto *call = dyn_cast<CallExpr>(statement);
            if (Routine *callee =
                    call != nullptr ? file_.catalog.coroutine(call->getDirectCallee()) : nullptr) {
                const Index target = indexOfInstance(*callee, call->getDirectCallee());
                summaryAt(index).calls.push_back({target, toModel(call->getExprLoc())});
            }
        });
        return index;
    }

    File &file_;
    const std::vector<CoroutineUse> &uses_;
    Summarized result_;
    llvm::DenseSet<const Expr *> arms_;
    llvm::DenseMap<const Routine *, Index> indices_;
    llvm::DenseMap<const FunctionDecl *, Index> instances_;
};

} // namespace

Summarized summarizeFile(File &file, const std::vector<CoroutineUse> &uses) {
    return FileSummarizer(file, uses).run();
}

void applyPlan(File &file, const Summarized &summarized, const FilePlan &plan) {
    for (const Index index : summarized.summary.defined) {
        Routine &routine = *summarized.routines[index];
        const Decision &decision = plan.decisions[index];
        routine.engine = decision.engine;
        routine.allocates = decision.allocates;
        routine.hasCallbacks =
            decision.mayBeInterrupted && !decision.stackless() && !routine.runsAsWritten;
        routine.isCopyable =
            decision.stackless() ? !decision.cloneObstacle : decision.engine == Engine::SharedStack;
        for (const Index callee : decision.allocatedCallees)
            routine.allocatedCallees.insert(summarized.routines[callee]);
        if (!decision.stackless())
            keepSignatureOnStack(file, routine);
    }
    // To guard every object takes more than some bodies allow. A callback that might merely have
    // been stored somewhere is no reason to refuse those.
    for (const Index index : summarized.summary.defined)
        if (Routine &routine = *summarized.routines[index];
            routine.hasCallbacks && !plan.decisions[index].hasCallbackAtHand)
            routine.hasCallbacks = fitsOnStack(file, routine);
    for (const Index index : summarized.summary.defined)
        checkUnguarded(file, *summarized.routines[index], plan.decisions[index]);
}

void checkFramesAreComplete(File &file, const std::vector<CoroutineUse> &uses) {
    for (const CoroutineUse &use : uses) {
        const Routine &routine = *use.routine;
        const bool isInTemplate = use.user != nullptr && use.user->function->isTemplated();
        if (needsFrameSize(use) && use.name.begin < routine.body.end && routine.isNamed &&
            !isInTemplate)
            file.error(use.location, "the frame of " + inQuotes(routine.name()) +
                                         " is complete only after its definition; move that "
                                         "up, or use yc_new");
    }
}

} // namespace yieldc::cxx
