#include "cxx/rewrite/statements.h"

#include "cxx/ast/spelling.h"
#include "cxx/ast/syntax.h"
#include "cxx/rewrite/action_printer.h"
#include "cxx/rewrite/as_written.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

// What lies between a statement and the root of a search.
struct Enclosure {
    bool takesBreak = false;
    bool takesContinue = false;
};

// A statement below `root` that leaves it, or null.
const Stmt *jumpOutOf(const Stmt *root, const Stmt *statement, Enclosure enclosure = {}) {
    const auto *jump = dyn_cast<GotoStmt>(statement);
    if (isa<ReturnStmt, IndirectGotoStmt>(statement) ||
        (isa<BreakStmt>(statement) && !enclosure.takesBreak) ||
        (isa<ContinueStmt>(statement) && !enclosure.takesContinue) ||
        (jump != nullptr &&
         !anyWritten(root, [&](const Stmt *part) { return part == jump->getLabel()->getStmt(); })))
        return statement;
    const bool isLoop = isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(statement);
    enclosure.takesBreak = enclosure.takesBreak || isLoop || isa<SwitchStmt>(statement);
    enclosure.takesContinue = enclosure.takesContinue || isLoop;
    for (const Stmt *child : evaluatedChildren(statement))
        if (const Stmt *found = jumpOutOf(root, child, enclosure))
            return found;
    return nullptr;
}

// Those that are not statements themselves.
llvm::SmallVector<const Stmt *, 4> ownExpressions(const Stmt *statement) {
    if (isa<Expr, DeclStmt, ReturnStmt, AsmStmt>(statement))
        return evaluatedChildren(statement);
    llvm::SmallVector<const Stmt *, 4> own;
    if (const auto *loop = dyn_cast<ForStmt>(statement))
        own = {loop->getCond(), loop->getInc()};
    else if (const auto *range = dyn_cast<CXXForRangeStmt>(statement))
        own = {range->getRangeInit()};
    else if (const auto *branch = dyn_cast<IfStmt>(statement))
        own = {branch->getCond()};
    else if (const auto *choice = dyn_cast<SwitchStmt>(statement))
        own = {choice->getCond()};
    else if (const auto *repeat = dyn_cast<WhileStmt>(statement))
        own = {repeat->getCond()};
    else if (const auto *after = dyn_cast<DoStmt>(statement))
        own = {after->getCond()};
    llvm::erase(own, nullptr);
    return own;
}

bool isEmptyGenerator(const Expr *value) {
    const Expr *written = asWritten(initializerOf(value));
    return isa<CXXConstructExpr, InitListExpr, CXXUnresolvedConstructExpr>(written) &&
           !anyWritten(written, [&](const Stmt *part) {
               return part != written && !isa<InitListExpr>(part);
           });
}

} // namespace

