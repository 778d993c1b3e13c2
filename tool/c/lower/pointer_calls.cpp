// A call through a pointer becomes a call of each target that can suspend, and one of anything
// else:
//
//     n = ops->read(file);        callee = ops->read; argument = file;
//                                 if (yc_points_to(callee, yc_address_receive))
//                                     callee_result = receive(argument);         (a Suspend)
//                                 else
//                                     callee_result = callee(argument);
//                                 n = callee_result;
#include "c/lower/spill_expressions.h"

namespace yieldc {
namespace {

Node held(Index variable) {
    return made(Kind::Access, "", {}, variable);
}

Node holding(Index variable, Node value) {
    return made(Kind::Assign, "", nodes(std::move(value)), variable);
}

// The target may have been cast from a type whose parameter points to something else.
Node argumentFor(const Type &parameter, const Type &passed, Index variable) {
    return parameter.canonicalName != passed.canonicalName && passed.canonicalName.ends_with('*')
               ? made(Kind::Expression, "(void *)@", nodes(held(variable)))
               : held(variable);
}

Node ordinaryCall(const std::vector<Index> &operands, Index result) {
    Node call = made(Kind::Expression, "@(");
    for (const Index operand : operands) {
        if (!call.children.empty())
            call.pattern += call.children.size() == 1 ? "@" : ", @";
        call.children.push_back(held(operand));
    }
    call.pattern += ")";
    return result != none ? holding(result, std::move(call))
                          : made(Kind::Statement, "@;", nodes(std::move(call)));
}

} // namespace

void ExpressionSpiller::pointerCall(Node expression, Index result, NodeList &before) {
    const Range range = expression.range;
    const PointerCall described = body_.pointerCalls[expression.id];
    for (Node &operand : expression.children)
        operand = value(std::move(operand), before);
    std::vector<Index> operands;
    for (Node &operand : expression.children) {
        operands.push_back(temporary(operands.empty() ? "callee" : "argument",
                                     described.types[operands.size()], range));
        before.push_back(holding(operands.back(), std::move(operand)));
    }

    std::vector<std::pair<Node, Node>> branches;
    for (const Index index : described.targets) {
        const Coroutine &target = program_.coroutines[index];
        Node direct = inPlaceOf(range, made(Kind::Call, "", {}, index));
        for (std::size_t i = 1; i < operands.size(); ++i)
            direct.children.push_back(argumentFor(target.parameters[i - 1].type,
                                                  body_.types[described.types[i]], operands[i]));
        NodeList code;
        call(std::move(direct), result, code);
        plan_.suspensions.back().pointer = operands[0];
        const std::string test =
            target.reached.isElsewhere ? "yc_points_to_linked" : "yc_points_to";
        branches.emplace_back(made(Kind::Expression, test + "(@, " + addressNameOf(target) + ")",
                                   nodes(held(operands[0]))),
                              braces(std::move(code)));
    }
    Node rest = braces(nodes(ordinaryCall(operands, result)));
    for (; !branches.empty(); branches.pop_back())
        rest = made(Kind::If, "if (@) @ else @",
                    nodes(std::move(branches.back().first), std::move(branches.back().second),
                          std::move(rest)));
    before.push_back(std::move(rest));
}

} // namespace yieldc
