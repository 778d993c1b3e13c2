// The body goes into a switch on the frame's state. A suspension saves the locals that have changed
// and returns; the case right after it restores those that are still needed.
//
//     YC_GENERATOR(int) void range(int lo, int hi) { for (int i = lo; i < hi; i++) yc_yield(i); }
//
// becomes
//
//     YC_STATIC yc_status yc_step_range(struct yc_frame_range *frame, yc_io *io) {
//         int lo; int hi;
//         switch (yc_mostly(frame->state, 3)) { case 0: lo = frame->lo; hi = frame->hi;
//             for (int i = lo; i < hi; i++)
//                 { yc_put_range(io, i); frame->i = i; frame->state = __LINE__; return YC_VALUE;
//                   case __LINE__: hi = frame->hi; i = frame->i; }
//         yc_seldom(); frame->state = 1; } return YC_DONE; }
#include "c/emit/body_writer.h"
#include "c/emit/checks.h"
#include "c/emit/cleanups.h"
#include "c/emit/engines.h"
#include "c/emit/forms.h"
#include "c/emit/types.h"

namespace yieldc {
namespace {

class StacklessWriter final : public EngineWriter {
public:
    StacklessWriter(Writer &out, const Subject &subject)
        : out_(out), subject_(subject), plan_(subject.plan()), names_(plan_.names),
          state_(subject.member(plan_.frame.state)),
          markDone_(state_ + " = " + std::to_string(plan_.doneState) + ";" +
                    (subject.coroutine().exported ? " yc_keep_apart();" : "")) {}

    void writeStep() {
        const Body &body = subject_.body();
        BodyWriter writer(out_, subject_, *this);
        out_.lineAt(body.definition.begin, body.attributes + stepLinkage(subject_) + "yc_status " +
                                               subject_.name(Symbol::Step) + "(" +
                                               subject_.frameType() + " *" + names_.frame +
                                               ", yc_io *" + names_.io + ") {");
        out_.moveTo(body.definition.begin);
        out_.text("    ");
        writer.declareTemporaries();
        const std::string loads = declareParameters();
        out_.text(" switch (" + expectedState() + ") {");
        for (const Suspension &suspension : plan_.suspensions)
            if (suspension.reachable && !suspension.label.empty())
                out_.text(" case " + std::to_string(suspension.state) + ": goto " +
                          suspension.label + ";");
        const bool restarts = std::ranges::any_of(plan_.suspensions, [](const Suspension &each) {
            return each.kind == Suspension::Kind::Restart;
        });
        out_.text(" case 0:" + (restarts ? " " + names_.start + ":" : "") +
                  (loads.empty() ? ";" : loads));
        writer.writeStatements();
        if (mayReachEnd())
            out_.text((plan_.usualStop == none ? "" : "yc_seldom(); ") + markDone_ + " ");
        out_.text("} return YC_DONE; }\n");
    }

    // Innermost first: the callee's cleanups, then its own.
    void writeCancel() {
        const std::string state = subject_.symbols.local("waiting_at");
        std::string text = "YC_STATIC void " + subject_.name(Symbol::Cancel) + "(" +
                           subject_.frameType() + " *" + names_.frame + ") { const yc_wide_state " +
                           state + " = " + state_ + "; " + markDone_ + " switch (" + state + ") {";
        std::string sharedWork; // of the cases that were written last
        const auto endCases = [&] {
            text += sharedWork.empty() ? "" : " " + sharedWork + " break;";
        };
        for (const Suspension &suspension : plan_.suspensions) {
            std::string work = runCleanups(subject_, suspension.pendingCleanup, none);
            if (suspension.calleeField != none && subject_.plans[suspension.callee].needsCancel)
                work.insert(0, subject_.symbols.name(suspension.callee, Symbol::Cancel) + "(&" +
                                   calleeFrame(suspension) + ");" + (work.empty() ? "" : " "));
            if (work.empty())
                continue;
            if (work != sharedWork)
                endCases();
            sharedWork = work;
            text += " case " + std::to_string(suspension.state) + ":";
        }
        endCases();
        out_.lineAt(subject_.body().definition.begin, text + " } }");
    }

    void suspend(BodyWriter &body, const Node &node) override {
        const Suspension &suspension = plan_.suspensions[node.id];
        out_.moveTo(suspension.token);
        if (suspension.callee != none) {
            suspension.allocates ? callAllocated(body, node) : callEmbedded(body, node);
            return;
        }
        if (suspension.kind == Suspension::Kind::Restart) {
            out_.text(subject_.name(Symbol::Args) + "(" + names_.frame);
            body.writeFurtherArguments(node);
            out_.text("); goto " + names_.start + ";");
            return;
        }
        if (suspension.kind == Suspension::Kind::Value) {
            out_.text(subject_.name(Symbol::Put) + "(" + names_.io);
            body.writeFurtherArguments(node);
            out_.text(");");
        }
        pause(suspension, statusOf(suspension.kind));
    }

    // The state is written first, since a cleanup may free the frame.
    void finish(BodyWriter &body, const Node &node) override {
        if (node.children[0].kind != Kind::Absent) {
            writeAssignment(out_, subject_.member(subject_.resultPath()),
                            *subject_.coroutine().result,
                            [&] { body.writeOperand(node.children[0]); });
            out_.text("; ");
        }
        out_.text(markDone_);
        if (hasChecks(subject_) && node.children.back().kind == Kind::RunCleanups)
            out_.text(" YC_NOTE_FINISHED(" + names_.frame + ")");
        body.writeCleanups(node);
        out_.text(" return YC_DONE;");
    }