std::optional<Code> Statements::rewrite(const Stmt *statement) {
    if (statement == nullptr)
        return std::nullopt;
    if (isDeferral(statement))
        return deferral(cast<DoStmt>(statement));
    if (const auto *block = dyn_cast<CompoundStmt>(statement))
        return compound(block);
    rewriteStatementExpressions(statement);
    if (step_.isAsWritten)
        callSuspensions(step_, isa<Expr>(statement) ? llvm::SmallVector<const Stmt *, 4>{statement}
                                                    : ownExpressions(statement));
    if (const auto *expression = dyn_cast<Expr>(statement))
        return suspends(expression) ? std::optional(expressionStatement(expression)) : std::nullopt;
    switch (statement->getStmtClass()) {
    case Stmt::DeclStmtClass:
        return variables_.declare(cast<DeclStmt>(statement), scopeEnd_);
    case Stmt::IfStmtClass:
        return branch(cast<IfStmt>(statement));
    case Stmt::SwitchStmtClass:
        return selection(cast<SwitchStmt>(statement));
    case Stmt::WhileStmtClass:
        return whileLoop(cast<WhileStmt>(statement));
    case Stmt::DoStmtClass:
        return doLoop(cast<DoStmt>(statement));
    case Stmt::ForStmtClass:
        return forLoop(cast<ForStmt>(statement));
    case Stmt::CXXForRangeStmtClass:
        return rangeLoop(cast<CXXForRangeStmt>(statement));
    case Stmt::CXXTryStmtClass:
        return attempt(cast<CXXTryStmt>(statement));
    case Stmt::ReturnStmtClass:
        return returning(cast<ReturnStmt>(statement));
    case Stmt::BreakStmtClass:
        step_.noteBreak(stopAtLoop_);
        return std::nullopt;
    case Stmt::ContinueStmtClass:
        if (continueLabel_.empty())
            return std::nullopt;
        hasContinued_ = true;
        return "goto " + continueLabel_ + ";";
    case Stmt::LabelStmtClass:
    case Stmt::CaseStmtClass:
    case Stmt::DefaultStmtClass:
    case Stmt::AttributedStmtClass:
        return labelled(statement);
    case Stmt::NullStmtClass:
    case Stmt::GotoStmtClass:
    case Stmt::IndirectGotoStmtClass:
    case Stmt::GCCAsmStmtClass:
        if (suspends(statement))
            step_.unable(statement->getBeginLoc(),
                         "an operand of this statement suspends; give its value a variable");
        return std::nullopt;
    default:
        if (step_.routine.isCoroutine() && !step_.isAsWritten)
            step_.unable(statement->getBeginLoc(),
                         std::string("yieldc has no rule for this kind of statement (Clang's ") +
                             statement->getStmtClassName() + "); move it to an ordinary function");
        return std::nullopt;
    }
}

// What follows a label or an attribute is in the same scope.
std::optional<Code> Statements::labelled(const Stmt *statement) {
    const Stmt *inner = lastSubstatement(statement);
    std::optional<Code> changed = rewrite(inner);
    if (!changed)
        return std::nullopt;
    // A pragma must be followed by a loop, and the one that it was meant for may have moved.
    if (isa<AttributedStmt>(statement) && text_.token(statement->getBeginLoc()) == none &&
        (changed->pieces().front().kind == Code::Kind::Text ||
         changed->pieces().front().kind == Code::Kind::OpenBlock))
        changed = "for (volatile bool yc_again = false; yc_again;) {} " + *changed;
    return text_.spliced(text_.statementRange(statement),
                         {{text_.statementRange(inner), " " + *changed}});
}

Code Statements::written(const Stmt *statement) {
    if (statement == nullptr)
        return {};
    if (std::optional<Code> changed = rewrite(statement))
        return *changed;
    const Range range = text_.statementRange(statement);
    return text_.code(range) + (text_.is(range.end - 1, ";") ? " " : "; ");
}

std::optional<Code> Statements::nested(const Stmt *statement) {
    if (statement == nullptr)
        return std::nullopt;
    if (isDeferral(statement))
        step_.error(statement->getBeginLoc(),
                    "yc_defer can't be an unbraced body; put it in a block of its own");
    const Block block(*this, statement);
    std::optional<Code> changed = rewrite(statement);
    // Clang would take a jump past it for one into its scope.
    if (!changed && isa<DeclStmt>(statement) && step_.routine.isCoroutine())
        changed = text_.code(text_.statementRange(statement));
    return changed && !isa<CompoundStmt>(statement)
               ? openBlock() + *changed + " " + block.end() + "}"
               : changed;
}

Code Statements::nestedText(const Stmt *statement) {
    const std::optional<Code> changed = nested(statement);
    if (changed)
        return *changed;
    const Code text = text_.code(text_.statementRange(statement));
    return isa<CompoundStmt>(statement) ? text : "{ " + text + " }";
}

std::optional<Code> Statements::withChildren(const Stmt *statement,
                                             llvm::ArrayRef<const Stmt *> children) {
    std::vector<TokenEdit> edits;
    for (const Stmt *child : children)
        if (std::optional<Code> changed = nested(child))
            edits.push_back({text_.statementRange(child), " " + *changed + " "});
    return edits.empty()
               ? std::nullopt
               : std::optional(text_.spliced(text_.statementRange(statement), std::move(edits)));
}

