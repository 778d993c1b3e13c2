// A race becomes ordinary statements, so the later passes see which locals it uses, and when. Its
// arms don't suspend the coroutine themselves: the race steps each, and then suspends once for all.
//
//     winner = yc_race(size = read_line(fd), yc_await(yc_task_sleep(time)));
//
//     yc_race_open(&race, 2);
//     while (1) {
//         do {
//             if (yc_race_is_due(&race, 0)) {
//                 if (yc_race_is_fresh(&race, 0)) { StartArm(fd); ... }
//                 status = StepArm;
//                 if (yc_race_finishes(&race, 0, status)) { EndArm(result); size = result; }
//             }
//             ...arm 1, with yc_wait_begin and yc_wait_poll...
//         } while (yc_race_repeats(&race, io));
//         if (yc_race_has_ended(&race)) { CancelArms; }
//         if (yc_race_is_done(&race)) break;
//         Suspend
//     }
//     winner = yc_race_winner(&race);
//
// <yieldc/detail/race.h> has the rules of the turns. CancelArms calls a generated cleanup, which is
// pending at the suspension like a yc_defer. So yc_destroy cancels the arms on either engine.
#include "c/lower/races.h"

namespace yieldc {
namespace {

Node accessing(Index variable, Access access) {
    Node node = made(Kind::Access, "", {}, variable);
    node.access = access;
    return node;
}

// `function(&variable, rest)`
Node callOn(const std::string &function, Index variable, const std::string &rest = "") {
    return made(Kind::Expression, function + "(&@" + (rest.empty() ? "" : ", " + rest) + ")",
                nodes(accessing(variable, Access::Modify)));
}

Node statementOf(Node expression) {
    return made(Kind::Statement, "@;", nodes(std::move(expression)));
}

Node storing(Index variable, Node value) {
    return made(Kind::Assign, "", nodes(std::move(value)), variable);
}

Node isPending(Index outcome) {
    return made(Kind::Expression, "@ == YC_TASK_PENDING", nodes(accessing(outcome, Access::Read)));
}

bool isAssigned(const Node &arm) {
    return arm.kind == Kind::Wrapper || arm.kind == Kind::Discard ? isAssigned(arm.children[0])
                                                                  : arm.kind == Kind::Expression;
}

void append(NodeList &code, NodeList more) {
    std::ranges::move(more, std::back_inserter(code));
}

// A compiler can't tell that the arm which won has assigned its place, and would warn that a local
// may be unset. It assumes nothing of those that lie in the struct of the cleanups.
void hideAssignedLocals(const Body &body, Plan &plan) {
    for (const Race &race : plan.races) {
        if (race.state == none)
            continue;
        const Interval span = plan.flow.scopes[body.variables[race.state].scope];
        for (Index index = span.first; index <= span.last; ++index) {
            const Event &event = plan.flow.events[index];
            if (event.kind != Event::Kind::Write && event.kind != Event::Kind::Modify)
                continue;
            const Variable &variable = body.variables[event.id];
            if (variable.origin == Variable::Origin::Local && !variable.isInMacro &&
                body.types[variable.type].needs.obstacle.empty())
                plan.storage[event.id].home = Home::Frame;
        }
    }
}

} // namespace

Index RaceSpiller::value(Node form, NodeList &before) {
    const Index result =
        form.kind == Kind::Await
            ? expressions_.temporary("awaited", scalarType("yc_task_status"), form.range)
            : expressions_.temporary("winner", scalarType("int"), form.range);
    spill(std::move(form), result, before);
    return result;
}

void RaceSpiller::effect(Node form, NodeList &before) {
    if (form.kind == Kind::Await)
        value(std::move(form), before);
    else
        spill(std::move(form), none, before);
}

void RaceSpiller::spill(Node form, Index result, NodeList &before) {
    const bool isAwait = form.kind == Kind::Await;
    if (isAwait)
        form.children[0] = expressions_.value(std::move(form.children[0]), before);
    scope_ = body_.scopeCount++;
    NodeList code = isAwait ? await(std::move(form), result) : race(std::move(form), result);
    before.push_back(made(Kind::Braces, "", std::move(code), scope_));
}

Index RaceSpiller::hidden(const std::string &wish, const Type &type, Range where) {
    const Index id = expressions_.temporary(wish, type, where);
    body_.variables[id].scope = scope_;
    body_.variables[id].needsField = true;
    return id;
}

Index RaceSpiller::addRace(const Node &form) {
    Race race;
    race.form = form.kind == Kind::Await ? "yc_await"
                : form.kind == Kind::All ? "yc_all"
                                         : "yc_race";
    race.token = form.range.begin;
    if (form.kind != Kind::Await)
        race.state = hidden("race", runtimeType("yc_race_state", 6, 1), form.range);
    plan_.races.push_back(std::move(race));
    return plan_.races.size() - 1;
}

Index RaceSpiller::addArm(Index race, const Arm &arm) {
    plan_.races[race].arms.push_back(plan_.arms.size());
    plan_.arms.push_back(arm);
    return plan_.arms.size() - 1;
}

// Its cleanup comes after those of the races inside it, which it calls.
void RaceSpiller::finishRace(Index race) {
    plan_.races[race].cleanup = body_.cleanups.size();
    Cleanup &cleanup = body_.cleanups.emplace_back();
    cleanup.token = plan_.races[race].token;
    cleanup.race = race;
}

Node RaceSpiller::suspension(Index race, Range where) {
    const bool isAwait = plan_.races[race].state == none;
    Node node =
        expressions_.suspend(isAwait ? Suspension::Kind::Wait : Suspension::Kind::Race, where);
    plan_.suspensions.back().race = race;
    return node;
}

NodeList RaceSpiller::await(Node form, Index outcome) {
    const Index race = addRace(form);
    Arm arm;
    arm.token = form.range.begin;
    const Index id = addArm(race, arm);
    finishRace(race);
    NodeList code = beginWait(id, std::move(form.children[0]), outcome);
    code.push_back(made(Kind::Defer, "", {}, plan_.races[race].cleanup));
    code.push_back(made(Kind::While, "while (@) @",
                        nodes(isPending(outcome),
                              braces(nodes(suspension(race, form.range), pollWait(id, outcome))))));
    return code;
}

NodeList RaceSpiller::beginWait(Index arm, Node call, Index outcome) {
    const Index wait = hidden("wait", runtimeType("yc_wait", 48, 8), call.range);
    plan_.arms[arm].wait = wait;
    const char *pattern = call.isComma ? "yc_wait_begin(&@, (@))" : "yc_wait_begin(&@, @)";
    return nodes(made(Kind::StartArm, "", {}, arm),
                 storing(outcome, made(Kind::Expression, pattern,
                                       nodes(accessing(wait, Access::Modify), std::move(call)))));
}

Node RaceSpiller::pollWait(Index arm, Index outcome) {
    return storing(outcome, callOn("yc_wait_poll", plan_.arms[arm].wait));
}

NodeList RaceSpiller::race(Node form, Index winner) {
    const Range range = form.range;
    const Index race = addRace(form);
    const Index state = plan_.races[race].state;
    NodeList resume = rounds(race, std::move(form));
    resume.push_back(ifElse(callOn("yc_race_is_done", state), nodes(made(Kind::Break, "break;"))));
    resume.push_back(suspension(race, range));
    NodeList code = nodes(made(Kind::OpenRace, "", {}, race),
                          made(Kind::Defer, "", {}, plan_.races[race].cleanup),
                          made(Kind::While, "while (@) @",
                               nodes(constant("1", Truth::True), braces(std::move(resume)))));
    if (winner != none)
        code.push_back(storing(winner, callOn("yc_race_winner", state)));
    return code;
}

NodeList RaceSpiller::rounds(Index race, Node form) {
    const Index state = plan_.races[race].state;
    NodeList turns;
    for (Node &arm : form.children)
        turns.push_back(turn(race, std::move(arm)));
    finishRace(race);
    return nodes(
        made(Kind::DoWhile, "do @ while (@);",
             nodes(braces(std::move(turns)), callOn("yc_race_repeats", state, plan_.names.io))),
        ifElse(callOn("yc_race_has_ended", state), nodes(made(Kind::CancelArms, "", {}, race))));
}

Node RaceSpiller::turn(Index race, Node arm) {
    const Index state = plan_.races[race].state;
    const std::string position = std::to_string(plan_.races[race].arms.size());
    const bool assigns = isAssigned(arm);
    Node &hole = *operationIn(arm);
    Node operation = std::exchange(hole, {});
    const Range range = operation.range;
    Arm added;
    added.token = range.begin;
    const Index id = addArm(race, added);

    NodeList start;   // in its first turn
    NodeList instead; // in the others
    NodeList step;
    NodeList end;
    Node status;
    Index result = none;
    if (operation.kind == Kind::Await) {
        result = expressions_.temporary("awaited", scalarType("yc_task_status"), range);
        start = beginWait(id, std::move(operation.children[0]), result);
        instead.push_back(pollWait(id, result));
        status = made(Kind::Expression, "@ ? YC_WAITING : YC_DONE", nodes(isPending(result)));
    } else if (operation.kind == Kind::Call) {
        if (assigns)
            result = expressions_.resultOf(operation);
        Arm &call = plan_.arms[id];
        call.callee = operation.id;
        call.scope = scope_;
        call.chain = hidden("arm_chain", runtimeType("yc_arm_chain", 16, 8), range);
        body_.variables[call.chain].origin = Variable::Origin::Literal; // so it is never a local
        start.push_back(made(Kind::StartArm, "", std::move(operation.children), id));
        status = made(Kind::StepArm, "", {}, id);
        end.push_back(made(Kind::EndArm, "",
                           assigns ? nodes(accessing(result, Access::Write)) : NodeList(), id));
    } else {
        const Index inner = addRace(operation);
        plan_.arms[id].inner = inner;
        start.push_back(made(Kind::OpenRace, "", {}, inner));
        step = rounds(inner, std::move(operation));
        status = callOn("yc_race_report", plan_.races[inner].state);
        if (assigns) {
            result = expressions_.temporary("winner", scalarType("int"), range);
            end.push_back(storing(result, callOn("yc_race_winner", plan_.races[inner].state)));
        }
    }
    if (assigns) {
        hole = inPlaceOf(range, accessing(result, Access::Read));
        hole.holdsControl = true; // so that what stands around it is spilled as usual
        expressions_.effect(std::move(arm), end);
    }

    // Only now, so that an arm whose arguments were never stored is not cancelled.
    start.push_back(statementOf(callOn("(void)yc_race_starts", state, position)));
    NodeList code = nodes(
        ifElse(callOn("yc_race_is_fresh", state, position), std::move(start), std::move(instead)));
    if (plan_.arms[id].wait == none) {
        const std::string bracket = names_.fresh("arm");
        const std::string stepped = names_.fresh("stepped");
        code.push_back(made(Kind::Statement, "yc_arm " + bracket + "; yc_arm_enter(&" + bracket +
                                                 ", " + position + ");"));
        append(code, std::move(step));
        code.push_back(made(Kind::Statement,
                            "const yc_status " + stepped + " = @; yc_arm_leave(&" + bracket + ", " +
                                stepped + ");",
                            nodes(std::move(status))));
        status = constant(stepped);
    }
    Node finishes =
        made(Kind::Expression, plan_.races[race].form + "_finishes(&@, " + position + ", @)",
             nodes(accessing(state, Access::Modify), std::move(status)));
    code.push_back(end.empty() ? made(Kind::Statement, "(void)@;", nodes(std::move(finishes)))
                               : ifElse(std::move(finishes), std::move(end)));
    return ifElse(callOn("yc_race_is_due", state, position), std::move(code));
}

void placeArms(const Decision &decision, const Body &body, Plan &plan, const Plans &plans) {
    if (!plan.stackless())
        hideAssignedLocals(body, plan);
    for (Arm &arm : plan.arms) {
        if (arm.callee == none)
            continue;
        arm.allocates = decision.allocatedCallees.contains(arm.callee);
        const Plan &callee = plans[arm.callee];
        if (!arm.allocates && !(callee.hasChain && callee.stackless()))
            plan.storage[std::exchange(arm.chain, none)].home = Home::Local;
    }
}

} // namespace yieldc
