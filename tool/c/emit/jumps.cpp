// In a stackless body, `if (setjmp(handler))` becomes
//
//     yc_jump_set(&frame->jumps, &frame->jump_target, frame->handler, 0);
//     frame->state = __LINE__; return YC_ARMING; case __LINE__:
//     jumped = yc_jumps_value(&frame->jumps);
//     if (jumped)
//
// A longjmp lands in the step around the body, which sets that state and runs the body again.
// <yieldc/detail/jumps.h> shows that step.
#include "c/emit/jumps.h"

#include "c/emit/signatures.h"

namespace yieldc {
namespace {

bool hasOwnChain(const Subject &subject) {
    return subject.plan().jumps != none && subject.plan().hasChain;
}

std::string addressOf(const Subject &subject, Index variable) {
    return "&" + subject.fieldOf(variable);
}

const JumpTarget &targetAt(const Subject &subject, const Node &suspend) {
    return *std::ranges::find(subject.body().jumpTargets, suspend.id, &JumpTarget::suspension);
}

std::string landingOf(const Subject &subject, const JumpTarget &target) {
    return subject.symbols.local("yc_landing_" +
                                 std::to_string(&target - subject.body().jumpTargets.data() + 1));
}

std::string arming(const Subject &subject, const JumpTarget &target) {
    const Plan &plan = subject.plan();
    const std::string jumps = addressOf(subject, plan.jumps);
    const std::string own = addressOf(subject, target.target);
    const std::string copy = subject.fieldOf(target.copy);
    const std::string buffers = own + ", " + copy + ", sizeof " + copy;
    const std::string &value = plan.names.value;
    std::string landing = "yc_jumps_land(" + jumps + ", " + value + "); ";
    if (target.mask != none)
        landing += "yc_jump_put_mask(" + own + ", " + addressOf(subject, target.mask) + "); ";
    if (hasOwnChain(subject))
        landing += "yc_jumps_release(" + jumps + "); ";
    landing += subject.member(plan.frame.state) + " = " +
               std::to_string(plan.suspensions[target.suspension].state) + ";";
    // The mask that counts is kept apart, so sigsetjmp need not ask the system for it.
    return "if (yc_jump_arms(" + jumps + ", " + buffers + ")) { const int " + value + " = " +
           target.function + "(yc_jump_buffer(" + own + ")" + (target.takesMask ? ", 0" : "") +
           "); if (" + value + " != 0) { " + landing + " } else { yc_jump_keep(" + buffers +
           "); } }";
}

} // namespace

std::string nameOfBody(const Subject &subject) {
    return subject.plan().jumps == none
               ? subject.name(Symbol::Step)
               : subject.symbols.local("yc_body_" + subject.coroutine().name);
}

void writeStepAroundBody(Writer &out, const Subject &subject) {
    const Plan &plan = subject.plan();
    if (plan.jumps == none)
        return;
    const auto line = [&](const std::string &text) {
        out.lineAt(subject.body().definition.begin, text);
    };
    const LocalNames &names = plan.names;
    const std::string arguments = names.frame + ", " + names.io;
    const std::string jumps = addressOf(subject, plan.jumps);
    const std::string state = subject.member(plan.frame.state);
    std::string run = nameOfBody(subject) + "(" + arguments + ")";
    if (hasOwnChain(subject)) {
        const std::string untyped =
            subject.symbols.local("yc_any_body_" + subject.coroutine().name);
        line("static yc_status " + untyped + "(void *" + names.frame + ", yc_io *" + names.io +
             ") { return " + run + "; }");
        run = "yc_jumps_run(" + jumps + ", " + untyped + ", " + arguments + ")";
    }
    std::string opening = "yc_jumps_open(" + jumps + ", " + names.io + ");";
    for (const JumpTarget &target : subject.body().jumpTargets)
        opening += " yc_zero(" + addressOf(subject, target.target) + ", sizeof(yc_jump_target));";
    line(stepLinkage(subject) + "yc_status " + subject.name(Symbol::Step) + "(" +
         subject.frameType() + " *" + names.frame + ", yc_io *" + names.io + ") { yc_status " +
         names.status + ";");
    line("    if (" + state + " == " + std::to_string(plan.doneState) +
         ") { return YC_DONE; } if (" + state + " == 0) { " + opening + " }");
    line("    yc_jumps_enter(" + jumps + "); do {");
    for (const JumpTarget &target : subject.body().jumpTargets)
        out.lineAt(target.token, "        " + arming(subject, target));
    line("        " + names.status + " = " + run + ";");
    line("    } while (" + names.status + " == YC_ARMING); return " + names.status + "; }");
}

void writeHandOver(Writer &out, const Subject &subject, BodyWriter &body, const Node &suspend) {
    const JumpTarget &target = targetAt(subject, suspend);
    const std::string own = addressOf(subject, target.target);
    out.text("yc_jump_set(" + addressOf(subject, subject.plan().jumps) + ", " + own);
    body.writeFurtherArguments(suspend);
    out.text(target.takesMask ? ");" : ", 0);");
    if (target.mask != none)
        out.text(" yc_jump_get_mask(" + own + ", " + addressOf(subject, target.mask) + ");");
}

std::string takingJumpValue(const Subject &subject, const Suspension &suspension) {
    return " " + subject.reference(suspension.resultVariable) + " = yc_jumps_value(" +
           addressOf(subject, subject.plan().jumps) + ");";
}

std::string finishingJumps(const Subject &subject) {
    return hasOwnChain(subject) ? " yc_jumps_finish(" + subject.plan().names.io + ");" : "";
}

std::string unwindingJumps(const Subject &subject, const std::string &state) {
    if (!hasOwnChain(subject))
        return "";
    return " if (" + state + " != 0 && " + state +
           " != " + std::to_string(subject.plan().doneState) + ") { yc_jumps_unwind(" +
           addressOf(subject, subject.plan().jumps) + "); }";
}

std::string landingsOf(const Subject &subject) {
    std::string text;
    for (const JumpTarget &target : subject.body().jumpTargets)
        text += " yc_landing " + landingOf(subject, target) + ";";
    return text;
}

void writeSetJumpOnStack(Writer &out, const Subject &subject, BodyWriter &body,
                         const Node &suspend) {
    const JumpTarget &target = targetAt(subject, suspend);
    const std::string landing = "(&" + landingOf(subject, target) + ");";
    const std::string result =
        subject.reference(subject.plan().suspensions[suspend.id].resultVariable);
    out.text("yc_landing_mark" + landing + " " + result + " = " + target.function + "(");
    body.writeArguments(suspend);
    out.text("); if (" + result + " != 0) { yc_landing_reach" + landing + " }");
}

} // namespace yieldc
