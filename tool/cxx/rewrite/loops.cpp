// The part of Statements that rewrites loops. A clause that suspends moves into the body, and a
// declaration moves before the loop, where a resume can pass through it:
//
//     for (int i = 0; more(); i++) body
//
// becomes
//
//     YC_LOCAL(i, ...){0};
//     for (;; i++) { bool yc_holds; ...call more...; if (!yc_holds) break; body }
#include "cxx/ast/syntax.h"
#include "cxx/link/keys.h"
#include "cxx/read/generator_calls.h"
#include "cxx/read/waits.h"
#include "cxx/rewrite/as_written.h"
#include "cxx/rewrite/statements.h"
#include "cxx/split/calls.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

// Those that it makes by itself, through `begin`, `end` or its iterator.
std::vector<const Expr *> hiddenSuspensions(const File &file, const CXXForRangeStmt *loop) {
    std::vector<const Expr *> found;
    for (const Stmt *hidden : std::initializer_list<const Stmt *>{
             loop->getBeginStmt(), loop->getEndStmt(), loop->getCond(), loop->getInc(),
             loop->getLoopVarStmt()})
        if (hidden != nullptr)
            forEachEvaluated(hidden, [&](const Stmt *part) {
                if (file.catalog.isSuspension(part))
                    found.push_back(cast<Expr>(part));
            });
    return found;
}

// As written, unless the class's own functions are known, which may be private.
Code iteratorOf(const CXXForRangeStmt *loop, const Code &range, const std::string &end) {
    const DeclStmt *begin = loop->getBeginStmt();
    const bool isMember =
        begin != nullptr &&
        isa<CXXMemberCallExpr>(asWritten(cast<VarDecl>(begin->getSingleDecl())->getInit()));
    return isMember ? range + ("." + end + "()") : "yc::impl::range_" + end + range;
}

} // namespace

Code Statements::breakUnless(const Code &value) {
    step_.noteBreak(stopAtLoop_);
    return "if (!(" + value + ")) { break; } ";
}

Code Statements::bodyBeforeStep(const Stmt *body) {
    const std::string name = step_.names.fresh("yc_continue");
    const llvm::SaveAndRestore label(continueLabel_, name);
    const llvm::SaveAndRestore used(hasContinued_, false);
    const Code code = nestedText(body);
    return code + (hasContinued_ ? " " + name + ":; " : " ");
}

std::optional<Code> Statements::whileLoop(const WhileStmt *loop) {
    const Block scope(*this, loop);
    const llvm::SaveAndRestore label(continueLabel_, std::string());
    const llvm::SaveAndRestore target(stopAtLoop_, step_.stop());
    const std::optional<Test> test =
        condition(loop->getCond(), loop->getConditionVariableDeclStmt());
    if (!test)
        return withChildren(loop, {loop->getBody()});
    return "for (;;) { " + test->before + breakUnless(test->value) + nestedText(loop->getBody()) +
           " }";
}

std::optional<Code> Statements::doLoop(const DoStmt *loop) {
    const llvm::SaveAndRestore label(continueLabel_, std::string());
    const llvm::SaveAndRestore target(stopAtLoop_, step_.stop());
    if (!suspends(loop->getCond()))
        return withChildren(loop, {loop->getBody()});
    const Code body = bodyBeforeStep(loop->getBody());
    const Test test = *condition(loop->getCond(), nullptr);
    return "for (;;) { " + body + test.before + breakUnless(test.value) + "}";
}

std::optional<Code> Statements::forLoop(const ForStmt *loop) {
    const Block scope(*this, loop);
    const llvm::SaveAndRestore label(continueLabel_, std::string());
    const std::optional<Code> start = rewrite(loop->getInit());
    const Code end = " " + scope.end() + "}";
    const llvm::SaveAndRestore target(stopAtLoop_, step_.stop());
    const DeclStmt *declaration = loop->getConditionVariableDeclStmt();
    const std::optional<Test> test = condition(loop->getCond(), declaration);
    const Expr *step = loop->getInc();
    const bool movesStep = step != nullptr && (suspends(step) || (test && declaration != nullptr));
    if (!start && !test && !movesStep)
        return withChildren(loop, {loop->getBody()});

    const Code first = start ? *start
                       : loop->getInit() != nullptr
                           ? text_.code(text_.statementRange(loop->getInit()))
                           : Code();
    Code kept;
    if (!test && loop->getCond() != nullptr)
        kept = declaration != nullptr ? text_.code(text_.range(declaration->getSourceRange()))
                                      : text_.code(loop->getCond());
    // The input's own semicolons, after which no line is broken.
    const Index open = text_.token(loop->getLParenLoc());
    const Index semicolon =
        loop->getInit() != nullptr ? text_.statementRange(loop->getInit()).end - 1 : open + 1;
    const Code separator = repeated(Code(Range{semicolon, semicolon + 1})) + " ";
    const Code head = openBlock() + first + " for (" + separator + kept + separator +
                      (step == nullptr || movesStep ? Code() : text_.code(step)) + ") ";
    if (!test && !movesStep)
        return head + nestedText(loop->getBody()) + end;
    Code code = head + "{ " + (test ? test->before + breakUnless(test->value) : Code());
    code += movesStep ? bodyBeforeStep(loop->getBody()) : nestedText(loop->getBody());
    if (movesStep)
        code += suspends(step) ? expressionStatement(step) : "(void)(" + text_.code(step) + ");";
    return code + " }" + end;
}

