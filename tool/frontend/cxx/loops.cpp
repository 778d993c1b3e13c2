// The part of Statements that rewrites loops. A clause that suspends moves into the body.
#include "frontend/cxx/generator_calls.h"
#include "frontend/cxx/keys.h"
#include "frontend/cxx/spelling.h"
#include "frontend/cxx/statements.h"
#include "frontend/cxx/syntax.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

Code breakUnless(const Code &value) {
    return "if (!(" + value + ")) { break; } ";
}

// As written, unless the class's own functions are known, which may be private.
Code iteratorOf(const CXXForRangeStmt *loop, const Code &range, const std::string &end) {
    const DeclStmt *begin = loop->getBeginStmt();
    const bool isMember =
        begin != nullptr &&
        isa<CXXMemberCallExpr>(asWritten(cast<VarDecl>(begin->getSingleDecl())->getInit()));
    return isMember ? range + "." + end + "()" : "yc::impl::range_" + end + range;
}

} // namespace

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
    const std::optional<Test> test =
        condition(loop->getCond(), loop->getConditionVariableDeclStmt());
    if (!test)
        return withChildren(loop, {loop->getBody()});
    return "for (;;) { " + test->before + breakUnless(test->value) + nestedText(loop->getBody()) +
           " }";
}

std::optional<Code> Statements::doLoop(const DoStmt *loop) {
    const llvm::SaveAndRestore label(continueLabel_, std::string());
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
    const Code head = "{ " + first + " for (" + separator + kept + separator +
                      (step == nullptr || movesStep ? Code() : text_.code(step)) + ") ";
    if (!test && !movesStep)
        return head + nestedText(loop->getBody()) + " }";
    Code code = head + "{ " + (test ? test->before + breakUnless(test->value) : Code());
    code += movesStep ? bodyBeforeStep(loop->getBody()) : nestedText(loop->getBody());
    if (movesStep)
        code += suspends(step) ? expressionStatement(step) : "(void)(" + text_.code(step) + ");";
    return code + " } }";
}

std::optional<Code> Statements::rangeLoop(const CXXForRangeStmt *loop) {
    const Block scope(*this, loop);
    const llvm::SaveAndRestore label(continueLabel_, std::string());
    if (!suspends(loop) && !step_.routine.hasCallbacks)
        return unsuspendedRangeLoop(loop);
    Code range;
    Code begin;
    Code end;
    Code code = "{ " + written(loop->getInit());
    code += variables_.declareRange(loop, range);
    code += variables_.declareIterator("begin", iteratorOf(loop, range, "begin"), begin);
    code += variables_.declareIterator("end", iteratorOf(loop, range, "end"), end);
    code += "for (; " + begin + " != " + end + "; (void)++" + begin + ") { ";
    code += variables_.declareLoopVariable(loop, "*" + begin);
    return code + nestedText(loop->getBody()) + " } }";
}

// Its generator becomes a local, and the temporaries that a generator refers to become variables.
std::optional<Code> Statements::unsuspendedRangeLoop(const CXXForRangeStmt *loop) {
    const CallExpr *call = rangeCall(loop);
    if (call == nullptr || text_.statementRange(loop).empty())
        return withChildren(loop, {loop->getBody()});
    Splitter splitter(step_, true);
    Code variables;
    const auto keep = [&](const Expr *value, const Code &declaration) {
        const std::string name = step_.names.fresh("yc_argument");
        variables += declaration + name + " = " + splitter.rest(value, false) + "; ";
        splitter.assume(value, "static_cast<decltype(" + name + ") &&>(" + name + ")");
    };
    const bool isLocal = isConsumedInPlace(file_, step_.routine, call);
    for (const BoundTemporary &bound : temporariesOfGenerator(file_, call)) {
        const std::optional<std::string> type =
            bound.converted.isNull() ? "auto" : spell(file_.ast, bound.converted);
        if (!type)
            step_.error(bound.value->getExprLoc(),
                        "this temporary would die before the generator runs; give it a variable");
        keep(bound.value,
             bound.converted.isNull() ? "auto &&" : "yc::impl::same<" + type.value_or("") + "> &&");
    }
    for (const Expr *argument : argumentsOf(call))
        if (isLocal && !isRepeatable(argument) && hasType(argument) &&
            !splitter.isAssumed(argument) && usesResolver(call, file_.catalog.callees(call)))
            keep(argument, "auto &&");

    Code type;
    const std::optional<Code> arguments = splitter.localGenerator(call, type);
    if (variables.empty() && !arguments)
        return withChildren(loop, {loop->getBody()});
    const Range whole = text_.statementRange(loop);
    std::vector<Edit> edits{{text_.range(call), arguments && splitter.obstacles.empty()
                                                    ? type + *arguments
                                                    : splitter.rest(call, false)}};
    if (const std::optional<Code> body = nested(loop->getBody()))
        edits.push_back({text_.statementRange(loop->getBody()), " " + *body});
    if (variables.empty())
        return text_.spliced(whole, std::move(edits));
    Code start;
    if (loop->getInit() != nullptr) {
        start = text_.code(text_.statementRange(loop->getInit())) + " ";
        edits.push_back({text_.statementRange(loop->getInit()), {}});
    }
    return "{ " + start + variables + text_.spliced(whole, std::move(edits)) + " }";
}

} // namespace yieldc::cxx
