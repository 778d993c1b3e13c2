// Expression in, statements and a value out.
//
// Operands that hold control run first, left to right, and leave their values in temporaries. The
// rest of the expression follows in one piece, which is an order that C permits.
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
    Node value(Node expression, Code &before);
    Node condition(Node expression, bool negated, Code &before);
    void effect(Node expression, Code &before);
    void assign(Index variable, Node expression, Code &before);
    void breakUnless(Node expression, Code &before);

private:
    Index temporary(const std::string &wish, Index type, Range where);
    Index flag(Range where);
    Node controlValue(Node expression, Code &before);
    Node operands(Node expression, Code &before);
    void logical(Node expression, Index result, Code &before);
    void conditional(Node expression, Index result, Code &before);
    void elvis(Node expression, Index result, Code &before);
    void statementExpression(Node expression, Index result, Code &before);
    void call(Node expression, Index result, Code &before);
    void wait(Node expression, Code &before);
    Node receive(Node expression, Code &before);
    Node suspend(Suspension::Kind kind, Range where, Code values = {});

    const Program &program_;
    Body &body_;
    Plan &plan_;
    Names &names_;
    SpillSite &site_;
    BlockSpiller spillBlock_;
    Index intType_ = none;
};

} // namespace yieldc
