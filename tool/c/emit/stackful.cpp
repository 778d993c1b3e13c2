// The function stays an ordinary one, whose suspensions switch stacks. Its frame holds the
// arguments and the fiber, so that drivers and stackless callers step it like any other.
#include "c/emit/body_writer.h"
#include "c/emit/cleanups.h"
#include "c/emit/engines.h"
#include "c/emit/forms.h"
#include "c/emit/frames.h"
#include "c/emit/jumps.h"
#include "c/emit/originals.h"
#include "c/emit/races.h"
#include "c/emit/types.h"

namespace yieldc {
namespace {

class StackfulWriter final : public EngineWriter {
public:
    StackfulWriter(Writer &out, const Subject &subject)
        : out_(out), subject_(subject), body_(subject.body()), plan_(subject.plan()),
          names_(plan_.names), isGuarded_(!body_.cleanups.empty()) {}

    // The state of its locals is the pending cleanup.
    void writeGuard() {
        line("static void " + subject_.name(Symbol::Abandon) + "(void *" + names_.locals + ") { " +
             subject_.homeType() + " *" + names_.frame + " = " + names_.locals + "; " +
             subject_.name(Symbol::Unwind) + "(" + names_.frame + ", " +
             subject_.member(plan_.locals.state) + ", 0); }");
        if (const std::optional<Type> &result = subject_.coroutine().result)
            out_.line("typedef " + declare(*result, subject_.name(Symbol::Returned)) + ";");
    }

    void writeFunction() {
        BodyWriter writer(out_, subject_, *this);
        if (body_.inlineKeyword != none)
            out_.substitute({{body_.inlineKeyword, body_.inlineKeyword + 1}, "static inline"});
        out_.freshLine();
        out_.copy({body_.definition.begin, writer.statements().begin});
        out_.text(writer.keepsBraces() ? " {" : "");
        writer.declareTemporaries();
        writePrologue();
        writer.writeStatements();
        out_.text((endsInJump(body_.root) || !isGuarded_ ? "" : leave() + " ") + "}\n");
    }

    void writeStep() {
        const Coroutine &coroutine = subject_.coroutine();
        const std::string type = subject_.frameType();
        const std::string state = subject_.member(plan_.frame.state);
        const std::string fiber = "&" + subject_.member(plan_.frame.fiber);
        const std::string done = std::to_string(plan_.doneState);
        const std::string description = subject_.symbols.local("description");
        if (coroutine.isDeprecated)
            out_.line("YC_ALLOW_DEPRECATED");
        writeEntry();
        line("YC_STATIC yc_status " + subject_.name(Symbol::Step) + "(" + type + " *" +
             names_.frame + ", yc_io *" + names_.io + ") {");
        line("    static const yc_stackful_type " + description + " = {" +
             subject_.name(Symbol::Entry) + (plan_.engine == Engine::PrivateStack ? ", 1" : ", 0") +
             ", 0, 0, " + resultExtent(subject_) + ", " + describeValues(coroutine.yielded) + ", " +
             describeValues(coroutine.received) + "};");
        line("    yc_status " + names_.status + " = " + state + " == " + done +
             " ? YC_DONE : yc_stackful_step" + (body_.isStandIn ? "_twin(" : "(") + fiber + ", &" +
             description + ", " + names_.frame + ", " + names_.io + ");");
        line("    if (" + names_.status + " == YC_DONE) { " + state + " = " + done + "; } return " +
             names_.status + "; }");
        if (subject_.symbols.isWanted(subject_.index, Symbol::Cancel))
            line("YC_STATIC void " + subject_.name(Symbol::Cancel) + "(" + type + " *" +
                 names_.frame + ") { " + state + " = " + done + "; yc_stackful_cancel(" + fiber +
                 "); }");
    }

    void suspend(BodyWriter &body, const Node &node) override {
        const Suspension &suspension = plan_.suspensions[node.id];
        out_.moveTo(suspension.token);
        if (suspension.callee != none) {
            call(body, node, suspension);
            return;
        }
        if (suspension.kind == Suspension::Kind::Jump) {
            writeSetJumpOnStack(out_, subject_, body, node);
            if (isGuarded_)
                notePending(suspension.pendingCleanup);
            return;
        }
        if (suspension.kind == Suspension::Kind::Value) {
            out_.text(subject_.name(Symbol::Put) + "(" + names_.io);
            body.writeFurtherArguments(node);
            out_.text("); ");
        }
        out_.text("yc_stackful_suspend(" + reportOf(subject_, suspension) + ");");
    }

