#include "cxx/audit/audit.h"

#include "cxx/ast/syntax.h"
#include "cxx/ast/tasks.h"
#include "cxx/audit/expressions.h"
#include "cxx/audit/locals.h"

namespace yieldc::cxx::audit {

using namespace clang;

namespace {

// Finds the full expressions and the locals of one body.
class BodyCheck {
public:
    BodyCheck(Comparison &comparison, const VariableSlots &slots)
        : comparison_(comparison), text_(comparison.text), effects_(comparison.function),
          locals_(comparison, slots) {}

    // `scopeEnd` is the token before which a variable that it declares dies.
    void visit(const Stmt *statement, Index scopeEnd) {
        if (statement == nullptr || comparison_.finding())
            return;
        if (const auto *expression = dyn_cast<Expr>(statement)) {
            if (comparison_.formOf(expression->IgnoreImplicit()) != Form::Kind::Deferral)
                checkExpression(comparison_, effects_, {expression, Taker::Kind::Nothing});
        } else if (const auto *declaration = dyn_cast<DeclStmt>(statement)) {
            for (const Decl *each : declaration->decls())
                if (const auto *variable = dyn_cast<VarDecl>(each))
                    visitVariable(variable, scopeEnd);
        } else if (const auto *result = dyn_cast<ReturnStmt>(statement)) {
            const FunctionDecl *function = comparison_.function;
            if (const Expr *value = isTaskType(function->getReturnType())
                                        ? readTaskReturn(function, result).value
                                        : result->getRetValue())
                checkExpression(comparison_, effects_, {value});
        } else if (const auto *loop = dyn_cast<CXXForRangeStmt>(statement)) {
            visitRangeLoop(loop);
        } else if (isa<LabelStmt, SwitchCase, AttributedStmt>(statement)) {
            visit(lastSubstatement(statement), scopeEnd);
        } else {
            const Index end = text_.statementRange(statement).end;
            for (const Stmt *child : statement->children())
                visit(child, isBodyOf(statement, child) ? text_.statementRange(child).end : end);
        }
    }

private:
    // Such a statement is a scope of its own, even without braces.
    static bool isBodyOf(const Stmt *statement, const Stmt *child) {
        const auto *choice = dyn_cast<IfStmt>(statement);
        return child != nullptr &&
               (child == lastSubstatement(statement) || isa<DoStmt>(statement) ||
                (choice != nullptr && child == choice->getThen()));
    }

    void visitVariable(const VarDecl *variable, Index scopeEnd) {
        const Range scope{text_.token(variable->getLocation()), scopeEnd};
        if (variable->hasInit())
            checkExpression(
                comparison_, effects_,
                {.expression = variable->getInit(),
                 .owner = {scope, declarationOf(text_, comparison_.printed, variable)}});
        locals_.check(variable, scope);
    }

    // Its calls of `begin`, `end` and the iterator's operators have no tokens to follow.
    void visitRangeLoop(const CXXForRangeStmt *loop) {
        const Index end = text_.statementRange(loop).end;
        const Index colon = text_.token(loop->getColonLoc());
        const Index head = comparison_.printed.find(colon).statement;
        visit(loop->getInit(), end);
        checkExpression(comparison_, effects_,
                        {.expression = loop->getRangeInit(),
                         .owner = {{colon, end}, head, /*isRange=*/true},
                         .replaced = rangeCall(loop)});
        const VarDecl *variable = loop->getLoopVariable();
        locals_.check(variable, {text_.token(variable->getLocation()), end});
        visit(loop->getBody(), text_.statementRange(loop->getBody()).end);
    }

    Comparison &comparison_;
    const EditedText &text_;
    Effects effects_;
    Locals locals_;
};

} // namespace

std::optional<Obstacle> check(const Subject &subject, const std::vector<std::string> &faults) {
    std::vector<Word> words = wordsOf(subject.code, subject.source);
    for (const std::string &fault : faults)
        miswrite(words, fault);
    llvm::DenseMap<Index, Index> pointTokens;
    for (const auto &[point, suspension] : subject.resumed)
        if (const Index anchor = anchorOf(subject.text, suspension); anchor != none)
            pointTokens[point] = anchor;
    const PrintedBody printed = readPrinted(words, pointTokens);
    const VariableSlots slots = findVariableSlots(subject.text, printed, subject.function);

    for (const FunctionDecl *body : subject.bodies) {
        Comparison comparison(subject, printed, body);
        if (!comparison.flow().exists() && !body->isTemplated())
            return Obstacle{toModel(body->getLocation()), "has a flow that yieldc can't check"};
        BodyCheck(comparison, slots).visit(body->getBody(), none);
        if (comparison.finding())
            return comparison.finding();
    }
    return std::nullopt;
}

} // namespace yieldc::cxx::audit
