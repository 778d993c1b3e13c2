#include "c/lower/jumps.h"

namespace yieldc {

Index spillSetJump(ExpressionSpiller &expressions, Body &body, Plan &plan, Node call,
                   NodeList &before) {
    for (Node &argument : call.children)
        argument = expressions.value(std::move(argument), before);
    // As a Literal, it is a field of a stackless frame, and is not declared at all on a stack.
    const auto hidden = [&](const std::string &wish, const Type &type) {
        const Index id = expressions.temporary(wish, type, call.range);
        body.variables[id].origin = Variable::Origin::Literal;
        body.variables[id].scope = 0;
        return id;
    };
    if (plan.jumps == none)
        plan.jumps = hidden("jumps", runtimeType("yc_jumps", 112, 8));
    JumpTarget &target = body.jumpTargets[call.id];
    target.target = hidden("jump_target", runtimeType("yc_jump_target", 16, 8));
    target.copy = hidden("jump_copy", body.types[target.bufferType]);
    if (target.maySaveMask)
        target.mask = hidden("signal_mask", runtimeType("yc_signal_mask", 128, 1));
    const Index result = expressions.temporary("jumped", scalarType("int"), call.range);
    target.suspension = plan.suspensions.size();
    before.push_back(
        expressions.suspend(Suspension::Kind::Jump, call.range, std::move(call.children)));
    plan.suspensions.back().resultVariable = result;
    return result;
}

} // namespace yieldc
