#include "c/read/other_macros.h"

namespace yieldc {
namespace {

Access accessFor(UnseenUse::Effect effect) {
    switch (effect) {
    case UnseenUse::Effect::Reads:
        return Access::Read;
    case UnseenUse::Effect::Modifies:
        return Access::Modify;
    case UnseenUse::Effect::KeepsAddress:
        break;
    }
    return Access::Escape;
}

} // namespace

void allowForOtherMacros(const Context &context, const clang::FunctionDecl *function, Body &body) {
    const MacroUses uses = context.macroSurvey.ofCoroutine(function);
    body.variesByCompiler = uses.mayHideStatements;
    if (uses.namesFunction) {
        body.usesOwnName = true;
        body.prettyName = clang::PredefinedExpr::ComputeName(
            clang::PredefinedIdentKind::PrettyFunction, function);
    }

    std::map<Location, Index> ids;
    for (Index id = 0; id < body.variables.size(); ++id) {
        Variable &variable = body.variables[id];
        if (variable.origin != Variable::Origin::Parameter &&
            variable.origin != Variable::Origin::Local)
            continue;
        ids[variable.location] = id;
        variable.declaration =
            context.map.token(clang::SourceLocation::getFromRawEncoding(variable.location));
    }
    for (const UnseenUse &use : uses.unseen) {
        const auto id = ids.find(use.variable);
        if (id == ids.end())
            continue; // such as a static one
        Variable &variable = body.variables[id->second];
        variable.needsField = variable.needsField || use.isDeferred;
        variable.isInMacro = true;
        variable.isNamedInMacro = variable.mentions.empty();
        body.unseenAccesses.push_back({use.token, id->second, accessFor(use.effect)});
    }

    // A stack is no help where there are cleanups, since both engines rewrite the code around
    // those.
    if (uses.obstacle && body.cleanups.empty())
        body.obstacles.push_back(*uses.obstacle);
    else if (uses.obstacle)
        context.diagnostics.error(uses.obstacle->location,
                                  "a coroutine with a cleanup can't be lowered if it " +
                                      uses.obstacle->what + "; make both definitions use that");
}

} // namespace yieldc