    void finish(BodyWriter &body, const Node &node) override {
        const Node &value = node.children[0];
        const bool hasValue = value.kind != Kind::Absent;
        if (!isGuarded_) {
            out_.text(hasValue ? "return " : "return");
            body.write(value);
            out_.text(";");
            return;
        }
        out_.text("{");
        if (hasValue) {
            out_.text(" " + subject_.name(Symbol::Returned) + " " + names_.value + " = ");
            body.writeOperand(value);
            out_.text(";");
        }
        body.writeCleanups(node);
        out_.text(leave() + (hasValue ? " return " + names_.value + "; }" : " return; }"));
    }

    [[nodiscard]] bool finishNeedsBraces() const override { return false; } // it writes its own

    void notePending(Index cleanup) override {
        out_.text(" " + subject_.member(plan_.locals.state) + " = " + cleanupNumber(cleanup) + ";");
    }

private:
    void line(const std::string &text) { out_.lineAt(body_.definition.begin, text); }

    [[nodiscard]] std::string leave() const {
        return isGuarded_ ? " yc_guard_leave(&" + subject_.member(plan_.locals.guard) + ");" : "";
    }

    void writePrologue() {
        out_.text(landingsOf(subject_));
        if (plan_.calledByPointer)
            out_.text(" " + fiberCheckOf(subject_));
        if (std::ranges::count(plan_.suspensions, Suspension::Kind::Race, &Suspension::kind) > 0) {
            const std::string own = subject_.symbols.local("yc_for_arms");
            out_.text(" yc_callees_io " + own + "; yc_io *const " + names_.io +
                      " = yc_stackful_callees_io(&" + own + ");");
        } else if (subject_.symbols.isWanted(subject_.index, Symbol::Put) ||
                   subject_.symbols.isWanted(subject_.index, Symbol::Get)) {
            out_.text(" yc_io *const " + names_.io + " = yc_stackful_io();");
        }
        if (plan_.locals.state.empty())
            return;
        out_.text(" " + subject_.homeType() + " " + names_.locals + ", *const " + names_.frame +
                  " = &" + names_.locals + ";");
        for (Index id = 0; id < subject_.coroutine().parameters.size(); ++id)
            if (plan_.storage[id].home == Home::Frame)
                out_.text(" " + copying(subject_.fieldOf(id), subject_.typeOf(id),
                                        body_.variables[id].name));
        if (!isGuarded_)
            return;
        notePending(none);
        out_.text(" yc_guard_enter(&" + subject_.member(plan_.locals.guard) + ", " +
                  subject_.name(Symbol::Abandon) + ", " + names_.frame + ");");
    }

    void writeEntry() {
        const Coroutine &coroutine = subject_.coroutine();
        std::vector<std::string> arguments(coroutine.parameters.size());
        for (const Field &field : plan_.frame.fields)
            if (field.kind == Field::Kind::Variable)
                arguments[field.id] = subject_.member(field.path);
        std::string function = coroutine.name;
        if (coroutine.role == Role::VariadicCall) {
            function = arguments.front();
            arguments.erase(arguments.begin());
        }
        std::string call = function + "(" + joined(arguments) + ");";
        if (coroutine.result)
            call = declare(*coroutine.result, names_.value) + " = " + call +
                   " yc_copy(yc_stackful_result(), &" + names_.value + ", sizeof " + names_.value +
                   ");";
        line(coroutine.target + "static void *" + subject_.name(Symbol::Entry) + "(void *" +
             names_.locals + ") { " + subject_.frameType() + " *" + names_.frame + " = " +
             names_.locals + "; (void)" + names_.frame + "; " + call + " return NULL; }");
    }

    void call(BodyWriter &body, const Node &node, const Suspension &suspension) {
        const Subject callee = subject_.other(suspension.callee);
        const auto writeCall = [&] {
            out_.text(!runsOnFiber(callee.coroutine(), callee.plan()) ? callee.name(Symbol::Await)
                      : suspension.pointer != none ? subject_.reference(suspension.pointer)
                                                   : callee.coroutine().name);
            out_.text("(");
            body.writeArguments(node);
            out_.text(")");
        };
        if (const Index result = suspension.resultVariable; result != none)
            writeAssignment(out_, subject_.reference(result), subject_.typeOf(result), writeCall);
        else
            writeCall();
        out_.text(";");
    }

    Writer &out_;
    const Subject &subject_;
    const Body &body_;
    const Plan &plan_;
    const LocalNames &names_;
    bool isGuarded_;
};

} // namespace

void writeStackful(Writer &out, const Subject &subject) {
    StackfulWriter writer(out, subject);
    if (!subject.plan().locals.state.empty())
        writeLocals(out, subject);
    writeCleanupFunctions(out, subject);
    if (!subject.body().cleanups.empty())
        writer.writeGuard();
    if (!subject.body().isStandIn)
        writer.writeFunction();
    if (!subject.coroutine().variadic)
        writer.writeStep();
}

} // namespace yieldc
