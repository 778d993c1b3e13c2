#include "c/model/program.h"

namespace yieldc {

Body bodyOnStack(const Coroutine &coroutine, Range definition, Obstacle why) {
    Body body;
    body.definition = definition;
    body.root.kind = Kind::Block;
    body.root.range = {definition.end - 1, definition.end};
    body.returnsVoid = !coroutine.result;
    body.callsOrdinaryCode = true;
    body.isStandIn = true;
    body.obstacles.push_back(std::move(why));
    for (const Parameter &parameter : coroutine.parameters) {
        Variable &variable = body.variables.emplace_back();
        variable.origin = Variable::Origin::Parameter;
        variable.name = parameter.name;
        variable.location = coroutine.location;
        variable.type = body.types.size();
        body.types.push_back(parameter.type);
    }
    return body;
}

void putOnStack(Program &program, Index twin, Range definition, Obstacle why) {
    Source &source = program.source;
    const Index begin = source.unitOf(definition.begin).beginOffset;
    const Index end = source.unitOf(definition.end - 1).endOffset;
    std::erase_if(source.guards, [=](const ConditionalGuard &guard) {
        return begin <= guard.offset && guard.offset < end;
    });
    // Other functions may come from the same macro, and so share these checks.
    if (source.tokens[definition.begin].unit != source.tokens[definition.end - 1].unit)
        source.macroNotes.checks.erase(source.tokens[definition.begin].unit);
    Coroutine &coroutine = program.coroutines[twin];
    coroutine.body = bodyOnStack(coroutine, definition, std::move(why));
}

} // namespace yieldc
