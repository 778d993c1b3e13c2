// The statements of a yc_defer move into a function of their own, so they are only checked here.
#include "c/read/body_builder.h"

namespace yieldc {
namespace {

using namespace clang;

// The macro's argument, without the tokens that the macro itself puts around it.
Range deferredTokens(const Context &context, const DoStmt *defer) {
    const SourceManager &sources = context.ast.getSourceManager();
    const SourceLocation first = sources.getSpellingLoc(defer->getBeginLoc());
    const SourceLocation last = sources.getSpellingLoc(defer->getEndLoc());
    const auto isMacrosOwn = [&](Index token) {
        const SourceLocation spelled = sources.getSpellingLoc(
            SourceLocation::getFromRawEncoding(context.program.source.tokens[token].location));
        return first <= spelled && spelled <= last;
    };
    Range tokens = context.map.range(defer->getSourceRange());
    while (!tokens.empty() && isMacrosOwn(tokens.end - 1))
        --tokens.end;
    while (!tokens.empty() && isMacrosOwn(tokens.begin))
        ++tokens.begin;
    return tokens;
}

} // namespace

Node BodyBuilder::defer(const DoStmt *code, bool inBlock) {
    if (!inBlock)
        context_.error(code->getBeginLoc(),
                       "yc_defer must stand directly in a block, since it runs when that block is "
                       "left; move it out of this statement and test the condition inside it");
    Cleanup cleanup;
    cleanup.token = rangeOf(code).begin;
    cleanup.statements = deferredTokens(context_, code);
    cleanup.needs = names_.needsOf(cleanup.statements, LocalNameTable::TextKind::Cleanup);
    if (!cleanup.needs.obstacle.empty())
        context_.error(code->getBeginLoc(), "this yc_defer can't be lowered: it " +
                                                cleanup.needs.obstacle +
                                                "; declare that at file scope");
    checkDeferred({code->getBody(), Access::Read}, cleanup.statements);
    if (const Stmt *jump = findOuterJump(code->getBody()))
        context_.error(jump->getBeginLoc(), "control can't jump into or out of a yc_defer; use if "
                                            "to skip the rest of it");
    Node node = simple(Kind::Defer, code, variables_.captureForCleanup(cleanup.statements));
    node.id = body_.cleanups.size();
    body_.cleanups.push_back(std::move(cleanup));
    return node;
}

void BodyBuilder::checkDeferred(const Operand &part, Range statements) {
    const Stmt *code = part.code;
    const auto *direct = dyn_cast<GotoStmt>(code);
    if (isSuspension(code)) {
        suspensions_.insert(cast<CallExpr>(code));
        context_.error(code->getBeginLoc(),
                       "a yc_defer can't suspend or call a coroutine, since it "
                       "also runs on yc_destroy; do this before leaving the block");
    } else if (isa<ReturnStmt, IndirectGotoStmt>(code) ||
               (direct != nullptr && !statements.contains(context_.map.token(
                                         direct->getLabel()->getStmt()->getBeginLoc())))) {
        context_.error(code->getBeginLoc(),
                       "control can't jump out of a yc_defer; use if to skip the rest of it");
    } else if (isDefer(code)) {
        context_.error(code->getBeginLoc(), "a yc_defer can't hold another; write them in a row");
    } else if (const auto *label = dyn_cast<LabelStmt>(code)) {
        deferredLabels_.insert(label->getDecl());
    } else if (const auto *name = dyn_cast<DeclRefExpr>(code);
               name != nullptr && part.access == Access::Escape) {
        variables_.escapeAtScopeExit(name->getDecl());
    }
    for (const Operand &operand : operands_.of(code, part.access))
        checkDeferred(operand, statements);
}

void BodyBuilder::checkJumpsIntoDefers() {
    for (const auto &[label, location] : jumps_)
        if (deferredLabels_.contains(label))
            context_.error(location,
                           "control can't jump into a yc_defer; move the label out of it");
}

} // namespace yieldc
