// Each is a few statements around the step. For YC_GENERATOR(int) void range(int lo, int hi):
//
//     YC_STATIC yc_status yc_next_range(struct yc_frame_range *frame, int *out) {
//         yc_io io; yc_set_io(&io, out, NULL, NULL, NULL); return yc_step_range(frame, &io); }
#include "c/emit/forms.h"

#include "c/emit/checks.h"
#include "c/emit/originals.h"
#include "c/emit/types.h"
#include "text/literal.h"

namespace yieldc {
namespace {

// Up to this size, clearing a frame costs less than hiding its unset bytes from the optimiser.
constexpr std::uint64_t smallFrameBytes = 64;

std::string extentOf(const Subject &subject, const std::string &path) {
    const std::string type = subject.frameType();
    return path.empty()
               ? "0, 0"
               : "offsetof(" + type + ", " + path + "), sizeof(((" + type + " *)0)->" + path + ")";
}

std::string offsetOf(const Subject &subject, const std::string &path) {
    return path.empty() ? "0" : "offsetof(" + subject.frameType() + ", " + path + ")";
}

class FormWriter {
public:
    explicit FormWriter(const Subject &subject)
        : subject_(subject), coroutine_(subject.coroutine()), layout_(subject.plan().frame),
          names_(subject) {}

    [[nodiscard]] std::string statements(Symbol symbol, FrameType frameType) const {
        switch (symbol) {
        case Symbol::Put:
            return declarePointer(*coroutine_.yielded, names_.out) + " = yc_output(" + names_.io +
                   "); if (YC_EXPECT(" + names_.out + " != NULL, 1)) { " +
                   copying("*" + names_.out, *coroutine_.yielded, names_.value) + " }";
        case Symbol::Get:
            return getInput();
        case Symbol::Args:
            return storeArguments();
        case Symbol::Init:
            return clear() + " " + passArguments(names_.frame);
        case Symbol::Run:
            return run();
        case Symbol::Next:
            return subject_.plan().streaming.empty() ? run() : shortcut();
        case Symbol::Send:
            return "if (!yc_fill_inbox(" + address(layout_.inbox) + ")) { return 0; } " +
                   copying(member(layout_.input), *coroutine_.received, names_.value) +
                   " return 1;";
        case Symbol::Close:
            return "yc_end_inbox(" + address(layout_.inbox) + ");";
        case Symbol::Result:
            return copying("*" + names_.out, *coroutine_.result, member(subject_.resultPath()));
        case Symbol::Destroy:
            return destroy();
        case Symbol::Clone:
            return "yc_copy(" + names_.frame + ", " + names_.from + ", sizeof *" + names_.frame +
                   "); return " +
                   (layout_.chain.empty() ? "1"
                                          : "yc_duplicate_chain(" + address(layout_.chain) + ")") +
                   ";";
        case Symbol::StepAny:
            return "return " + call(Symbol::Step, {names_.frame, names_.io});
        case Symbol::CancelAny:
            return call(Symbol::Cancel, {names_.frame});
        case Symbol::NextAny:
            return "return " + call(Symbol::Next, {names_.frame, names_.out});
        case Symbol::DestroyAny:
            return call(Symbol::Destroy, {names_.frame});
        case Symbol::HandleOf:
            return "return " + handle("NULL") + ";";
        case Symbol::New:
            return takeFrame("yc_allocate_driven(") + " (void)" + names_.value + "; if (" +
                   names_.frame + ") { " + passArguments(names_.frame) + " } return " +
                   handle("yc_release") + ";";
        case Symbol::Call:
            return takeFrame("yc_push(" + names_.io + ", ") + " if (!" + names_.frame +
                   ") { return YC_NO_MEMORY; } " + passArguments(names_.frame) +
                   " return YC_CALLING;";
        case Symbol::Enter:
            return enter();
        default:
            return frameType == FrameType::Complete ? awaitInPlace() : awaitAllocated();
        }
    }

    [[nodiscard]] std::string sharedStatements(Symbol symbol) const {
        return "yc_link_with(" + subject_.symbols.sharedName(subject_.index, symbol) + "); " +
               (symbol == Symbol::Init ? clear() + " " + storeArguments()
                                       : statements(symbol, FrameType::Complete));
    }