    [[nodiscard]] bool finishNeedsBraces() const override { return true; }

    void notePending(Index /*cleanup*/) override {} // the state says it

private:
    // Cleanups at the end of the body finish the coroutine themselves.
    [[nodiscard]] bool mayReachEnd() const {
        const Node &root = subject_.body().root;
        return subject_.body().variesByCompiler || root.children.empty() ||
               !(endsInJump(root) || root.children.back().kind == Kind::RunCleanups);
    }

    [[nodiscard]] std::string calleeFrame(const Suspension &call) const {
        return subject_.member(plan_.frame.fields[call.calleeField].path);
    }

    [[nodiscard]] std::string expectedState() const {
        if (plan_.usualStop == none)
            return state_;
        return "yc_mostly(" + state_ + ", " +
               std::to_string(plan_.suspensions[plan_.usualStop].state) + ")";
    }

    // Gives the statements that load them.
    std::string declareParameters() {
        const auto isCall = [](const Suspension &each) { return each.callee != none; };
        if (std::ranges::any_of(plan_.suspensions, isCall))
            out_.text(" yc_status " + names_.status + ";");
        std::string loads;
        for (Index id = 0; id < subject_.coroutine().parameters.size(); ++id) {
            const Variable &parameter = subject_.body().variables[id];
            if (plan_.storage[id].home == Home::Frame ||
                (parameter.mentions.empty() && !parameter.isNamedInMacro))
                continue;
            out_.text(" ");
            writeVariable(out_, subject_.typeOf(id), parameter.name);
            out_.text(";");
            if (plan_.storage[id].passedIn)
                loads += " " + parameter.name + " = " + subject_.fieldOf(id) + ";";
            if (parameter.isNamedInMacro) // which may drop it
                loads += " (void)sizeof " + parameter.name + ";";
        }
        const auto usesIo = [](const Suspension &each) {
            return each.kind == Suspension::Kind::Value || each.kind == Suspension::Kind::Input ||
                   each.kind == Suspension::Kind::Call;
        };
        if (std::ranges::none_of(plan_.suspensions, usesIo))
            out_.text(" (void)" + names_.io + ";");
        return loads;
    }

    void pause(const Suspension &suspension, const std::string &status) {
        // A case would bring dead code to life, and with it warnings about unset variables.
        if (!suspension.reachable) {
            out_.text(" return " + status + ";");
            return;
        }
        const std::string state =
            suspension.stateIsLine ? "__LINE__" : std::to_string(suspension.state);
        std::string text;
        for (const Index id : suspension.saves)
            text += " " + subject_.fieldOf(id) + " = " + subject_.reference(id) + ";";
        text += " " + state_ + " = " + state + "; return " + status + "; " +
                (suspension.label.empty() ? "case " + state : suspension.label) + ":";
        for (const Index id : suspension.restores)
            text += " " + subject_.reference(id) + " = " + subject_.fieldOf(id) + ";";
        out_.moveTo(suspension.token);
        out_.text(suspension.restores.empty() ? text + ";" : text);
    }

    // yc_args_g(&frame->g, 1); while ((status = yc_step_g(&frame->g, io)) != YC_DONE) { pause }
    void callEmbedded(BodyWriter &body, const Node &node) {
        const Suspension &call = plan_.suspensions[node.id];
        const Subject callee = subject_.other(call.callee);
        const std::string frame = calleeFrame(call);
        if (plan_.frame.fields[call.calleeField].overlaid)
            out_.text("yc_reuse(" + frame + "); ");
        out_.text(callee.name(Symbol::Args) + "(&" + frame);
        body.writeFurtherArguments(node);
        out_.text(");");
        out_.moveTo(call.token);
        out_.text(" while ((" + names_.status + " = " + callee.name(Symbol::Step) + "(&" + frame +
                  ", " + names_.io + ")) != YC_DONE) {");
        pause(call, names_.status);
        out_.text(" }");
        if (call.resultVariable == none)
            return;
        const std::string result = subject_.reference(call.resultVariable);
        out_.text(" " + (callee.coroutine().provided
                             ? callee.name(Symbol::Result) + "(&" + frame + ", &" + result + ");"
                             : copying(result, subject_.typeOf(call.resultVariable),
                                       frame + "." + callee.resultPath())));
    }

    // status = yc_call_g(io, 1); pause; yc_pop(io, &g_result);
    void callAllocated(BodyWriter &body, const Node &node) {
        const Suspension &call = plan_.suspensions[node.id];
        out_.text(names_.status + " = " + subject_.symbols.name(call.callee, Symbol::Call) + "(" +
                  names_.io);
        body.writeFurtherArguments(node);
        out_.text(");");
        pause(call, names_.status);
        out_.text(
            " yc_pop(" + names_.io + ", " +
            (call.resultVariable == none ? "NULL" : "&" + subject_.reference(call.resultVariable)) +
            ");");
    }

    Writer &out_;
    const Subject &subject_;
    const Plan &plan_;
    const LocalNames &names_;
    std::string state_;
    std::string markDone_;
};

} // namespace

void writeStackless(Writer &out, const Subject &subject) {
    StacklessWriter writer(out, subject);
    writeCleanupFunctions(out, subject);
    writer.writeStep();
    if (subject.symbols.isWanted(subject.index, Symbol::Cancel))
        writer.writeCancel();
}

} // namespace yieldc
