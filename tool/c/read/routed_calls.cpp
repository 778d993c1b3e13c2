// The calls that look ordinary, but may suspend: see call_routes.h.
#include "c/read/body_builder.h"
#include "c/read/call_routes.h"

namespace yieldc {

using namespace clang;

bool BodyBuilder::suspends(const Stmt *code) const {
    return isSuspension(code) || operands_.isResumableCall(code);
}

Node BodyBuilder::routedCall(const CallExpr *call) {
    const CallRoutes::Route &route = *context_.routes.routeOf(call);
    suspensions_.insert(call);
    variables_.noteSuspension();
    const bool passesCallee = route.callee == none ||
                              context_.program.coroutines[route.callee].role == Role::VariadicCall;
    std::vector<Node> operands;
    const auto all = operands_.of(call, Access::Escape);
    for (const Operand &operand : llvm::drop_begin(all, passesCallee ? 0 : 1))
        operands.push_back(expression(cast<Expr>(operand.code), operand.access));
    Node node =
        control(route.callee != none ? Kind::Call : Kind::PointerCall, call, std::move(operands));
    node.extra = temporaryType(call);
    node.id = route.callee != none ? route.callee : body_.pointerCalls.size();
    for (const Index callee : route.callee != none ? std::vector{route.callee} : route.targets)
        if (callees_.insert(callee).second)
            body_.callees.push_back(callee);
    if (route.callee != none) {
        context_.program.coroutines[route.callee].reached.byName = true;
        return node;
    }
    PointerCall described{
        {variables_.addType(names_.speller().value(call->getCallee()->getType()))}, route.targets};
    for (const QualType type : passedTypesOf(call, context_.ast))
        described.types.push_back(variables_.addType(names_.speller().value(type)));
    body_.pointerCalls.push_back(std::move(described));
    return node;
}

} // namespace yieldc
