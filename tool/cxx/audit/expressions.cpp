#include "cxx/audit/expressions.h"

#include "cxx/ast/forms.h"
#include "cxx/ast/syntax.h"
#include "cxx/audit/placement.h"
#include "cxx/audit/races.h"

namespace yieldc::cxx::audit {

using namespace clang;

namespace {

// The first and the last operation of an expression that could tell if they were moved.
struct Timing {
    struct Event {
        Index statement;
        const Expr *operation = nullptr;
    };
    Event first{none}; // it has run by this statement
    Event last{0};     // it does not run before this one

    void add(const Timing &other) {
        if (other.first.statement < first.statement)
            first = other.first;
        if (other.last.statement > last.statement)
            last = other.last;
    }
};

struct Sequence {
    llvm::SmallVector<const Expr *, 4> operands;
    std::size_t ordered = 0; // this many each run before all that follow them
};

Sequence sequenceOf(const ASTContext &ast, const Expr *operation) {
    Sequence sequence;
    if (isRace(operation)) {
        llvm::append_range(sequence.operands, armsIn(operation));
        sequence.ordered = sequence.operands.size();
        return sequence;
    }
    const auto *overloaded = dyn_cast<CXXOperatorCallExpr>(operation);
    if (!ignoresArguments(ast, operation) &&
        !isa<ConstantExpr, GenericSelectionExpr, ChooseExpr, PseudoObjectExpr>(operation))
        for (const Stmt *child : writtenChildren(operation))
            if (isa<Expr>(child) && (overloaded == nullptr || child != overloaded->getCallee()))
                sequence.operands.push_back(cast<Expr>(child));

    const auto *binary = dyn_cast<BinaryOperator>(operation);
    const auto *construction = dyn_cast<CXXConstructExpr>(operation);
    const OverloadedOperatorKind kind =
        overloaded != nullptr ? overloaded->getOperator()
        : binary != nullptr   ? BinaryOperator::getOverloadedOperator(binary->getOpcode())
        : isa<ArraySubscriptExpr>(operation) ? OO_Subscript
        : isa<CallExpr>(operation)           ? OO_Call
                                             : OO_None;
    if (CXXOperatorCallExpr::isAssignmentOp(kind))
        std::ranges::reverse(sequence.operands);
    if (isa<InitListExpr, CXXParenListInitExpr>(operation) ||
        (construction != nullptr && construction->isListInitialization()))
        sequence.ordered = sequence.operands.size();
    else if (CXXOperatorCallExpr::isAssignmentOp(kind) ||
             (binary != nullptr && binary->isPtrMemOp()) ||
             llvm::is_contained({OO_LessLess, OO_GreaterGreater, OO_Subscript, OO_ArrowStar,
                                 OO_AmpAmp, OO_PipePipe, OO_Comma, OO_Call},
                                kind))
        sequence.ordered = 1;
    return sequence;
}

// A form takes its argument by reference, which is no part of its meaning.
const Expr *argumentOfForm(const Expr *argument) {
    const MaterializeTemporaryExpr *temporary = boundTemporary(argument);
    return temporary != nullptr && argument->IgnoreImplicit() == temporary->IgnoreImplicit()
               ? temporary->getSubExpr()
               : argument;
}

class OrderCheck {
public:
    OrderCheck(Comparison &comparison, Effects &effects, const Spans &spans,
               const FullExpression &whole)
        : comparison_(comparison), effects_(effects), spans_(spans), whole_(whole),
          temporaries_(comparison, whole.expression, whole.owner) {}

