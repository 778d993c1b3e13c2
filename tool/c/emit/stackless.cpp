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
//
// A start function is the same body without the switch, for calls that may never suspend:
//
//     YC_COROUTINE int get8(struct in *in) { if (in->at == in->end) refill(in); return *in->at++; }
//
//     YC_STATIC struct yc_outcome_get8 yc_start_get8(struct yc_frame_get8 *frame, yc_io *io,
//                                                    struct in *in) {
//         struct yc_outcome_get8 outcome = {.yc_stop = YC_DONE};
//         if (in->at == in->end) { status = yc_start_refill(&frame->refill, io, in);
//             if (yc_stops(status)) { frame->in = in; frame->state = __LINE__;
//                                     return yc_stopping(outcome, status); } }
//         outcome.yc_value = *in->at++; return outcome; }
#include "c/emit/cleanups.h"
#include "c/emit/engines.h"
#include "c/emit/forms.h"
#include "c/emit/jumps.h"
#include "c/emit/suspensions.h"
#include "c/emit/types.h"

namespace yieldc {
namespace {

class StacklessWriter {
public:
    StacklessWriter(Writer &out, const Subject &subject)
        : out_(out), subject_(subject), body_(subject.body()), plan_(subject.plan()),
          names_(plan_.names), suspensions_(out, subject),
          changedMacros_(macrosChangedIn(subject.program.source, body_, body_.root.range)) {}

    void writeStep() {
        BodyWriter writer(out_, subject_, suspensions_,
                          plan_.hasColdStep ? Copy::Cold : Copy::Main);
        open(writer, stepLinkage(subject_) + "yc_status " + nameOfBody(subject_) + "(" +
                         subject_.frameType() + " *" + names_.frame + ", yc_io *" + names_.io +
                         ")");
        for (Index id = 0; id < parameterCount(); ++id)
            declareParameter(id);
        out_.text(ignoreIo() + suspensions_.sharedWaits().text() + " switch (" + expectedState() +
                  ") {");
        for (const Suspension &suspension : plan_.suspensions)
            if (suspension.reachable && !suspension.label.empty())
                out_.text(" case " + std::to_string(suspension.state) + ": goto " +
                          suspension.label + ";");
        const std::string loads = loadParameters();
        out_.text(" case 0:" + (has(Suspension::Kind::Restart) ? " " + names_.start + ":" : "") +
                  (loads.empty() ? ";" : loads));
        if (plan_.hasStart)
            out_.beginCopies(body_.root.range, changedMacros_);
        writer.writeStatements();
        if (mayReachEnd())
            out_.text((plan_.usualStop == none ? "" : "yc_seldom(); ") + markDone(subject_) + " ");
        out_.text("} return YC_DONE; }\n");
    }

    void writeStart() {
        out_.repeat(body_.root.range, changedMacros_);
        Signature signature = signatureOf(subject_, Symbol::Start);
        signature.parameters = {subject_.frameType() + " *" + names_.frame, "yc_io *" + names_.io};
        const std::vector<std::string> arguments = argumentNames();
        for (Index id = 0; id < parameterCount(); ++id)
            signature.parameters.push_back(
                declare(subject_.coroutine().parameters[id].type, arguments[id]));
        BodyWriter writer(out_, subject_, suspensions_, Copy::Start);
        open(writer, linkageOf(subject_, Symbol::Start) +
                         signature.declaring(subject_.name(Symbol::Start)));
        if (subject_.hasOutcome())
            out_.text(" " + declareOutcome(subject_, names_.outcome));
        for (Index id = 0; id < parameterCount(); ++id)
            if (arguments[id] != body_.variables[id].name)
                declareParameter(id);
        out_.text(ignoreIo() + useFrame());
        for (Index id = 0; id < parameterCount(); ++id)
            out_.text(takeArgument(id, arguments[id]));
        if (has(Suspension::Kind::Restart))
            out_.text(" if (0) { " + names_.start + ":;" + loadParameters() + " }");
        out_.text(" {");
        writer.writeStatements();
        const std::string finished = subject_.hasOutcome() ? names_.outcome : "YC_DONE";
        out_.text(mayReachEnd() ? "} return " + finished + "; }\n" : "} }\n");
        out_.endCopies();
    }

