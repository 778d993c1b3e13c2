#include "cxx/placement.h"

#include "cxx/ast/syntax.h"
#include "cxx/engines.h"
#include "cxx/link/keys.h"
#include "cxx/link/linkage.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

class Placer {
public:
    explicit Placer(File &file) : file_(file) {}

    // Earlier needs must come first.
    void visit(Routine &routine, Index neededAt) {
        if (routine.place != Routine::Place::ThisFile || !routine.stackless() ||
            !seen_.insert(&routine).second)
            return;
        active_.insert(&routine);
        for (Routine *callee : calleesOf(file_, routine)) {
            const bool isLate = callee->place == Routine::Place::ThisFile &&
                                callee->body.end > neededAt && hasKey(*callee);
            if (active_.contains(callee) || isLate)
                routine.allocatedCallees.insert(callee);
            else
                visit(*callee, neededAt);
            if (isLate && !active_.contains(callee) &&
                !llvm::is_contained(calleesOf(file_, *callee), &routine))
                file_.diagnostics.warning(toModel(routine.function->getLocation()),
                                          inQuotes(routine.name()) + " allocates the frame of " +
                                              inQuotes(callee->name()) +
                                              ", which is defined only after its own frame is "
                                              "used; move that definition up");
        }
        active_.erase(&routine);
    }

private:
    File &file_;
    llvm::DenseSet<const Routine *> seen_, active_;
};

} // namespace

void placeFrames(File &file, const std::vector<Use> &uses) {
    std::multimap<Index, Routine *> needs;
    for (const Use &use : uses) {
        const Routine &routine = *use.routine;
        // A pointer to a frame needs no size.
        const bool isPointer =
            use.member == none &&
            file.text.is(use.name.end + (use.name.end - use.name.begin) + 5, "*");
        if (use.kind != Use::Kind::Frame || isPointer || routine.place != Routine::Place::ThisFile)
            continue;
        const bool isInTemplate = use.user != nullptr && use.user->function->isTemplated();
        if (use.name.begin < routine.body.end && routine.isNamed && use.member == none &&
            !isInTemplate)
            file.error(use.location, "the frame of " + inQuotes(routine.name()) +
                                         " is complete only after its definition; move that "
                                         "up, or use yc_new");
        else if (use.member == none)
            needs.emplace(std::max(use.name.begin, routine.body.end), use.routine);
    }
    for (const Routine *routine : file.catalog.defined())
        for (const CXXForRangeStmt *loop : routine->loops)
            if (const CallExpr *call = rangeCall(loop);
                call != nullptr && isConsumedInPlace(file, *routine, call))
                for (Routine *callee : file.catalog.callees(call).coroutines)
                    needs.emplace(file.text.range(call).begin, callee);
    for (Routine *routine : file.catalog.defined())
        if (routine->function->isExternC() && isExported(file, *routine))
            needs.emplace(routine->body.end, routine);
    Placer placer(file);
    for (const auto &[token, routine] : needs)
        placer.visit(*routine, token);
    for (Routine *routine : file.catalog.defined())
        if (routine->isCoroutine())
            placer.visit(*routine, none);
}

} // namespace yieldc::cxx