// They become edits of the text, since the expressions around them may be copied as they stand.
void Statements::rewriteStatementExpressions(const Stmt *root) {
    const auto *expression = dyn_cast<StmtExpr>(root);
    if (expression == nullptr) {
        for (const Stmt *child : ownExpressions(root))
            rewriteStatementExpressions(child);
        return;
    }
    if (step_.isTrial)
        return;
    const CompoundStmt *block = expression->getSubStmt();
    const Block scope(*this, block);
    for (const Stmt *child : block->body()) {
        const auto *value = child == block->body_back() ? dyn_cast<Expr>(child) : nullptr;
        if (value != nullptr && suspends(value) && !value->getType()->isVoidType()) {
            rewriteStatementExpressions(value);
            text_.replace(
                text_.range(value),
                Splitter(step_, Splitter::Strategy::KeepWhole).rest(value, Keep::Nothing));
        } else if (const std::optional<Code> changed = rewrite(child)) {
            text_.replace(text_.statementRange(child), *changed);
        }
    }
}

Code Statements::fullExpression(const Expr *expression,
                                llvm::function_ref<Code(Splitter &)> write) {
    const Step::SlotScope scope(step_);
    const Code label = step_.openStop();
    return withSplitter(step_, expression, [&](Splitter &splitter) {
        const Code last = write(splitter);
        if (!splitter.obstacles.empty())
            return Code();
        const Code declarations = printDeclarations(step_, splitter.actions);
        const Code statements = printActions(step_, splitter.actions) + last;
        if (splitter.actions.declaresObjects())
            return openBlock() + label + declarations + step_.dispatch() + statements +
                   scope.end() + "}";
        step_.dropStop();
        return declarations.empty() ? statements : "{ " + declarations + statements + "}";
    });
}

Code Statements::expressionStatement(const Expr *expression) {
    return Code(Code::Kind::Line, text_.range(expression).begin) +
           fullExpression(expression, [&](Splitter &splitter) {
               splitter.discard(expression, Keep::Nothing);
               return Code();
           });
}

std::optional<Statements::Test> Statements::condition(const Expr *value,
                                                      const DeclStmt *declaration) {
    if (declaration != nullptr) {
        const std::optional<Code> changed = rewrite(declaration);
        return changed
                   ? std::optional(Test{
                         *changed, cast<VarDecl>(declaration->getSingleDecl())->getNameAsString()})
                   : std::nullopt;
    }
    if (!suspends(value))
        return std::nullopt;
    const std::string name = step_.names.fresh("yc_holds");
    return Test{"bool " + name + "; " +
                    fullExpression(value,
                                   [&](Splitter &splitter) {
                                       return name + " = static_cast<bool>(" +
                                              splitter.rest(value, Keep::Nothing) + "); ";
                                   }) +
                    " ",
                name};
}

std::optional<Code> Statements::compound(const CompoundStmt *block, const Code &first,
                                         const Code &last) {
    const Block scope(*this, block);
    const Range range = text_.statementRange(block);
    std::vector<TokenEdit> edits;
    if (!first.empty()) {
        const Range brace{range.begin, range.begin + 1}; // so that it stays on the brace's line
        edits.push_back({brace, text_.code(brace) + first});
    }
    for (const Stmt *child : block->body()) {
        std::optional<Code> changed = rewrite(child);
        if (changed && text_.statementRange(child).empty())
            step_.error(child->getBeginLoc(),
                        "this included text would have to be edited, and yieldc can't do "
                        "that here; move it into the coroutine's own file");
        else if (changed)
            edits.push_back({text_.statementRange(child),
                             Code(Code::Kind::Line, text_.statementRange(child).begin) + *changed});
    }
    if (const Code end = scope.end() + last; !end.empty())
        edits.push_back(
            {{range.end - 1, range.end}, end + text_.code(Range{range.end - 1, range.end})});
    return edits.empty() ? std::nullopt : std::optional(text_.spliced(range, std::move(edits)));
}

