// A frame stands at file scope, so the local types that its fields use must move there too:
//
//     YC_COROUTINE void f(void) {        struct yc_in_f_pair { int a, b; };
//         struct pair { int a, b; } p;   struct yc_frame_f { ...; struct yc_in_f_pair p; };
//
// This file collects what has to move, and then what those declarations use in their turn.
#include "c/analysis/hoisting.h"

#include "c/analysis/repetition.h"

namespace yieldc {
namespace {

// Specifiers that are repeated for each declarator, or dropped, can't define a type.
void addSplitTypes(const Body &body, const Plan &plan, const Node &node, Needs &needs) {
    if (node.kind == Kind::Declaration && !isRewritten(node, body, plan))
        return;
    if (node.kind == Kind::Declarator && node.extra != none)
        needs.declarations.insert(node.extra);
    for (const Node &child : node.children)
        addSplitTypes(body, plan, child, needs);
}

} // namespace

void addIndirectNeeds(const Body &body, Needs &needs) {
    std::vector<Index> queue(needs.declarations.begin(), needs.declarations.end());
    for (std::size_t i = 0; i < queue.size(); ++i) {
        const Needs &more = body.declarations[queue[i]].needs;
        for (const Index declaration : more.declarations)
            if (!needs.declarations.contains(declaration))
                queue.push_back(declaration);
        needs.add(more);
    }
}

Needs frameNeedsOf(const Coroutine &coroutine, const Plan &plan, Engine engine) {
    const Body &body = *coroutine.body;
    Needs needs;
    // Only a driver's side of a frame deals with the values that pass.
    for (const auto *type : {&coroutine.result, &coroutine.yielded, &coroutine.received})
        if (*type && (type == &coroutine.result || plan.driven))
            needs.add((*type)->needs);
    for (const Parameter &parameter : coroutine.parameters)
        needs.add(parameter.type.needs);
    for (Index id = 0; id < body.variables.size(); ++id)
        if (engine == Engine::Stackless && plan.storage[id].home != Home::Local)
            needs.add(body.types[body.variables[id].type].needs);
    addIndirectNeeds(body, needs);
    return needs;
}

void findNeeds(const Coroutine &coroutine, Plan &plan, Diagnostics &diagnostics) {
    const Body &body = *coroutine.body;
    plan.frameNeeds = frameNeedsOf(coroutine, plan, plan.engine);
    for (Index id = 0; id < body.variables.size(); ++id) {
        const Variable &variable = body.variables[id];
        const Needs &needs = body.types[variable.type].needs;
        const bool hasField = plan.storage[id].home != Home::Local;
        if (!hasField && variable.origin != Variable::Origin::Temporary)
            continue;
        if (!hasField || !plan.stackless())
            plan.codeNeeds.add(needs);
        if (!needs.obstacle.empty())
            diagnostics.error(variable.location,
                              "this value must be stored outside its block, but it " +
                                  needs.obstacle +
                                  "; keep it in a variable of a simpler type, such as void *");
    }
    for (const Cleanup &cleanup : body.cleanups)
        plan.codeNeeds.add(cleanup.needs);
    if (coroutine.role == Role::Twin)
        plan.sharedWithOriginal = sharedByCopies(body);
    if (plan.hasStart || !plan.copiedLoops.empty() || coroutine.role == Role::Twin)
        plan.codeNeeds.add(sharedByCopies(body));
    addSplitTypes(body, plan, body.root, plan.codeNeeds);
    addIndirectNeeds(body, plan.codeNeeds);
    for (const Needs *needs : {&plan.frameNeeds, &plan.codeNeeds})
        if (!needs->obstacle.empty() && !diagnostics.failed())
            diagnostics.error(coroutine.location,
                              inQuotes(coroutine.name) +
                                  " needs one of its declarations at file scope, "
                                  "but that " +
                                  needs->obstacle + "; move it there yourself");
}

} // namespace yieldc