    void run() {
        visit(whole_.expression, {.kind = whole_.use});
        temporaries_.checkOrderOfDeaths();
    }

private:
    // `steps` are those between it and the taker, the outermost first.
    Timing visit(const Expr *expression, const Taker &taker, std::vector<const Expr *> steps = {}) {
        while (const Expr *operand = passedOn(comparison_.text, expression))
            steps.push_back(std::exchange(expression, operand));
        if (isa<CXXThrowExpr>(expression))
            steps.clear(); // it has no value to pass on
        steps.push_back(expression);
        if (const auto *choice = dyn_cast<ConditionalOperator>(expression))
            return visitChoice(choice, taker, steps);
        if (const auto *comma = dyn_cast<BinaryOperator>(expression);
            comma != nullptr && comma->isCommaOp() && !comma->isTypeDependent())
            return visitComma(comma, taker, steps);

        const Index statement = statementOf(expression, taker);
        Timing timing = visitOperands(comparison_.performed(expression), statement,
                                      std::max(taker.last, endsOfArguments_.lookup(expression)));
        std::ranges::reverse(steps);
        const Index suspension = comparison_.suspensionOf(expression).statement;
        const Index own = suspension != none ? suspension : statement;
        checkBefore(timing, {.first = {own, expression}});
        for (const auto &[step, moment] : llvm::zip(steps, temporaries_.follow(steps, own, taker)))
            if (effects_.dependsOnTime(step))
                timing.add({{moment.latest, step}, {moment.earliest, step}});
        return timing;
    }

    // What has no token, such as a member that braces leave out, runs with its taker.
    [[nodiscard]] Index statementOf(const Expr *operation, const Taker &taker) const {
        return anchorOf(comparison_.text, operation) != none ? comparison_.statementOf(operation)
                                                             : taker.statement;
    }

    Timing visitOperands(const Expr *operation, Index statement, Index last) {
        const std::optional<Form::Kind> form = comparison_.formOf(operation);
        if (form == Form::Kind::Test) {
            const Expr *test = argumentOfForm(cast<CallExpr>(operation)->getArg(0));
            OrderCheck(comparison_, effects_, spans_, {test}).run();
            return {};
        }
        if (form == Form::Kind::Race)
            checkArms(comparison_, spans_, operation);
        const Sequence sequence = sequenceOf(comparison_.ast, operation);
        const Index suspension = comparison_.suspensionOf(operation).statement;
        Span own{0, isa<CXXThrowExpr>(operation) ? 0 : last};
        own.add(statement);
        own.add(suspension);
        // An operand is followed by the others, but not by its own branches.
        std::array<Index, 2> latest{};
        for (const Expr *operand : sequence.operands) {
            latest[1] = std::max(latest[1], spans_.lookup(operand).last);
            if (latest[1] > latest[0])
                std::swap(latest[0], latest[1]);
        }
        const auto *conversion = dyn_cast<CastExpr>(operation);
        const bool discards = form == Form::Kind::Race ||
                              (conversion != nullptr && conversion->getCastKind() == CK_ToVoid);
        const Taker::Kind kind = discards                                  ? Taker::Kind::Nothing
                                 : suspension != none && statement == none ? Taker::Kind::Coroutine
                                                                           : Taker::Kind::Operation;
        Timing all;
        Timing earlier;
        for (const auto &[index, operand] : llvm::enumerate(sequence.operands)) {
            const Index others = latest[spans_.lookup(operand).last == latest[0] ? 1 : 0];
            const Taker taker{kind, statement, std::max(own.last, others)};
            const Timing its = form && form != Form::Kind::Call && !discards && index > 0
                                   ? visitArgumentOfForm(argumentOfForm(operand), taker)
                               : form == Form::Kind::Race ? visitArm(operand, taker)
                                                          : visit(operand, taker);
            if (!isCopyOfPrevious(sequence, index))
                checkBefore(earlier, its);
            if (index < sequence.ordered)
                earlier.add(its);
            all.add(its);
        }
        if (const auto *test = dyn_cast<BinaryOperator>(operation);
            test != nullptr && test->isLogicalOp())
            checkBranch(test, test->getLHS(), test->getRHS(), nullptr);
        return all;
    }

    // The temporaries of its arguments outlast the race, but not those of its assignment.
    Timing visitArm(const Expr *arm, Taker taker) {
        if (!placesOfArm(arm).empty())
            endsOfArguments_[coreOfArm(arm)] = std::exchange(taker.last, spans_.lookup(arm).last);
        return visit(arm, taker);
    }