std::optional<Code> Statements::branch(const IfStmt *choice) {
    // No jump may enter a branch of `if consteval`, and a coroutine is never constant-evaluated.
    if (choice->isConsteval() && suspends(choice)) {
        const Stmt *taken = choice->isNegatedConsteval() ? choice->getThen() : choice->getElse();
        return taken != nullptr ? nestedText(taken) : Code("{}");
    }
    const Block scope(*this, choice);
    const std::optional<Code> start = rewrite(choice->getInit());
    const std::optional<Test> test =
        condition(choice->getCond(), choice->getConditionVariableDeclStmt());
    // No jump may enter a branch of `if constexpr`, so each is a stop.
    const bool isGated = choice->isConstexpr() && !step_.onStack &&
                         (suspends(choice->getThen()) || suspends(choice->getElse()));
    if (!start && !test && !isGated)
        return withChildren(choice, {choice->getThen(), choice->getElse()});

    const Range clauses =
        inside(text_.range(SourceRange(choice->getLParenLoc(), choice->getRParenLoc())));
    const Range first = choice->getInit() != nullptr ? text_.statementRange(choice->getInit())
                                                     : Range{clauses.begin, clauses.begin};
    Code code =
        openBlock() + start.value_or(text_.code(first)) + " " + (test ? test->before : Code());
    Code label;
    Index entry = none;
    if (isGated) {
        const Step::SlotScope gate(step_);
        label = step_.openStop();
        entry = step_.stop();
    }
    code += label + (choice->isConstexpr() ? "if constexpr (" : "if (") +
            (test ? test->value : text_.code(Range{first.end, clauses.end})) + ") ";
    const auto arm = [&](const Stmt *statement) {
        const Step::SlotScope inner(step_);
        if (!isGated)
            return nestedText(statement);
        step_.openSibling(entry);
        const Code dispatch = step_.dispatch();
        const Code body = nestedText(statement);
        return "{ " + dispatch + body + " " + inner.end() + "}";
    };

    code += arm(choice->getThen());
    if (choice->getElse() != nullptr)
        code += " else " + arm(choice->getElse());
    return code + " " + scope.end() + "}";
}

std::optional<Code> Statements::selection(const SwitchStmt *choice) {
    const Block scope(*this, choice);
    const std::optional<Code> start = rewrite(choice->getInit());
    std::optional<Test> test;
    if (choice->getConditionVariable() != nullptr) {
        test = condition(nullptr, choice->getConditionVariableDeclStmt());
    } else if (suspends(choice->getCond())) {
        Code value;
        const Code before = variables_.declareValue("yc_choice", choice->getCond(), value);
        test = {before, value};
    }
    const llvm::SaveAndRestore target(stopAtLoop_, step_.stop());
    const llvm::SaveAndRestore isInside(step_.isInUsersSwitch, true);
    if (!start && !test)
        return withChildren(choice, {choice->getBody()});
    const Range clauses =
        inside(text_.range(SourceRange(choice->getLParenLoc(), choice->getRParenLoc())));
    const Range first = choice->getInit() != nullptr ? text_.statementRange(choice->getInit())
                                                     : Range{clauses.begin, clauses.begin};
    const Code head = openBlock() + start.value_or(text_.code(first)) + " " +
                      (test ? test->before : Code()) + "switch (" +
                      (test ? test->value : text_.code(Range{first.end, clauses.end})) + ") ";
    return head + nestedText(choice->getBody()) + " " + scope.end() + "}";
}