    [[nodiscard]] std::string typeDescription() const {
        std::vector<std::string> parts{stringLiteral(coroutine_.name)};
        for (const Symbol symbol :
             {Symbol::StepAny, Symbol::CancelAny, Symbol::NextAny, Symbol::DestroyAny})
            parts.push_back(
                subject_.symbols.isWanted(subject_.index, symbol) ? subject_.name(symbol) : "NULL");
        const std::string type = subject_.frameType();
        parts.insert(
            parts.end(),
            {"sizeof(" + type + ")", "YC_ALIGNOF(" + type + ")",
             "sizeof(((" + type + " *)0)->" + layout_.state + ")", resultExtent(subject_),
             offsetOf(subject_, layout_.inbox), extentOf(subject_, layout_.input),
             offsetOf(subject_, layout_.chain), "NULL", "NULL", "NULL",
             subject_.plan().mayNest && (coroutine_.isLinked() || subject_.program.isHeader)
                 ? "(yc_any_function *)" + subject_.name(Symbol::Start)
                 : "NULL"});
        return "{" + joined(parts) + "}";
    }

private:
    [[nodiscard]] std::string local(const std::string &wish) const {
        return subject_.symbols.local(wish);
    }
    [[nodiscard]] std::string member(const std::string &path) const {
        return names_.frame + "->" + path;
    }
    [[nodiscard]] std::string address(const std::string &path) const {
        return path.empty() ? "NULL" : "&" + member(path);
    }
    [[nodiscard]] std::string typeAddress() const { return "&" + subject_.name(Symbol::Type); }
    [[nodiscard]] std::string call(Symbol symbol, const std::vector<std::string> &arguments) const {
        return subject_.name(symbol) + "(" + joined(arguments) + ");";
    }
    [[nodiscard]] std::string handle(const std::string &release) const {
        return "yc_make_handle(" + names_.frame + ", " + typeAddress() + ", " + release + ")";
    }
    // The cast is for C++, which sees yc_new in the generated header.
    [[nodiscard]] std::string takeFrame(const std::string &allocation) const {
        const std::string pointer = subject_.frameType() + " *";
        return pointer + names_.frame + " = (" + pointer + ")" + allocation + typeAddress() + ");";
    }

    [[nodiscard]] std::string getInput() const {
        const bool isClaimed = subject_.plan().claimsInput;
        return "if (!" +
               (isClaimed ? subject_.plan().names.hasInput : "yc_has_input(" + names_.io + ")") +
               ") { return 0; } yc_copy(" + names_.out +
               (isClaimed ? ", yc_claimed_input(" : ", yc_take_input(") + names_.io + "), sizeof(" +
               declare(*coroutine_.received, "") + ")); return 1;";
    }

    [[nodiscard]] std::string passArguments(const std::string &frame) const {
        std::vector<std::string> all{frame};
        all.insert(all.end(), names_.arguments.begin(), names_.arguments.end());
        return call(Symbol::Args, all);
    }

    [[nodiscard]] std::string storeArguments() const {
        const Plan &plan = subject_.plan();
        std::vector<std::string> stores;
        for (const std::string &argument : names_.arguments)
            stores.push_back(" (void)" + argument + ";");
        for (const Field &field : layout_.fields)
            if (field.kind == Field::Kind::Variable && field.id < names_.arguments.size() &&
                (!plan.stackless() || plan.storage[field.id].passedIn))
                stores[field.id] =
                    " " + copying(member(field.path),
                                  plan.stackless() ? subject_.typeOf(field.id)
                                                   : coroutine_.parameters[field.id].type,
                                  names_.arguments[field.id]);
        std::string text = member(layout_.state) + " = 0;";
        if (!layout_.activity.empty())
            text += " " + member(layout_.activity) + " = 0;";
        if (!layout_.fiber.empty())
            text += " " + member(layout_.fiber) + " = NULL;";
        for (const std::string &store : stores)
            text += store;
        return text;
    }

    // GCC can't tell that a field is read only in the states that set it, and would warn.
    [[nodiscard]] std::string clear() const {
        if (layout_.root.bytes <= smallFrameBytes)
            return "yc_zero(" + names_.frame + ", sizeof *" + names_.frame + ");";
        std::string text = "yc_forget(*" + names_.frame + ");";
        for (const std::string &part : {layout_.inbox, layout_.chain})
            if (!part.empty())
                text += " yc_zero(" + address(part) + ", sizeof " + member(part) + ");";
        return text;
    }

