// A suspension saves the locals, sets the state and returns. In the copy that a resume enters, its
// `case` follows, and restores them. A call is written in one of three ways:
//
//     yc_args_g(&frame->g, 1);                                       through the callee's step
//     while ((status = yc_step_g(&frame->g, io)) != YC_DONE) { suspend }
//
//     status = yc_call_g(io, 1); suspend; yc_pop(io, &g_result);     through the driver's loop
//
//     status = yc_start_g(&frame->g, io, 1);                         natively
//     if (yc_stops(status)) { suspend; finish the call as above }
#include "c/emit/suspensions.h"

#include "c/emit/checks.h"
#include "c/emit/engines.h"
#include "c/emit/forms.h"
#include "c/emit/jumps.h"
#include "c/emit/races.h"
#include "c/emit/types.h"

namespace yieldc {
namespace {

std::string stateOf(const Suspension &suspension) {
    return suspension.stateIsLine ? "__LINE__" : std::to_string(suspension.state);
}

} // namespace

std::string markDone(const Subject &subject) {
    const Plan &plan = subject.plan();
    return subject.member(plan.frame.state) + " = " + std::to_string(plan.doneState) + ";" +
           (subject.coroutine().exported ? " yc_keep_apart();" : "");
}

std::string calleeFrame(const Subject &subject, const Suspension &call) {
    const std::string field = subject.member(subject.plan().frame.fields[call.calleeField].path);
    return isOpaque(subject.plans[call.callee])
               ? "yc_frame_in(" + subject.symbols.frameType(call.callee) + ", " + field + ")"
               : field;
}

std::string stepOf(const Subject &subject, const Suspension &call) {
    const LocalNames &names = subject.plan().names;
    return "(" + names.status + " = " + subject.symbols.name(call.callee, Symbol::Step) + "(&" +
           calleeFrame(subject, call) + ", " + names.io + ")) != YC_DONE";
}

SuspensionWriter::SuspensionWriter(Writer &out, const Subject &subject)
    : out_(out), subject_(subject), plan_(subject.plan()), names_(plan_.names),
      sharedWaits_(subject) {
    Names names(subject.program.takenNames);
    for (const Suspension &call : plan_.suspensions)
        if (call.starts && subject.other(call.callee).hasOutcome() &&
            !outcomes_.contains(call.callee))
            outcomes_[call.callee] =
                names.fresh("yc_from_" + subject.other(call.callee).coroutine().name);
}

std::string SuspensionWriter::declarations(Copy copy) const {
    const auto isCall = [](const Suspension &each) { return each.callee != none; };
    std::string text =
        std::ranges::any_of(plan_.suspensions, isCall) ? " yc_status " + names_.status + ";" : "";
    if (plan_.claimsInput)
        text += " yc_bool " + names_.hasInput + " = 0;";
    if (copy == Copy::Cold)
        return text;
    for (const auto &[callee, name] : outcomes_)
        text += " " + subject_.other(callee).outcomeType() + " " + name + ";";
    return text;
}

void SuspensionWriter::suspend(BodyWriter &body, const Node &node) {
    const Suspension &suspension = plan_.suspensions[node.id];
    out_.moveTo(suspension.token);
    // A cold copy runs for less than one turn, which is not worth an inlined start function.
    if (suspension.starts && body.copy() != Copy::Cold) {
        callNatively(body, node);
    } else if (suspension.callee != none) {
        suspension.allocates ? callAllocated(body, node) : callEmbedded(body, node);
    } else if (suspension.kind == Suspension::Kind::Input && plan_.goal == Goal::Size) {
        setStateAndWait(body, suspension);
    } else if (suspension.kind == Suspension::Kind::Jump) {
        writeHandOver(out_, subject_, body, node);
        pause(body, suspension, "YC_ARMING");
        out_.text(takingJumpValue(subject_, suspension));
    } else if (suspension.kind == Suspension::Kind::Restart) {
        out_.text(subject_.name(Symbol::Args) + "(" + names_.frame);
        body.writeFurtherArguments(node);
        out_.text("); goto " + names_.start + ";");
    } else {
        if (suspension.kind == Suspension::Kind::Value) {
            out_.text(subject_.name(Symbol::Put) + "(" + names_.io);
            body.writeFurtherArguments(node);
            out_.text(");");
        }
        pause(body, suspension, reportOf(subject_, suspension));
    }
}

// The state is written first, since a cleanup may free the frame. Nobody reads that of a call that
// never suspended.
void SuspensionWriter::finish(BodyWriter &body, const Node &node) {
    const bool isStart = body.copy() == Copy::Start;
    const bool hasOutcome = isStart && subject_.hasOutcome();
    if (node.children[0].kind != Kind::Absent) {
        writeAssignment(out_,
                        hasOutcome ? names_.outcome + ".yc_value"
                                   : subject_.member(subject_.resultPath()),
                        *subject_.coroutine().result, [&] { body.writeOperand(node.children[0]); });
        out_.text(isStart ? ";" : "; ");
    }
    if (!isStart)
        out_.text(markDone(subject_));
    if (!isStart && hasChecks(subject_) && node.children.back().kind == Kind::RunCleanups)
        out_.text(" YC_NOTE_FINISHED(" + names_.frame + ")");
    if (node.children.back().kind == Kind::RunCleanups)
        out_.text(finishingJumps(subject_));
    body.writeCleanups(node);
    out_.text(" return " + (hasOutcome ? names_.outcome : "YC_DONE") + ";");
}

std::string SuspensionWriter::leave(const BodyWriter &body, const std::string &status) const {
    return body.copy() == Copy::Start ? " " + stopping(subject_, names_.outcome, status)
                                      : " return " + status + ";";
}

// A start function has saved nothing so far, not even its arguments.
std::string SuspensionWriter::save(const BodyWriter &body, const Suspension &suspension) const {
    const bool isStart = body.copy() == Copy::Start;
    std::string text = isStart ? " yc_reuse(*" + names_.frame + ");" : "";
    for (const Index id : isStart ? suspension.restores : suspension.saves)
        text += " " + subject_.fieldOf(id) + " = " + subject_.reference(id) + ";";
    return text + " " + subject_.member(plan_.frame.state) + " = " + stateOf(suspension) + ";";
}

std::string SuspensionWriter::resume(const Suspension &suspension) const {
    std::string text =
        " " + (suspension.label.empty() ? "case " + stateOf(suspension) : suspension.label) + ":";
    for (const Index id : suspension.restores)
        text += " " + subject_.reference(id) + " = " + subject_.fieldOf(id) + ";";
    return suspension.restores.empty() ? text + ";" : text;
}

void SuspensionWriter::pause(const BodyWriter &body, const Suspension &suspension,
                             const std::string &status) {
    // A case would bring dead code to life, and with it warnings about unset variables.
    if (!suspension.reachable) {
        out_.text(leave(body, status));
        return;
    }
    out_.moveTo(suspension.token);
    out_.text(save(body, suspension) + leave(body, status) +
              (body.hasCases() ? resume(suspension) : ""));
}

// For size, the state is set before the first try, which then shares its code with a resume.
void SuspensionWriter::setStateAndWait(const BodyWriter &body, const Suspension &suspension) {
    const std::string label = sharedWaits_.labelOf(suspension);
    if (!suspension.reachable)
        out_.text(waitFor(subject_, suspension));
    else if (!label.empty())
        out_.text(save(body, suspension) + " goto " + label + ";" + resume(suspension));
    else
        out_.text(save(body, suspension) + (suspension.label.empty() ? " YC_GOES_ON;" : "") +
                  resume(suspension) + waitFor(subject_, suspension));
}

// Takes it from an embedded frame.
std::string SuspensionWriter::resultOf(const Suspension &call) const {
    if (call.resultVariable == none)
        return "";
    const Subject callee = subject_.other(call.callee);
    const std::string frame = calleeFrame(subject_, call);
    const std::string result = subject_.reference(call.resultVariable);
    return " " + (callee.coroutine().provided
                      ? callee.name(Symbol::Result) + "(&" + frame + ", &" + result + ");"
                      : copying(result, subject_.typeOf(call.resultVariable),
                                frame + "." + callee.resultPath()));
}

std::string SuspensionWriter::resultAddress(const Suspension &call) const {
    return call.resultVariable == none ? "NULL" : "&" + subject_.reference(call.resultVariable);
}

void SuspensionWriter::callEmbedded(BodyWriter &body, const Node &node) {
    const Suspension &call = plan_.suspensions[node.id];
    const std::string frame = calleeFrame(subject_, call);
    if (plan_.frame.fields[call.calleeField].overlaid || body.copy() == Copy::Start)
        out_.text("yc_reuse(" + frame + "); ");
    out_.text(subject_.symbols.name(call.callee, Symbol::Args) + "(&" + frame);
    body.writeFurtherArguments(node);
    out_.text(");");
    out_.moveTo(call.token);
    if (plan_.goal == Goal::Size) {
        setStateAndWait(body, call);
    } else {
        out_.text((body.hasCases() ? " while (" : " if (") + stepOf(subject_, call) + ") {");
        pause(body, call, names_.status);
        out_.text(" }");
    }
    out_.text(resultOf(call));
}

void SuspensionWriter::callAllocated(BodyWriter &body, const Node &node) {
    const Suspension &call = plan_.suspensions[node.id];
    out_.text(names_.status + " = " + subject_.symbols.name(call.callee, Symbol::Call) + "(" +
              names_.io);
    body.writeFurtherArguments(node);
    out_.text(");");
    pause(body, call, names_.status);
    finishResumedCall(call);
}

void SuspensionWriter::callNatively(BodyWriter &body, const Node &node) {
    const Suspension &call = plan_.suspensions[node.id];
    const Subject callee = subject_.other(call.callee);
    const std::string outcome = callee.hasOutcome() ? outcomes_.at(call.callee) : names_.status;
    const bool copiesResult = callee.coroutine().result && !callee.hasOutcome();
    out_.text(outcome + " = " +
              (call.allocates ? callee.name(Symbol::Enter) + "(" + names_.io +
                                    (copiesResult ? ", " + resultAddress(call) : "")
                              : callee.name(Symbol::Start) + "(&" + calleeFrame(subject_, call) +
                                    ", " + names_.io));
    body.writeFurtherArguments(node);
    out_.text(");");
    out_.moveTo(call.token);
    out_.text(" if (yc_stops(" + names_.status +
              (callee.hasOutcome() ? " = yc_status_of(" + outcome + ")" : "") + ")) {");
    pause(body, call, names_.status);
    const bool isResumed = body.hasCases() && call.reachable;
    if (isResumed)
        finishResumedCall(call);
    out_.text(" }");
    if (callee.hasOutcome() && call.resultVariable != none)
        out_.text((isResumed ? " else { " : " ") + subject_.reference(call.resultVariable) + " = " +
                  outcome + ".yc_value;" + (isResumed ? " }" : ""));
    else if (!call.allocates)
        out_.text(resultOf(call));
}

// What follows the case of a call that was made natively or through the driver's loop.
void SuspensionWriter::finishResumedCall(const Suspension &call) {
    const bool takesScalar =
        call.resultVariable != none && subject_.other(call.callee).hasOutcome();
    if (!call.allocates)
        out_.text(waitFor(subject_, call) + (takesScalar ? resultOf(call) : ""));
    else if (takesScalar)
        out_.text(" yc_pop_result(" + names_.io + ", " + resultAddress(call) + ", sizeof " +
                  subject_.reference(call.resultVariable) + ");");
    else
        out_.text(" yc_pop(" + names_.io + ", " + resultAddress(call) + ");");
}

} // namespace yieldc
