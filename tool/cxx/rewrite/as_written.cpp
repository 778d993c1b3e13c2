#include "cxx/rewrite/as_written.h"

#include "cxx/ast/syntax.h"
#include "cxx/read/retreat.h"
#include "cxx/split/splitter.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

std::vector<const Expr *> suspensionsIn(const File &file, const Stmt *root) {
    std::vector<const Expr *> found;
    forEachEvaluated(root, [&](const Stmt *part) {
        if (file.catalog.isSuspension(part))
            found.push_back(cast<Expr>(part));
    });
    return found;
}

// The exception would end the program there.
void refuseNoexceptCallees(Step &step, const Expr *suspension) {
    for (const Routine *callee : step.file.catalog.callees(cast<CallExpr>(suspension)).coroutines)
        if (!callee->stackless() && callee->kind == Routine::Kind::Annotated &&
            callee->function->getType()->castAs<FunctionProtoType>()->isNothrow())
            step.error(suspension->getExprLoc(),
                       inQuotes(step.routine.name()) +
                           " is cancelled by an exception, which can't leave " +
                           inQuotes(callee->name()) + "; remove its noexcept");
}

void callSuspension(Step &step, const Expr *suspension) {
    File &file = step.file;
    const std::vector<const Expr *> all = suspensionsIn(file, suspension);
    for (const Expr *each : all)
        refuseNoexceptCallees(step, each);
    Step seeing(file, step.routine, Step::Role::OnStack, step.names);
    Splitter splitter(seeing, Splitter::Strategy::KeepWhole);
    const Code call = splitter.rest(suspension, Keep::Nothing);
    if (splitter.obstacles.empty() && !seeing.inabilities.failed()) {
        file.text.replace(file.text.range(suspension), call);
    } else if (!keepCalleesOrdinary(file, step.routine, all)) {
        llvm::append_range(step.obstacles, splitter.obstacles);
        step.inabilities = seeing.inabilities;
    }
}

} // namespace

void callSuspensions(Step &step, ArrayRef<const Stmt *> expressions) {
    for (const Stmt *expression : expressions)
        if (step.file.catalog.isSuspension(expression))
            callSuspension(step, cast<Expr>(expression));
        else if (!isa<StmtExpr>(expression))
            callSuspensions(step, writtenChildren(expression));
}

void callAsOrdinaryFunctions(Step &step, ArrayRef<const Expr *> calls) {
    if (keepCalleesOrdinary(step.file, step.routine, calls))
        return;
    for (const Expr *call : calls) {
        refuseNoexceptCallees(step, call);
        for (const Routine *callee : step.file.catalog.callees(cast<CallExpr>(call)).coroutines)
            if (callee->stackless())
                step.obstacle(call->getExprLoc(), "calls " + inQuotes(callee->name()) +
                                                      " of another file without naming it");
    }
}

Code catchingCancellation(Step &step, const Code &body) {
    const std::string label = step.names.fresh("yc_cancelled");
    return "if (false) { " + label +
           ": yc::impl::finish_cancelling(); } try { const yc::impl::unwinding " +
           step.names.fresh("yc_unwinding") + "; " + body +
           " } catch (const yc::impl::cancel_signal &) { goto " + label + "; }";
}

} // namespace yieldc::cxx