    [[nodiscard]] std::string declareIo() const {
        return "yc_io " + names_.io + "; yc_set_io(" +
               joined({"&" + names_.io, names_.out, address(layout_.input), address(layout_.inbox),
                       address(layout_.chain)}) +
               ");" + describeDriver(subject_, names_.io);
    }

    // Tells yc_save that the frame runs until this expression has its status.
    [[nodiscard]] std::string running(const std::string &step) const {
        const std::string activity = address(layout_.activity);
        return layout_.activity.empty() ? step
                                        : "(yc_note_running(" + activity + "), yc_note_stopped(" +
                                              joined({activity, step}) + "))";
    }

    [[nodiscard]] std::string run() const {
        const std::string arguments = joined({names_.frame, "&" + names_.io}) + ")";
        return declareIo() + " return " +
               running(layout_.chain.empty()
                           ? subject_.name(Symbol::Step) + "(" + arguments
                           : (subject_.plan().hasWindow ? "yc_run_natively(" : "yc_run(") +
                                 joined({subject_.name(Symbol::StepAny), arguments})) +
               ";";
    }

    // With the state known, the compiler keeps only that loop of the step, which needs no stack
    // frame. If the step finishes instead, Run repeats it, and a finished step does nothing.
    [[nodiscard]] std::string shortcut() const {
        const std::string innermost = local("innermost");
        const std::string status = local("status");
        const std::string chain = address(layout_.chain);
        std::string streams;
        for (const Index id : subject_.plan().streaming)
            streams += (streams.empty() ? "" : " || ") + innermost + "->" + layout_.state +
                       " == " + std::to_string(subject_.plan().suspensions[id].state);
        return subject_.frameType() + " *" + innermost + " = yc_innermost(" +
               joined({chain, typeAddress()}) + "); if (YC_EXPECT(" + innermost + " && (" +
               streams + "), 1)) { " + declareIo() + " const yc_status " + status + " = " +
               running(subject_.name(Symbol::Step) + "(" + innermost + ", &" + names_.io + ")") +
               "; if (yc_ends_resume(" + joined({chain, status}) + ")) { return " + status +
               "; } } return " + call(Symbol::Run, {names_.frame, names_.out});
    }

    // Another file's start function is known only from its type.
    [[nodiscard]] std::string enter() const {
        const std::string outcome = local("outcome");
        const std::string status =
            subject_.hasOutcome() ? "yc_status_of(" + outcome + ")" : outcome;
        const std::string room = "yc_take_room(" + names_.io + ", " + typeAddress() + ")";
        std::string start = subject_.name(Symbol::Start);
        std::string text = declareOutcome(subject_, outcome) + " " + subject_.frameType() + " *" +
                           names_.frame + " = ";
        if (coroutine_.body) {
            text += room + ";";
        } else {
            const std::string pointer = "yc_start_in(" + typeAddress() + ")";
            text += pointer + " ? " + room + " : NULL;";
            start =
                "((" + signatureOf(subject_, Symbol::Start).declaring("(*)") + ")" + pointer + ")";
        }
        std::vector<std::string> arguments{names_.io};
        arguments.insert(arguments.end(), names_.arguments.begin(), names_.arguments.end());
        text += " if (!" + names_.frame + ") { " +
                stopping(subject_, outcome,
                         subject_.name(Symbol::Call) + "(" + joined(arguments) + ")") +
                " } " + outcome + " = " + start + "(" + names_.frame + ", " + joined(arguments) +
                "); if (!yc_stops(" + status + ")) { ";
        if (coroutine_.result && !subject_.hasOutcome())
            text += "yc_copy_result(" +
                    joined({names_.out, names_.frame, typeAddress(),
                            "sizeof(" + declare(*coroutine_.result, "") + ")"}) +
                    "); ";
        return text + "yc_return_room(" + joined({names_.io, names_.frame, typeAddress()}) +
               "); } return " + outcome + ";";
    }

