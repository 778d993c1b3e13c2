// Expression in, statements and a value out.
//
// Operands that hold control run first, left to right, and leave their values in temporaries. The
// rest of the expression follows in one piece, which is an order that C permits.
//
//     sum = first() + (more && second());
//
//     first_result = first();
//     holds = 0;
//     if (more) { second_result = second(); if (second_result) { holds = 1; } }
//     sum = first_result + (holds);
#pragma once

#include "c/lower/nodes.h"
#include "c/model/plan.h"

#include <functional>
#include <utility>

namespace yieldc {

// Where in the body the spilling stands.
struct SpillSite {
    Index scope = 0;
    unsigned switchDepth = 0;
    Index resultVariable = none; // of the innermost statement expression
};

class ExpressionSpiller {
public:
    // Spills the block of a statement expression.
    using BlockSpiller = std::function<Node(Node)>;

    ExpressionSpiller(const Program &program, Body &body, Plan &plan, Names &names, SpillSite &site,
                      BlockSpiller spillBlock)
        : program_(program), body_(body), plan_(plan), names_(names), site_(site),
          spillBlock_(std::move(spillBlock)) {}

    // Each of these appends to `before` what must run first. Results keep the expression's range.
    Node value(Node expression, NodeList &before);
    Node condition(Node expression, bool negated, NodeList &before);
    void effect(Node expression, NodeList &before);
    void assign(Index variable, Node expression, NodeList &before);
    void breakUnless(Node expression, NodeList &before);

    Index temporary(const std::string &wish, const Type &type, Range where);
    Index resultOf(const Node &call); // a temporary for it
    Node suspend(Suspension::Kind kind, Range where, NodeList values = {});

private:
    Index temporary(const std::string &wish, Index type, Range where);
    Index flag(Range where);
    Node controlValue(Node expression, NodeList &before);
    Node operands(Node expression, NodeList &before);
    void logical(Node expression, Index result, NodeList &before);
    void conditional(Node expression, Index result, NodeList &before);
    void elvis(Node expression, Index result, NodeList &before);
    void statementExpression(Node expression, Index result, NodeList &before);
    void call(Node expression, Index result, NodeList &before);
    void pointerCall(Node expression, Index result, NodeList &before); // in pointer_calls.cpp
    void wait(Node expression, NodeList &before);
    Node receive(Node expression, NodeList &before);

    const Program &program_;
    Body &body_;
    Plan &plan_;
    Names &names_;
    SpillSite &site_;
    BlockSpiller spillBlock_;
    Index intType_ = none;
};

} // namespace yieldc