std::optional<Code> Statements::attempt(const CXXTryStmt *statement) {
    std::vector<TokenEdit> edits;
    Code label;
    {
        const Step::SlotScope scope(step_);
        const bool isGated = suspends(statement->getTryBlock());
        label = isGated ? step_.openStop() : Code();
        if (const auto changed = compound(statement->getTryBlock(),
                                          isGated ? " " + step_.dispatch() : Code(), scope.end()))
            edits.push_back({text_.statementRange(statement->getTryBlock()), " " + *changed + " "});
    }
    for (unsigned i = 0; i < statement->getNumHandlers(); ++i) {
        const CXXCatchStmt *handler = statement->getHandler(i);
        const auto *block = cast<CompoundStmt>(handler->getHandlerBlock());
        Code guards;
        if (suspends(block) && !step_.onStack)
            step_.obstacle(handler->getCatchLoc(), "suspends inside a catch handler");
        if (step_.onStack && (suspends(block) || step_.routine.hasCallbacks)) {
            guards = " const yc::impl::handler_guard " + step_.names.fresh("yc_handler") + "; ";
            const VarDecl *caught = handler->getExceptionDecl();
            if (caught != nullptr && hasDestructor(caught->getType()) &&
                caught->getIdentifier() == nullptr)
                step_.unable(caught->getLocation(), "a handler that suspends must name the copy "
                                                    "that it catches, or catch by reference");
            else if (caught != nullptr && hasDestructor(caught->getType()))
                guards += "const yc::impl::guarded<decltype(" + caught->getNameAsString() + ")> " +
                          step_.names.fresh("yc_caught") + "(" + caught->getNameAsString() + "); ";
        }
        if (step_.onStack && step_.routine.isCoroutine() &&
            handler->getExceptionDecl() == nullptr) {
            const Index keyword = text_.token(handler->getCatchLoc());
            const Range range{keyword, keyword + 1};
            edits.push_back({range, "YC_PASS_CANCELLATION " + text_.code(range)});
        }
        if (const auto changed = compound(block, guards))
            edits.push_back({text_.statementRange(block), " " + *changed + " "});
    }
    return edits.empty() ? std::nullopt
                         : std::optional(label + text_.spliced(text_.statementRange(statement),
                                                               std::move(edits)));
}

std::optional<Code> Statements::returning(const ReturnStmt *statement) {
    const Routine &routine = step_.routine;
    const Expr *value = statement->getRetValue();
    if (routine.kind == Routine::Kind::Task)
        return returningFromTask(statement);
    if (routine.kind == Routine::Kind::Generator) {
        if (value == nullptr || !isEmptyGenerator(value))
            step_.error(statement->getReturnLoc(),
                        "a generator ends with 'return {};'; to go on with another, "
                        "yc_yield_from it first");
        return step_.onStack ? "return;" : "return YC_DONE;";
    }
    if (!routine.isCoroutine() || (step_.onStack && !suspends(value)))
        return std::nullopt;
    if (value == nullptr)
        return "return YC_DONE;";
    const QualType result = routine.function->getReturnType();
    return fullExpression(value, [&](Splitter &splitter) {
        if (step_.onStack)
            return "return " + splitter.rest(value, Keep::Nothing) + "; ";
        if (result->isVoidType())
            splitter.discard(value, Keep::Nothing);
        else
            splitter.into({.name = step_.context,
                           .fit = (result->isDependentType() || isDependent(value)) &&
                                          !file_.catalog.instances().isExact(value)
                                      ? Destination::Fit::Result
                                      : Destination::Fit::Exact,
                           .type = "typename decltype(" + step_.context + ")::type",
                           .declared = result},
                          value, Keep::Nothing);
        return Code("return YC_DONE; ");
    });
}

Code Statements::deferral(const DoStmt *statement) {
    const Range range = text_.statementRange(statement);
    const Stmt *block = statement->getBody();
    if (!step_.routine.isCoroutine())
        step_.error(statement->getBeginLoc(), "yc_defer can only be used in a coroutine");
    if (suspends(block))
        step_.error(statement->getBeginLoc(),
                    "a yc_defer can't suspend, since it also runs when the coroutine is destroyed");
    if (const Stmt *jump = jumpOutOf(block, block))
        step_.error(jump->getBeginLoc(), "this would jump out of a yc_defer; use 'if' instead");
    if (anyWritten(block, isDeferral))
        step_.error(statement->getBeginLoc(), "a yc_defer can't hold another");
    if (variables_.isSkipped({range.begin + 1, scopeEnd_}))
        step_.error(statement->getBeginLoc(),
                    "a goto or case jumps past this yc_defer; put it in a block of its own");
    return variables_.defer(text_.code(inside(text_.statementRange(block))));
}

} // namespace yieldc::cxx
