#include "c/lower/spill_expressions.h"

#include "c/lower/jumps.h"
#include "c/lower/races.h"

namespace yieldc {
namespace {

Node reading(Index variable) {
    return made(Kind::Access, "", {}, variable);
}

Node assigning(Index variable, Node value) {
    return made(Kind::Assign, "", nodes(std::move(value)), variable);
}

Node wrapped(const char *pattern, Node inner) {
    const bool hasEffect = inner.hasEffect;
    Node node = made(Kind::Expression, pattern, nodes(std::move(inner)));
    node.hasEffect = hasEffect;
    return node;
}

Node negation(Node condition) {
    if (condition.kind == Kind::Take) {
        condition.negated = !condition.negated;
        return condition;
    }
    const Truth truth = condition.truth;
    Node node = wrapped(condition.kind == Kind::Access ? "!@" : "!(@)", std::move(condition));
    if (truth != Truth::Unknown)
        node.truth = truth == Truth::True ? Truth::False : Truth::True;
    return node;
}

Node leaveLoopIf(Node condition) {
    return ifElse(std::move(condition), nodes(made(Kind::Break, "break;")));
}

bool isParenthesisOfMacro(const Source &source, Index token) {
    return source.tokens[token].text == "(" && source.unitOf(token).kind == Unit::Kind::Macro;
}

} // namespace

Index ExpressionSpiller::temporary(const std::string &wish, Index type, Range where) {
    Variable variable;
    variable.origin = Variable::Origin::Temporary;
    variable.name = names_.fresh(wish);
    variable.location = program_.source.tokens[where.begin].location;
    variable.expression = where;
    variable.type = type;
    variable.scope = site_.scope;
    body_.variables.push_back(std::move(variable));
    return body_.variables.size() - 1;
}

Index ExpressionSpiller::temporary(const std::string &wish, const Type &type, Range where) {
    body_.types.push_back(type);
    return temporary(wish, body_.types.size() - 1, where);
}

Index ExpressionSpiller::resultOf(const Node &call) {
    return temporary(program_.coroutines[call.id].name + "_result", call.extra, call.range);
}

Index ExpressionSpiller::flag(Range where) {
    if (intType_ == none) {
        intType_ = body_.types.size();
        Type &type = body_.types.emplace_back();
        type.before = {"int "};
        type.canonicalName = "int";
        type.bytes = type.align = sizeof(int);
        type.fitsRegister = true;
    }
    return temporary("holds", intType_, where);
}

Node ExpressionSpiller::value(Node expression, NodeList &before) {
    if (!expression.holdsControl)
        return expression;
    const Range range = expression.range;
    return inPlaceOf(range, controlValue(std::move(expression), before));
}

Node ExpressionSpiller::controlValue(Node expression, NodeList &before) {
    const Range range = expression.range;
    Index result = none;
    switch (expression.kind) {
    case Kind::Comma:
        effect(std::move(expression.children[0]), before);
        return wrapped("@", value(std::move(expression.children[1]), before));
    case Kind::Wrapper: {
        // With its own parentheses left in place, a macro need not be written out expanded.
        if (isParenthesisOfMacro(program_.source, range.begin)) {
            expression.kind = Kind::Expression;
            return operands(std::move(expression), before);
        }
        Node inner = value(std::move(expression.children[0]), before);
        return inner.kind == Kind::Access ? inner : wrapped("(@)", std::move(inner));
    }
    case Kind::Settled: {
        Node inner = value(std::move(expression.children[0]), before);
        if (inner.kind == Kind::Access)
            return inner;
        result = temporary("element", expression.id, range);
        before.push_back(assigning(result, std::move(inner)));
        return wrapped("@", reading(result)); // not an edit, since its tokens are written above
    }
    case Kind::Not:
        return wrapped("!@", value(std::move(expression.children[0]), before));
    case Kind::Receive: {
        Node taken = receive(std::move(expression), before);
        result = flag(range);
        before.push_back(assigning(result, std::move(taken)));
        break;
    }
    case Kind::And:
    case Kind::Or:
        result = flag(range);
        logical(std::move(expression), result, before);
        break;
    case Kind::Conditional:
        result = temporary("chosen", expression.id, range);
        conditional(std::move(expression), result, before);
        break;
    case Kind::Elvis:
        result = temporary("chosen", expression.id, range);
        elvis(std::move(expression), result, before);
        break;
    case Kind::StatementExpr:
        result = temporary("block_result", expression.id, range);
        statementExpression(std::move(expression), result, before);
        break;
    case Kind::Call:
        result = resultOf(expression);
        call(std::move(expression), result, before);
        break;
    case Kind::PointerCall:
        result = temporary("callee_result", expression.extra, range);
        pointerCall(std::move(expression), result, before);
        break;
    case Kind::Await:
    case Kind::Race:
        result = RaceSpiller(*this, body_, plan_, names_).value(std::move(expression), before);
        break;
    case Kind::SetJump:
        result = spillSetJump(*this, body_, plan_, std::move(expression), before);
        break;
    default:
        return operands(std::move(expression), before);
    }
    return reading(result);
}

Node ExpressionSpiller::operands(Node expression, NodeList &before) {
    std::vector<Node *> pending;
    for (Node &part : expression.children)
        if (part.holdsControl)
            pending.push_back(&part);
    std::ranges::sort(pending, {}, [](const Node *part) { return part->range.begin; });
    for (Node *part : pending)
        *part = value(std::move(*part), before);
    expression.holdsControl = false;
    return expression;
}

Node ExpressionSpiller::condition(Node expression, bool negated, NodeList &before) {
    const Range range = expression.range;
    if (expression.kind == Kind::Wrapper || expression.kind == Kind::Not) {
        Node inner = condition(std::move(expression.children[0]),
                               negated != (expression.kind == Kind::Not), before);
        const bool hasOwnText = inner.pattern.empty() && inner.kind != Kind::Take;
        return inPlaceOf(range, hasOwnText ? wrapped("(@)", std::move(inner)) : std::move(inner));
    }
    Node tested = expression.kind == Kind::Receive ? receive(std::move(expression), before)
                                                   : value(std::move(expression), before);
    return inPlaceOf(range, negated ? negation(std::move(tested)) : std::move(tested));
}

void ExpressionSpiller::effect(Node expression, NodeList &before) {
    switch (expression.kind) {
    case Kind::Wrapper:
    case Kind::Discard:
    case Kind::Not:
    case Kind::Comma:
        for (Node &operand : expression.children)
            effect(std::move(operand), before);
        return;
    case Kind::And:
    case Kind::Or:
    case Kind::Elvis:
        logical(std::move(expression), none, before);
        return;
    case Kind::Conditional:
        conditional(std::move(expression), none, before);
        return;
    case Kind::StatementExpr:
        statementExpression(std::move(expression), none, before);
        return;
    case Kind::Call:
        call(std::move(expression), none, before);
        return;
    case Kind::PointerCall:
        pointerCall(std::move(expression), none, before);
        return;
    case Kind::Await:
    case Kind::Race:
    case Kind::All:
        RaceSpiller(*this, body_, plan_, names_).effect(std::move(expression), before);
        return;
    case Kind::WaitUntil:
        wait(std::move(expression), before);
        return;
    case Kind::Yield: {
        const bool hasValue = !expression.children.empty();
        if (hasValue)
            expression.children[0] = value(std::move(expression.children[0]), before);
        before.push_back(suspend(hasValue ? Suspension::Kind::Value : Suspension::Kind::Yield,
                                 expression.range, std::move(expression.children)));
        return;
    }
    default:
        Node rest = condition(std::move(expression), false, before);
        const bool standsAlone = rest.hasEffect || rest.kind == Kind::Take;
        before.push_back(
            made(Kind::Statement, standsAlone ? "@;" : "(void)(@);", nodes(std::move(rest))));
    }
}

void ExpressionSpiller::assign(Index variable, Node expression, NodeList &before) {
    if (variable == none) {
        effect(std::move(expression), before);
        return;
    }
    Node assignment = assigning(variable, value(std::move(expression), before));
    before.push_back(std::move(assignment));
}

void ExpressionSpiller::breakUnless(Node expression, NodeList &before) {
    if (expression.kind == Kind::And || expression.kind == Kind::Wrapper) {
        for (Node &operand : expression.children)
            breakUnless(std::move(operand), before);
        return;
    }
    Node exit = leaveLoopIf(condition(std::move(expression), true, before));
    before.push_back(std::move(exit));
}

// result = 0; if (left) { if (right) { result = 1; } }, or its opposite.
void ExpressionSpiller::logical(Node expression, Index result, NodeList &before) {
    const bool isAnd = expression.kind == Kind::And;
    Node left = condition(std::move(expression.children[0]), !isAnd, before);
    NodeList rest;
    if (result == none) {
        effect(std::move(expression.children[1]), rest);
    } else {
        before.push_back(assigning(result, constant(isAnd ? "0" : "1")));
        Node right = condition(std::move(expression.children[1]), !isAnd, rest);
        rest.push_back(
            ifElse(std::move(right), nodes(assigning(result, constant(isAnd ? "1" : "0")))));
    }
    before.push_back(ifElse(std::move(left), std::move(rest)));
}

void ExpressionSpiller::conditional(Node expression, Index result, NodeList &before) {
    Node tested = condition(std::move(expression.children[0]), false, before);
    NodeList then;
    NodeList otherwise;
    assign(result, std::move(expression.children[1]), then);
    assign(result, std::move(expression.children[2]), otherwise);
    before.push_back(ifElse(std::move(tested), std::move(then), std::move(otherwise)));
}

void ExpressionSpiller::elvis(Node expression, Index result, NodeList &before) {
    const Index first = temporary("first", expression.extra, expression.range);
    assign(first, std::move(expression.children[0]), before);
    NodeList otherwise;
    assign(result, std::move(expression.children[1]), otherwise);
    before.push_back(
        ifElse(reading(first), nodes(assigning(result, reading(first))), std::move(otherwise)));
}

void ExpressionSpiller::statementExpression(Node expression, Index result, NodeList &before) {
    const Index outer = std::exchange(site_.resultVariable, result);
    before.push_back(spillBlock_(std::move(expression.children[0])));
    site_.resultVariable = outer;
}

void ExpressionSpiller::call(Node expression, Index result, NodeList &before) {
    for (Node &argument : expression.children)
        argument = value(std::move(argument), before);
    if (const std::string &types = program_.coroutines[expression.id].reached.checkedTypes;
        body_.passesAnyValues && !types.empty())
        before.push_back(made(Kind::Statement, "yc_check_values(" + plan_.names.io + ", " + types +
                                                   ", YC_PLACE_AT(__LINE__));"));
    before.push_back(
        suspend(Suspension::Kind::Call, expression.range, std::move(expression.children)));
    plan_.suspensions.back().callee = expression.id;
    plan_.suspensions.back().resultVariable = result;
}

void ExpressionSpiller::wait(Node expression, NodeList &before) {
    NodeList round;
    Node unmet = condition(std::move(expression.children[0]), true, round);
    if (!round.empty()) {
        round.push_back(leaveLoopIf(negation(std::move(unmet))));
        unmet = constant("1", Truth::True);
    }
    round.push_back(suspend(Suspension::Kind::Wait, expression.range));
    before.push_back(
        made(Kind::While, "while (@) @", nodes(std::move(unmet), braces(std::move(round)))));
}

Node ExpressionSpiller::receive(Node expression, NodeList &before) {
    Node target = std::move(expression.children[0]);
    if (expression.id != none) {
        const Index pointer = temporary("target", expression.id, expression.range);
        assign(pointer, std::move(target), before);
        target = reading(pointer);
    }
    before.push_back(
        made(Kind::While, "while (@) @",
             nodes(constant("yc_starved(" + plan_.names.io + ")"),
                   braces(nodes(suspend(Suspension::Kind::Input, expression.range))))));
    before.back().awaitsInput = true;
    return inPlaceOf(expression.range, made(Kind::Take, "", nodes(std::move(target))));
}

Node ExpressionSpiller::suspend(Suspension::Kind kind, Range where, NodeList values) {
    Suspension &suspension = plan_.suspensions.emplace_back();
    suspension.kind = kind;
    suspension.token = where.begin;
    if (site_.switchDepth > 0)
        suspension.label =
            names_.fresh("resume_" + std::to_string(program_.source.lineOf(where.begin)));
    return inPlaceOf(where,
                     made(Kind::Suspend, "", std::move(values), plan_.suspensions.size() - 1));
}

} // namespace yieldc