    [[nodiscard]] std::string destroy() const {
        const Plan &plan = subject_.plan();
        const std::string note = layout_.activity.empty()
                                     ? ""
                                     : "if (" + member(layout_.state) +
                                           " != " + std::to_string(plan.doneState) + ") { " +
                                           member(layout_.activity) + " = YC_WAS_DESTROYED; } ";
        return note + (layout_.chain.empty() ? "" : "yc_unwind(" + address(layout_.chain) + "); ") +
               (plan.needsCancel
                    ? call(Symbol::Cancel, {names_.frame})
                    : member(layout_.state) + " = " + std::to_string(plan.doneState) + ";");
    }

    [[nodiscard]] std::string runToEnd(const std::string &frame, const std::string &release) const {
        return subject_.plan().calledByPointer
                   ? plainRunOf(subject_, frame, release)
                   : "yc_stackful_await(" + joined({typeAddress(), frame, release}) + ");";
    }

    [[nodiscard]] std::string awaitInPlace() const {
        const bool isPlain = subject_.plan().calledByPointer;
        return subject_.frameType() + " " + names_.frame + "; " +
               (isPlain ? "yc_forget(" + names_.frame + "); " : "") +
               passArguments("&" + names_.frame) + " " + runToEnd("&" + names_.frame, "NULL") +
               (coroutine_.result ? " return " + names_.frame + "." + subject_.resultPath() + ";"
                                  : "");
    }

    [[nodiscard]] std::string awaitAllocated() const {
        const std::string fail =
            subject_.plan().calledByPointer
                ? "yc_plain_suspend(YC_NO_MEMORY, " + stringLiteral(coroutine_.where) + ");"
                : "yc_stackful_fail(YC_NO_MEMORY);";
        const std::string run = takeFrame("yc_allocate(") + " if (!" + names_.frame + ") { " +
                                fail + " } " + passArguments(names_.frame) + " " +
                                runToEnd(names_.frame, "yc_release");
        const std::string release = " yc_release(" + names_.frame + ");";
        if (!coroutine_.result)
            return run + release;
        return run + " " + declare(*coroutine_.result, names_.value) + "; yc_forget(" +
               names_.value + "); yc_handle_result(" + handle("NULL") + ", &" + names_.value +
               ");" + release + " return " + names_.value + ";";
    }

    const Subject &subject_;
    const Coroutine &coroutine_;
    const Layout &layout_;
    ParameterNames names_;
};

} // namespace

std::string definitionOf(const Subject &subject, Symbol symbol, FrameType frameType) {
    const FormWriter writer(subject);
    const std::string linkage = linkageOf(subject, symbol);
    if (symbol == Symbol::Type)
        return linkage + "const yc_type " + subject.name(symbol) + " = " +
               writer.typeDescription() + ";";
    return targetOf(subject, symbol) + linkage +
           signatureOf(subject, symbol).declaring(subject.name(symbol)) + " { " +
           checkIn(subject, symbol) + writer.statements(symbol, frameType) + " }";
}

std::string sharedDefinitionOf(const Subject &subject, Symbol symbol) {
    const FormWriter writer(subject);
    return "YC_STATIC " + signatureOf(subject, symbol).declaring(subject.name(symbol)) + " { " +
           writer.sharedStatements(symbol) + " }";
}

std::string outcomeDefinition(const Subject &subject) {
    return subject.outcomeType() + " { " + declare(*subject.coroutine().result, "yc_value") +
           "; yc_wide_status yc_stop; };";
}

std::string declareOutcome(const Subject &subject, const std::string &name) {
    return subject.outcomeType() + " " + name +
           (subject.hasOutcome() ? " = {.yc_stop = YC_DONE};" : ";");
}

std::string stopping(const Subject &subject, const std::string &outcome,
                     const std::string &status) {
    return "return " +
           (subject.hasOutcome() ? "yc_stopping(" + outcome + ", " + status + ")" : status) + ";";
}

std::string describeValues(const std::optional<Type> &type) {
    if (!type)
        return "NULL, 0, 0";
    const std::string name = declare(*type, "");
    return stringLiteral(type->canonicalName) + ", sizeof(" + name + "), YC_ALIGNOF(" + name + ")";
}

std::string resultExtent(const Subject &subject) {
    return extentOf(subject, subject.coroutine().result ? subject.resultPath() : "");
}

} // namespace yieldc
