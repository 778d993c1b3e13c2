#include "cxx/read/liveness.h"

#include "cxx/ast/syntax.h"

namespace yieldc::cxx {

using namespace clang;

Liveness::Liveness(const File &file, const Routine &routine)
    : file_(file), unseen_(routine.macroUses.unseen) {
    for (const Expr *suspension : routine.suspensions)
        suspensions_.push_back(file.text.range(suspension).end - 1);
    std::ranges::sort(suspensions_);
    visit(routine.function->getBody(), none, 0);
}

// `start` is the first token of the full expression around the statement, if there is one.
// Its uses count as no earlier than `earliest`.
void Liveness::visit(const Stmt *statement, Index start, Index earliest) {
    Range range = file_.text.statementRange(statement);
    hasGoto_ = hasGoto_ || isa<LabelStmt>(statement) || (range.empty() && !isa<Expr>(statement));
    if (file_.catalog.isSuspension(statement)) {
        // A yield that is a statement has read its value by then.
        const bool isLast = start == none && markerOf(statement) == Marker::Yield;
        const Index last = file_.text.range(cast<Expr>(statement)).end - 1;
        resumptions_[last] = isLast ? last : std::min(start, range.begin);
    }
    const auto *cleanups = dyn_cast<FullExpr>(statement);
    if (isa<Expr>(statement) && cleanups == nullptr)
        start = std::min(start, range.begin);

    if (const auto *name = dyn_cast<DeclRefExpr>(statement)) {
        const Index declared = file_.text.token(name->getDecl()->getLocation());
        const auto outermost = std::ranges::upper_bound(loops_, declared, {}, &Range::begin);
        Index &last = lastUses_[name->getDecl()];
        last = std::max({last, earliest,
                         range.empty()               ? none
                         : outermost != loops_.end() ? outermost->end
                                                     : range.begin});
    }
    // What a loop declares in its first clause lasts through all its turns.
    if (const auto *loop = dyn_cast<ForStmt>(statement);
        loop != nullptr && loop->getInit() != nullptr)
        range.begin = file_.text.statementRange(loop->getInit()).end;
    if (const auto *loop = dyn_cast<CXXForRangeStmt>(statement);
        loop != nullptr && loop->getInit() != nullptr)
        range.begin = file_.text.statementRange(loop->getInit()).end - 1;
    const auto next = std::ranges::lower_bound(suspensions_, range.begin);
    const bool isLoop = isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(statement) &&
                        next != suspensions_.end() && *next < range.end;
    if (isLoop) {
        loops_.push_back(range);
        allLoops_.push_back(range);
    }
    const auto *counted = dyn_cast<ForStmt>(statement);
    for (const Stmt *child : evaluatedChildren(statement))
        visit(child, start,
              isDeferral(statement)                              ? none
              : counted != nullptr && child == counted->getInc() ? std::max(earliest, range.end)
                                                                 : earliest);
    // In a template, only its body shows what a lambda captures.
    if (const auto *lambda = dyn_cast<LambdaExpr>(statement))
        anyWritten(lambda->getBody(), [&](const Stmt *part) {
            if (isa<DeclRefExpr>(part))
                visit(part, start, earliest);
            return false;
        });
    if (isLoop)
        loops_.pop_back();
}

// A later suspension of the same full expression has the same start, so the first one decides.
bool Liveness::isLiveAtSuspension(const VarDecl *variable, Index declared) const {
    const auto first = resumptions_.lower_bound(declared);
    // A macro's other definition may use it after that, or in a loop's next turn.
    const auto comesAfter = [&](const UnseenUse &use) {
        const auto repeatsUse = [&](Range loop) {
            return file_.text.token(variable->getLocation()) < loop.begin &&
                   loop.contains(use.token);
        };
        return use.variable == toModel(variable->getLocation()) &&
               (use.token >= first->second || llvm::any_of(allLoops_, repeatsUse));
    };
    if (first != resumptions_.end() && llvm::any_of(unseen_, comesAfter))
        return true;
    return hasGoto_ || (first != resumptions_.end() && lastUses_.lookup(variable) >= first->second);
}

} // namespace yieldc::cxx