    // Innermost first: the callee's cleanups, then its own.
    void writeCancel() {
        const std::string state = subject_.symbols.local("waiting_at");
        std::string text = "YC_STATIC void " + subject_.name(Symbol::Cancel) + "(" +
                           subject_.frameType() + " *" + names_.frame + ") { const yc_wide_state " +
                           state + " = " + subject_.member(plan_.frame.state) + "; " +
                           markDone(subject_) + unwindingJumps(subject_, state) + " switch (" +
                           state + ") {";
        std::string sharedWork; // of the cases that were written last
        const auto endCases = [&] {
            text += sharedWork.empty() ? "" : " " + sharedWork + " break;";
        };
        for (const Suspension &suspension : plan_.suspensions) {
            std::string work = runCleanups(subject_, suspension.pendingCleanup, none);
            if (suspension.calleeField != none && subject_.plans[suspension.callee].needsCancel)
                work.insert(0, subject_.symbols.name(suspension.callee, Symbol::Cancel) + "(&" +
                                   calleeFrame(subject_, suspension) + ");" +
                                   (work.empty() ? "" : " "));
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

private:
    [[nodiscard]] Index parameterCount() const { return subject_.coroutine().parameters.size(); }

    [[nodiscard]] bool has(Suspension::Kind kind) const {
        return std::ranges::find(plan_.suspensions, kind, &Suspension::kind) !=
               plan_.suspensions.end();
    }

    // Cleanups at the end of the body finish the coroutine themselves.
    [[nodiscard]] bool mayReachEnd() const {
        const Node &root = body_.root;
        return body_.variesByCompiler || root.children.empty() ||
               !(endsInJump(root) || root.children.back().kind == Kind::RunCleanups);
    }

    [[nodiscard]] std::string expectedState() const {
        std::string state = subject_.member(plan_.frame.state);
        if (plan_.usualStop == none)
            return state;
        return "yc_mostly(" + state + ", " +
               std::to_string(plan_.suspensions[plan_.usualStop].state) + ")";
    }

    void open(BodyWriter &writer, const std::string &declaration) {
        out_.lineAt(body_.definition.begin, body_.attributes + declaration + " {");
        out_.moveTo(body_.definition.begin);
        out_.text("    ");
        writer.declareTemporaries();
        out_.text(suspensions_.declarations(writer.copy()));
    }

    [[nodiscard]] bool isLocalParameter(Index id) const {
        const Variable &parameter = body_.variables[id];
        return plan_.storage[id].home != Home::Frame &&
               (!parameter.mentions.empty() || parameter.isNamedInMacro);
    }

    void declareParameter(Index id) {
        if (!isLocalParameter(id))
            return;
        out_.text(" ");
        writeVariable(out_, subject_.typeOf(id), body_.variables[id].name);
        out_.text(";");
    }

    [[nodiscard]] std::string loadParameters() const {
        std::string loads;
        for (Index id = 0; id < parameterCount(); ++id) {
            const Variable &parameter = body_.variables[id];
            if (isLocalParameter(id) && plan_.storage[id].passedIn)
                loads += " " + parameter.name + " = " + subject_.fieldOf(id) + ";";
            if (isLocalParameter(id) && parameter.isNamedInMacro) // which may drop it
                loads += " (void)sizeof " + parameter.name + ";";
        }
        return loads;
    }

    [[nodiscard]] std::string ignoreIo() const {
        const bool isUsed = has(Suspension::Kind::Value) || has(Suspension::Kind::Input) ||
                            has(Suspension::Kind::Call) || has(Suspension::Kind::Race);
        return isUsed ? "" : " (void)" + names_.io + ";";
    }

    // A parameter keeps its name, unless that would hide a type or its own type is not as passed.
    [[nodiscard]] std::vector<std::string> argumentNames() const {
        Names others(subject_.program.takenNames);
        std::vector<std::string> arguments;
        for (Index id = 0; id < parameterCount(); ++id) {
            const std::string &name = body_.variables[id].name;
            const bool keepsName = isLocalParameter(id) &&
                                   !subject_.program.takenNames.contains(name) &&
                                   declare(subject_.typeOf(id), name) ==
                                       declare(subject_.coroutine().parameters[id].type, name);
            arguments.push_back(
                keepsName ? name : others.fresh("yc_the_" + (name.empty() ? "argument" : name)));
        }
        return arguments;
    }

    [[nodiscard]] std::string takeArgument(Index id, const std::string &argument) const {
        const Variable &parameter = body_.variables[id];
        const Storage &storage = plan_.storage[id];
        if (storage.home == Home::Frame && storage.passedIn)
            return " " + copying(subject_.fieldOf(id), subject_.typeOf(id), argument);
        std::string text;
        if (!isLocalParameter(id) || !storage.passedIn)
            text = " (void)" + argument + ";";
        else if (argument != parameter.name)
            text = " " + parameter.name + " = " + argument + ";";
        return text + (isLocalParameter(id) && parameter.isNamedInMacro
                           ? " (void)sizeof " + parameter.name + ";"
                           : "");
    }

    // The frame's bytes may have held something else, and the caller leaves it to us to say so.
    [[nodiscard]] std::string useFrame() const {
        const bool writesAtOnce =
            has(Suspension::Kind::Restart) ||
            (subject_.coroutine().result && !subject_.hasOutcome()) ||
            std::ranges::find(plan_.storage, Home::Frame, &Storage::home) != plan_.storage.end();
        if (writesAtOnce)
            return " yc_reuse(*" + names_.frame + ");";
        return std::ranges::any_of(plan_.suspensions, &Suspension::reachable)
                   ? ""
                   : " (void)" + names_.frame + ";";
    }

    Writer &out_;
    const Subject &subject_;
    const Body &body_;
    const Plan &plan_;
    const LocalNames &names_;
    SuspensionWriter suspensions_;
    std::set<std::string> changedMacros_;
};

} // namespace

void writeStackless(Writer &out, const Subject &subject) {
    StacklessWriter writer(out, subject);
    writeCleanupFunctions(out, subject);
    writer.writeStep();
    writeStepAroundBody(out, subject);
    if (subject.plan().hasStart)
        writer.writeStart();
    if (subject.symbols.isWanted(subject.index, Symbol::Cancel))
        writer.writeCancel();
}

} // namespace yieldc