    // Clang has typed these braces for the marker, so only their elements mean anything.
    Timing visitArgumentOfForm(const Expr *argument, const Taker &taker) {
        if (!isBraced(argument))
            return visit(argument, taker);
        Timing all;
        for (const Stmt *element : asWritten(argument)->children())
            all.add(visitArgumentOfForm(asWritten(cast<Expr>(element)), {.last = taker.last}));
        return all;
    }

    // The elements of a pack are printed once, so the text can't show their order.
    [[nodiscard]] bool isCopyOfPrevious(const Sequence &sequence, std::size_t index) const {
        return index > 0 && comparison_.text.range(sequence.operands[index]).begin ==
                                comparison_.text.range(sequence.operands[index - 1]).begin;
    }

    Timing visitComma(const BinaryOperator *comma, const Taker &taker,
                      const std::vector<const Expr *> &steps) {
        const bool isFold = comparison_.text.is(anchorOf(comparison_.text, comma), "...");
        const Index last = std::max(taker.last, spans_.lookup(comma->getRHS()).last);
        Timing timing =
            visit(comma->getLHS(), {Taker::Kind::Nothing, comparison_.statementOf(comma), last});
        const Timing right = visit(comma->getRHS(), taker, steps);
        if (!isFold)
            checkBefore(timing, right);
        timing.add(right);
        return timing;
    }

    Timing visitChoice(const ConditionalOperator *choice, const Taker &taker,
                       const std::vector<const Expr *> &steps) {
        const Expr *yes = choice->getTrueExpr();
        const Expr *no = choice->getFalseExpr();
        const Index last = std::max({taker.last, spans_.lookup(yes).last, spans_.lookup(no).last});
        const Timing test = visit(choice->getCond(),
                                  {Taker::Kind::Operation, comparison_.statementOf(choice), last});
        Timing all = test;
        for (const Expr *arm : {yes, no}) {
            const Timing its = visit(arm, taker, steps);
            checkBefore(test, its);
            checkBranch(choice, choice->getCond(), arm, arm == yes ? no : yes);
            all.add(its);
        }
        return all;
    }

    void checkBefore(const Timing &earlier, const Timing &later) {
        if (earlier.last.statement > later.first.statement)
            comparison_.disagree(earlier.last.operation->getExprLoc(),
                                 comparison_.describe(earlier.last.operation) +
                                     " would run after " +
                                     comparison_.describe(later.first.operation));
    }

    // The arm stays with its operator, or has a branch to itself that begins after the test.
    void checkBranch(const Expr *operation, const Expr *test, const Expr *arm, const Expr *other) {
        const PrintedBody &printed = comparison_.printed;
        const Span span = spans_.lookup(arm);
        const Index statement = comparison_.statementOf(operation);
        if (span.empty() || (span.first == statement && span.last == statement) ||
            spans_.lookup(test).empty())
            return;
        const PrintedBlock *branch = nullptr;
        for (Index block = printed.statements[span.first].block;
             block != none && printed.blocks[block].statements.begin > spans_.lookup(test).last;
             block = printed.blocks[block].outer)
            branch = &printed.blocks[block];
        if (branch == nullptr || !branch->isBranch || !branch->statements.contains(span.last) ||
            branch->statements.contains(spans_.lookup(other).first))
            comparison_.disagree(arm->getExprLoc(), comparison_.describe(arm) +
                                                        " would run whatever " +
                                                        comparison_.describe(test) + " is");
    }

    Comparison &comparison_;
    Effects &effects_;
    const Spans &spans_;
    const FullExpression &whole_;
    Temporaries temporaries_;
    llvm::DenseMap<const Expr *, Index> endsOfArguments_; // by the call of an arm that assigns
};

} // namespace

void checkExpression(Comparison &comparison, Effects &effects, const FullExpression &whole) {
    const Spans spans = place(comparison, whole.expression, whole.replaced);
    const Span span = spans.lookup(whole.expression);
    const bool isAsWritten = span.first >= span.last &&
                             !llvm::binary_search(comparison.printed.suspending, span.first) &&
                             (whole.owner.scope.empty() || whole.owner.statement != none);
    if (!isAsWritten && !comparison.finding())
        OrderCheck(comparison, effects, spans, whole).run();
}

} // namespace yieldc::cxx::audit
