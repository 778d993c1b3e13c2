#include "cxx/split/whole.h"

#include "cxx/ast/syntax.h"
#include "cxx/read/waits.h"
#include "cxx/split/calls.h"

namespace yieldc::cxx {

using namespace clang;

Code whole(Splitter &splitter, const Expr *expression) {
    File &file = splitter.file;
    const Body &body = splitter.body;
    const Range range = file.text.range(expression);
    if (!body.suspendsIn(range) && !splitter.holdsAny())
        return file.text.code(range);
    if (!file.catalog.isSuspension(expression))
        return wholeIn(splitter, range, expression);
    const auto *call = cast<CallExpr>(expression);
    const Marker marker = file.catalog.isDelegation(call) ? Marker::YieldFrom : markerOf(call);
    if (marker == Marker::None)
        return llvm::any_of(file.catalog.callees(call).coroutines, std::mem_fn(&Routine::stackless))
                   ? blockingCall(splitter, call)
                   : wholeIn(splitter, range, call);
    if (isRace(call) || (marker == Marker::Await && isGeneratorType(argumentOf(call)->getType()))) {
        splitter.body.unable(file.ast.getSourceManager().getFileLoc(call->getExprLoc()),
                             "this wait has to be taken apart, and yieldc can't do that here; "
                             "move it to a coroutine of its own");
        return file.text.code(range);
    }
    const Code argument = file.catalog.isDelegation(call) ? wholeIn(splitter, range, call)
                          : call->getNumArgs() > 0        ? whole(splitter, call->getArg(0))
                                                          : Code();
    const Code line = Code(Code::Kind::Line, range.begin);
    if (marker == Marker::WaitUntil && anyWritten(call, llvm::IsaPred<StmtExpr>)) // which may jump
        return line + "__extension__({ while (!(" + argument + ")) { " + body.context +
               ".suspend(yc_poll_later()); } })";
    if (marker == Marker::WaitUntil)
        return line + body.context + ".wait_until(" + body.captures(argument) +
               " { return static_cast<bool>(" + argument + "); })";
    if (marker == Marker::Await && awaitsWaitingCall(file.catalog, call))
        return line + "(yc::impl::waiting_call{{}, " + argument + "}).finish(" + body.context + ")";
    if (marker == Marker::Await)
        return line + "yc::impl::await_object(" + body.context + ", " + argument + ")";
    if (marker == Marker::YieldFrom)
        return line + "yc::impl::yield_from(" + body.context + ", " + argument + ")";
    return line + body.context + (marker == Marker::Yield ? ".yield(" : ".receive(") + argument +
           ")";
}

Code wholeIn(Splitter &splitter, Range range, const Stmt *statement) {
    const File &file = splitter.file;
    std::vector<TokenEdit> edits;
    const std::function<void(const Stmt *)> collect = [&](const Stmt *parent) {
        for (const Stmt *child : writtenChildren(parent)) {
            if (const auto *value = dyn_cast<Expr>(child);
                file.catalog.isSuspension(child) || splitter.held(value) != nullptr)
                edits.push_back({file.text.range(value), splitter.rest(value, Keep::Nothing)});
            else if (!isa<StmtExpr>(child)) // whose statements are rewritten already
                collect(child);
        }
    };
    if (!isa<StmtExpr>(statement))
        collect(statement);
    return file.text.spliced(range, std::move(edits));
}

} // namespace yieldc::cxx
