// Children are built in separate statements, since scopes depend on the order.
#include "c/read/body_builder.h"
#include "c/read/caveats.h"
#include "parse/waiting_calls.h"

#include <llvm/Support/SaveAndRestore.h>

namespace yieldc {

using namespace clang;

BodyBuilder::BodyBuilder(Context &context, const FunctionDecl *function, const AstIndex &seen,
                         OperandRules &operands, Body &body)
    : context_(context), function_(function), seen_(seen), operands_(operands), body_(body),
      names_(context, function, seen, body), variables_(context, names_, seen, body),
      control_(operands) {}

void BodyBuilder::build() {
    for (const NamedDecl *declared : seen_.declarations) {
        const auto *enumeration = dyn_cast<EnumDecl>(declared);
        const Index token = context_.map.token(declared->getBeginLoc());
        if (enumeration != nullptr && enumeration->isThisDeclarationADefinition() &&
            context_.map.is(token - 1, "("))
            enumerationsInExpressions_.push_back(token);
    }
    for (const ParmVarDecl *parameter : function_->parameters())
        variables_.declareParameter(parameter);
    body_.root = block(cast<CompoundStmt>(function_->getBody()));
    for (const AddrLabelExpr *address : seen_.labelAddresses)
        if (!deferredLabels_.contains(address->getLabel()))
            body_.addressedLabels.push_back(labelId(address->getLabel()));
    variables_.finish();
    checkJumpsIntoDefers();
    checkSuspensionsInTypes();
    checkSetJumps();
    reportUnknownCode();
    note(checkThreadLocals(context_, seen_));
    for (const Expr *choice : context_.frameSizes.undecidedChoices(seen_))
        context_.error(choice->getBeginLoc(), "this choice depends on " +
                                                  context_.frameSizes.unknownChoice() +
                                                  "; use if or ?: instead");
}

void BodyBuilder::note(std::optional<Caveat> caveat) {
    if (caveat)
        body_.caveats.push_back(std::move(*caveat));
}

// A stack is no help where there are cleanups, since both engines move the variables of those.
void BodyBuilder::reportUnknownCode() {
    for (const Stmt *code : unknownCode_) {
        const std::string what = "holds code of a kind that yieldc has no rule for (" +
                                 std::string(code->getStmtClassName()) + ")";
        if (body_.cleanups.empty())
            body_.obstacles.push_back({toModel(code->getBeginLoc()), what});
        else
            context_.error(code->getBeginLoc(),
                           "a coroutine with a cleanup can't be lowered if it " + what +
                               "; move that to an ordinary function");
    }
}

Index BodyBuilder::labelId(const LabelDecl *label) {
    const auto [entry, isNew] = labels_.try_emplace(label, body_.labelCount);
    body_.labelCount += isNew ? 1 : 0;
    return entry->second;
}

// A statement that ends in a semicolon, which Clang's range leaves out.
Node BodyBuilder::simple(Kind kind, const Stmt *code, std::vector<Node> children) {
    Node node;
    node.kind = kind;
    node.range = rangeOf(code);
    node.range.end += isa<NullStmt>(code) ? 0 : 1;
    node.children = std::move(children);
    return node;
}

// A statement that ends with its last child.
Node BodyBuilder::compound(Kind kind, const Stmt *code, std::vector<Node> children) {
    Node node;
    node.kind = kind;
    node.range.begin = context_.map.token(code->getBeginLoc());
    for (const Node &child : children)
        node.range.end = std::max(node.range.end, child.range.end);
    node.children = std::move(children);
    return node;
}

Node BodyBuilder::statement(const Stmt *code, bool inBlock) {
    if (code == nullptr)
        return {};
    if (const auto *value = dyn_cast<Expr>(code)) {
        const bool isResult = results_.contains(value);
        if (!isResult)
            checkDroppedWait(value, context_.diagnostics);
        return simple(isResult ? Kind::Result : Kind::Statement, code,
                      nodes(expression(value, isResult ? Access::Escape : Access::Read)));
    }
    if (const auto *braces = dyn_cast<CompoundStmt>(code))
        return block(braces);
    if (const auto *declarations = dyn_cast<DeclStmt>(code))
        return declaration(declarations);
    if (const auto *attributed = dyn_cast<AttributedStmt>(code)) {
        note(checkLoopHints(context_, attributed));
        return statement(attributed->getSubStmt(), inBlock);
    }
    if (isDefer(code))
        return defer(cast<DoStmt>(code), inBlock);
    if (isa<WhileStmt, DoStmt, ForStmt>(code))
        return loop(code);
    if (const auto *choice = dyn_cast<IfStmt>(code)) {
        std::vector<Node> children = nodes(expression(choice->getCond(), Access::Read));
        children.push_back(statement(choice->getThen()));
        children.push_back(statement(choice->getElse()));
        return compound(Kind::If, code, std::move(children));
    }
    if (const auto *choice = dyn_cast<SwitchStmt>(code)) {
        std::vector<Node> children = nodes(expression(choice->getCond(), Access::Read));
        children.push_back(statement(choice->getBody()));
        return compound(Kind::Switch, code, std::move(children));
    }
    if (const auto *label = dyn_cast<SwitchCase>(code))
        return compound(isa<CaseStmt>(code) ? Kind::Case : Kind::Default, code,
                        nodes(statement(label->getSubStmt(), inBlock)));
    if (const auto *label = dyn_cast<LabelStmt>(code)) {
        Node node = compound(Kind::Label, code, nodes(statement(label->getSubStmt(), inBlock)));
        node.id = labelId(label->getDecl());
        return node;
    }
    return jump(code);
}

// Or any other statement without statements inside it.
Node BodyBuilder::jump(const Stmt *code) {
    if (isa<BreakStmt, ContinueStmt>(code))
        return simple(isa<BreakStmt>(code) ? Kind::Break : Kind::Continue, code);
    if (const auto *exit = dyn_cast<ReturnStmt>(code)) {
        const Expr *value = exit->getRetValue();
        Node node = simple(Kind::Return, code,
                           nodes(value != nullptr ? expression(value, Access::Escape) : Node()));
        node.range.end = value != nullptr ? node.children[0].range.end + 1 : node.range.end;
        return node;
    }
    if (const auto *direct = dyn_cast<GotoStmt>(code)) {
        Node node = simple(Kind::Goto, code);
        node.id = labelId(direct->getLabel());
        jumps_.emplace_back(direct->getLabel(), code->getBeginLoc());
        return node;
    }
    const auto *assembly = dyn_cast<GCCAsmStmt>(code);
    const bool computed = isa<IndirectGotoStmt>(code) || (assembly && assembly->isAsmGoto());
    if (computed)
        body_.obstacles.push_back({toModel(code->getBeginLoc()), assembly != nullptr
                                                                     ? "has an asm goto"
                                                                     : "has a computed goto"});
    if (!isa<NullStmt, GCCAsmStmt, IndirectGotoStmt>(code))
        context_.error(code->getBeginLoc(), "yieldc can't lower this kind of statement; move it "
                                            "into an ordinary function");
    Node node = simple(computed ? Kind::ComputedGoto : Kind::Statement, code);
    Node operands;
    operands.kind = Kind::Expression;
    operands.range = rangeOf(code);
    operands.hasEffect = true;
    operands.holdsControl = llvm::any_of(code->children(), [this](const Stmt *child) {
        return child != nullptr && control_.holdsControl(child);
    });
    const llvm::SaveAndRestore moved(inMovedCode_, operands.holdsControl);
    for (const Operand &operand : operands_.of(code, Access::Read))
        gather({operand.code, operand.access}, operands.children);
    if (!isa<NullStmt>(code))
        node.children.push_back(std::move(operands));
    return node;
}

Node BodyBuilder::block(const CompoundStmt *code, const Expr *result) {
    if (result != nullptr)
        results_.insert(result);
    const llvm::SaveAndRestore moved(inMovedCode_, false);
    Node node;
    node.kind = Kind::Block;
    node.range = rangeOf(code);
    node.id = variables_.openScope();
    for (const Stmt *child : code->body())
        node.children.push_back(statement(child, true));
    variables_.closeScope();
    return node;
}

Node BodyBuilder::loopClause(const Expr *code) {
    if (code == nullptr)
        return {};
    if (const Stmt *jump = control_.holdsControl(code) ? findOuterJump(code) : nullptr)
        context_.error(jump->getBeginLoc(),
                       "compilers disagree on which loop this leaves, since it "
                       "stands in a loop's own clause; use goto instead");
    return expression(code, Access::Read);
}

Node BodyBuilder::loop(const Stmt *code) {
    std::vector<Node> children;
    if (const auto *tested = dyn_cast<WhileStmt>(code)) {
        children.push_back(loopClause(tested->getCond()));
        children.push_back(statement(tested->getBody()));
        return compound(Kind::While, code, std::move(children));
    }
    if (const auto *repeated = dyn_cast<DoStmt>(code)) {
        children.push_back(statement(repeated->getBody()));
        children.push_back(loopClause(repeated->getCond()));
        return simple(Kind::DoWhile, code, std::move(children));
    }
    const auto *counted = cast<ForStmt>(code);
    const Index scope = variables_.openScope();
    children.push_back(statement(counted->getInit()));
    children.push_back(loopClause(counted->getCond()));
    children.push_back(loopClause(counted->getInc()));
    children.push_back(statement(counted->getBody()));
    variables_.closeScope();
    Node node = compound(Kind::For, code, std::move(children));
    node.id = scope;
    return node;
}

void BodyBuilder::checkSuspensionsInTypes() {
    for (const SourceRange bound : seen_.variableBounds) {
        const Range tokens = context_.map.range(bound);
        for (const CallExpr *call : seen_.calls)
            if (!suspensions_.contains(call) && suspends(call) &&
                tokens.contains(rangeOf(call).begin))
                context_.error(call->getBeginLoc(), "yieldc can't suspend in this array bound; "
                                                    "compute it in a variable first");
    }
}

} // namespace yieldc