std::optional<Code> Statements::rangeLoop(const CXXForRangeStmt *loop) {
    const Block scope(*this, loop);
    const llvm::SaveAndRestore label(continueLabel_, std::string());
    const llvm::SaveAndRestore target(stopAtLoop_, step_.stop());
    if (const std::vector<const Expr *> hidden = hiddenSuspensions(file_, loop); !hidden.empty()) {
        if (!step_.isAsWritten)
            step_.unable(loop->getColonLoc(), "a range-for calls a coroutine by itself; write the "
                                              "loop with iterators");
        else
            callAsOrdinaryFunctions(step_, hidden);
        return withChildren(loop, {loop->getBody()});
    }
    if (!suspends(loop) && !step_.routine.hasCallbacks)
        return unsuspendedRangeLoop(loop);
    Code code = openBlock() + written(loop->getInit());
    if (const CallExpr *await = awaitOfGenerator(file_.catalog, loop)) {
        code += awaitingRangeLoop(loop, await);
        return code + " " + scope.end() + "}";
    }
    Code range;
    Code begin;
    Code end;
    code += variables_.declareRange(loop, range);
    code += variables_.declareIterator("yc_begin", iteratorOf(loop, range, "begin"), begin);
    code += variables_.declareIterator("yc_end", iteratorOf(loop, range, "end"), end);
    const Code after = " " + scope.end() + "}";
    stopAtLoop_ = step_.stop();
    const Step::SlotScope turn(step_);
    code += "for (; " + begin + " != " + end + "; (void)++" + begin + ") { ";
    code += variables_.declareLoopVariable(loop, "*" + begin);
    code += nestedText(loop->getBody());
    return code + " " + turn.end() + "}" + after;
}

// for (;;) {
//     while (is_passed_on(yc_last = generator.resume())) { ...suspend with yc_last... }
//     if (yc_last == YC_DONE) break;
//     ...the variable, from generator.value(); the body...
// }
Code Statements::awaitingRangeLoop(const CXXForRangeStmt *loop, const CallExpr *await) {
    Code generator;
    Code code = variables_.declareAwaitedGenerator(loop, argumentOf(await), generator);
    stopAtLoop_ = step_.stop();
    const Step::SlotScope turn(step_);
    const std::string status = step_.status();
    code += "for (;;) { while (yc::impl::is_passed_on(" + status + " = " + generator +
            ".resume())) { " + step_.suspend(await, "await", status) + "} ";
    code += "if (" + status + " == YC_DONE) { break; } ";
    code += variables_.declareLoopVariable(loop, generator + ".value()");
    code += nestedText(loop->getBody());
    return code + " " + turn.end() + "}";
}

// Its generator becomes a local, and the temporaries that a generator may refer to get slots.
std::optional<Code> Statements::unsuspendedRangeLoop(const CXXForRangeStmt *loop) {
    const Expr *value = loop->getRangeInit();
    const Range whole = text_.statementRange(loop);
    if (whole.empty() || !makesGenerator(file_, value))
        return withChildren(loop, {loop->getBody()});
    const CallExpr *call = rangeCall(loop);
    const auto *temporary = dyn_cast<MaterializeTemporaryExpr>(initializerOf(value));
    const bool isLocal = call != nullptr && isConsumedInPlace(file_, step_.routine, call);
    std::vector<TokenEdit> edits;
    Code before;
    if (DemandFinder(file_)
            .of(temporary != nullptr ? temporary->getSubExpr() : value)
            .temporaries ||
        (isLocal && !isRepeatable(call) && usesResolver(call, file_.catalog.callees(call)))) {
        Step inner(file_, step_.routine, Step::Role::Loop, step_.names);
        Code range;
        const Code slots = Variables(inner).declareRange(loop, range);
        for (const Diagnostic &each : inner.errors.all())
            step_.errors.error(each.location, each.message);
        if (!inner.obstacles.empty())
            step_.errors.error(
                inner.obstacles.front().location,
                "the temporaries here would die before the generator runs; give them variables");
        before = "yc::impl::loop_context " + inner.context + "; " + slots;
        edits.push_back({text_.range(value), range});
    } else if (isLocal) {
        Splitter splitter(step_, Splitter::Strategy::KeepWhole);
        if (Code type; const auto arguments = localGenerator(splitter, call, type))
            edits.push_back({text_.range(call), type + *arguments});
    }
    if (edits.empty())
        return withChildren(loop, {loop->getBody()});
    if (const std::optional<Code> body = nested(loop->getBody()))
        edits.push_back({text_.statementRange(loop->getBody()), *body});
    if (before.empty())
        return text_.spliced(whole, std::move(edits));
    if (loop->getInit() != nullptr) {
        before = text_.code(text_.statementRange(loop->getInit())) + " " + before;
        edits.push_back({text_.statementRange(loop->getInit()), {}});
    }
    return "{ " + before + text_.spliced(whole, std::move(edits)) + " }";
}

} // namespace yieldc::cxx
