#include "c/emit/forms.h"

#include "c/emit/types.h"
#include "text/literal.h"

namespace yieldc {
namespace {

// Up to this size, clearing a frame costs less than hiding its unset bytes from the optimiser.
constexpr std::uint64_t smallFrameBytes = 64;

Type named(const std::string &name) {
    Type type;
    type.before = {name + " "};
    return type;
}

std::string extentOf(const Subject &subject, const std::string &path) {
    const std::string type = subject.frameType();
    return path.empty()
               ? "0, 0"
               : "offsetof(" + type + ", " + path + "), sizeof(((" + type + " *)0)->" + path + ")";
}

std::string offsetOf(const Subject &subject, const std::string &path) {
    return path.empty() ? "0" : "offsetof(" + subject.frameType() + ", " + path + ")";
}

std::string linkageOf(const Subject &subject, Symbol symbol) {
    const bool isExported =
        subject.coroutine().exported && (symbol == Symbol::Type || symbol == Symbol::Args);
    if (symbol == Symbol::StepAny)
        return stepLinkage(subject);
    if (symbol == Symbol::Run)
        return "YC_OUT_OF_LINE ";
    return isExported ? "" : symbol == Symbol::Type ? "static YC_UNUSED " : "YC_INLINE ";
}

class FormWriter {
public:
    explicit FormWriter(const Subject &subject)
        : subject_(subject), coroutine_(subject.coroutine()), layout_(subject.plan().frame),
          frame_(local("frame")), io_(local("io")), out_(local("out")), value_(local("value")),
          from_(local("from")) {
        Names names(subject.program.takenNames, {frame_, io_, value_});
        for (const Parameter &parameter : coroutine_.parameters)
            arguments_.push_back(
                names.fresh("the_" + (parameter.name.empty() ? "argument" : parameter.name)));
    }

    [[nodiscard]] Signature own() const {
        Signature signature{coroutine_.result, {}, {}};
        addArguments(signature);
        return signature;
    }

    [[nodiscard]] Signature asDeclared() const {
        Signature signature = own();
        for (std::size_t i = 0; i < arguments_.size(); ++i) {
            const Parameter &parameter = coroutine_.parameters[i];
            if (!parameter.asArray)
                continue;
            Type array = *parameter.asArray;
            if (parameter.bound != none)
                std::get<std::string>(array.after.front()).insert(1, arguments_[parameter.bound]);
            signature.parameters[i] = declare(array, arguments_[i]);
        }
        return signature;
    }

    [[nodiscard]] Signature signature(Symbol symbol) const {
        if (symbol == Symbol::Run)
            symbol = Symbol::Next;
        Signature result{resultOf(symbol), {}, {}};
        const auto add = [&result](const std::string &type, const std::string &name) {
            result.parameters.push_back(type + name);
            result.names.push_back(name);
        };
        const auto addTyped = [&result](const Type &type, const std::string &name, bool isPointer) {
            result.parameters.push_back(isPointer ? declarePointer(type, name)
                                                  : declare(type, name));
            result.names.push_back(name);
        };
        if (symbol == Symbol::Put || symbol == Symbol::Get || symbol == Symbol::Call)
            add("yc_io *", io_);
        else if (symbol >= Symbol::StepAny && symbol <= Symbol::DestroyAny)
            add("void *", frame_);
        else if (symbol != Symbol::New && symbol != Symbol::Await)
            add(subject_.frameType() + " *", frame_);

        if (symbol == Symbol::Step || symbol == Symbol::StepAny)
            add("yc_io *", io_);
        else if (symbol == Symbol::Put || symbol == Symbol::Send)
            addTyped(symbol == Symbol::Put ? *coroutine_.yielded : *coroutine_.received, value_,
                     false);
        else if (symbol == Symbol::Result)
            addTyped(*coroutine_.result, out_, true);
        else if (symbol == Symbol::Next && coroutine_.yielded)
            addTyped(*coroutine_.yielded, out_, true);
        else if (symbol == Symbol::Next || symbol == Symbol::NextAny || symbol == Symbol::Get)
            add(symbol == Symbol::Get ? "volatile void *" : "void *", out_);
        else if (symbol == Symbol::Clone)
            add("const " + subject_.frameType() + " *", from_);
        else if (symbol == Symbol::Args || symbol == Symbol::Init || symbol >= Symbol::New)
            addArguments(result);
        if (symbol == Symbol::New)
            add("int ", value_); // see yc_new
        return result;
    }

    [[nodiscard]] std::string statements(Symbol symbol, bool frameIsComplete) const {
        switch (symbol) {
        case Symbol::Put:
            return declarePointer(*coroutine_.yielded, out_) + " = yc_output(" + io_ +
                   "); if (YC_EXPECT(" + out_ + " != NULL, 1)) { " +
                   copying("*" + out_, *coroutine_.yielded, value_) + " }";
        case Symbol::Get:
            return "if (!yc_has_input(" + io_ + ")) { return 0; } yc_copy(" + out_ +
                   ", yc_take_input(" + io_ + "), sizeof(" + declare(*coroutine_.received, "") +
                   ")); return 1;";
        case Symbol::Args:
            return storeArguments();
        case Symbol::Init:
            return clear() + " " + passArguments(frame_);
        case Symbol::Run:
            return run();
        case Symbol::Next:
            return subject_.plan().streaming.empty() ? run() : shortcut();
        case Symbol::Send:
            return "if (!yc_fill_inbox(" + address(layout_.inbox) + ")) { return 0; } " +
                   copying(member(layout_.input), *coroutine_.received, value_) + " return 1;";
        case Symbol::Close:
            return "yc_end_inbox(" + address(layout_.inbox) + ");";
        case Symbol::Result:
            return copying("*" + out_, *coroutine_.result, member(subject_.resultPath()));
        case Symbol::Destroy:
            return destroy();
        case Symbol::Clone:
            return "yc_copy(" + frame_ + ", " + from_ + ", sizeof *" + frame_ + "); return " +
                   (layout_.chain.empty() ? "1"
                                          : "yc_duplicate_chain(" + address(layout_.chain) + ")") +
                   ";";
        case Symbol::StepAny:
            return "return " + call(Symbol::Step, {frame_, io_});
        case Symbol::CancelAny:
            return call(Symbol::Cancel, {frame_});
        case Symbol::NextAny:
            return "return " + call(Symbol::Next, {frame_, out_});
        case Symbol::DestroyAny:
            return call(Symbol::Destroy, {frame_});
        case Symbol::HandleOf:
            return "return " + handle("NULL") + ";";
        case Symbol::New:
            return takeFrame("yc_allocate_driven(") + " (void)" + value_ + "; if (" + frame_ +
                   ") { " + passArguments(frame_) + " } return " + handle("yc_release") + ";";
        case Symbol::Call:
            return takeFrame("yc_push(" + io_ + ", ") + " if (!" + frame_ +
                   ") { return YC_NO_MEMORY; } " + passArguments(frame_) + " return YC_CALLING;";
        default:
            return (subject_.plan().calledByPointer ? requireFiber(coroutine_) + " " : "") +
                   (frameIsComplete ? awaitInPlace() : awaitAllocated());
        }
    }

    [[nodiscard]] std::string sharedStatements(Symbol symbol) const {
        return "yc_link_with(" + subject_.symbols.sharedName(subject_.index, symbol) + "); " +
               (symbol == Symbol::Init ? clear() + " " + storeArguments()
                                       : statements(symbol, true));
    }

    [[nodiscard]] std::string typeDescription() const {
        std::vector<std::string> parts{stringLiteral(coroutine_.name)};
        for (const Symbol symbol :
             {Symbol::StepAny, Symbol::CancelAny, Symbol::NextAny, Symbol::DestroyAny})
            parts.push_back(
                subject_.symbols.isWanted(subject_.index, symbol) ? subject_.name(symbol) : "NULL");
        const std::string type = subject_.frameType();
        parts.insert(parts.end(),
                     {"sizeof(" + type + ")", "YC_ALIGNOF(" + type + ")",
                      "sizeof(((" + type + " *)0)->" + layout_.state + ")", resultExtent(subject_),
                      offsetOf(subject_, layout_.inbox), extentOf(subject_, layout_.input),
                      offsetOf(subject_, layout_.chain), "NULL", "NULL", "NULL"});
        return "{" + joined(parts) + "}";
    }

private:
    [[nodiscard]] std::string local(const std::string &wish) const {
        return subject_.symbols.local(wish);
    }
    [[nodiscard]] std::string member(const std::string &path) const { return frame_ + "->" + path; }
    [[nodiscard]] std::string address(const std::string &path) const {
        return path.empty() ? "NULL" : "&" + member(path);
    }
    [[nodiscard]] std::string typeAddress() const { return "&" + subject_.name(Symbol::Type); }
    [[nodiscard]] std::string call(Symbol symbol, const std::vector<std::string> &arguments) const {
        return subject_.name(symbol) + "(" + joined(arguments) + ");";
    }
    [[nodiscard]] std::string handle(const std::string &release) const {
        return "yc_make_handle(" + frame_ + ", " + typeAddress() + ", " + release + ")";
    }
    // The cast is for C++, which sees yc_new in the generated header.
    [[nodiscard]] std::string takeFrame(const std::string &allocation) const {
        const std::string pointer = subject_.frameType() + " *";
        return pointer + frame_ + " = (" + pointer + ")" + allocation + typeAddress() + ");";
    }

    [[nodiscard]] std::optional<Type> resultOf(Symbol symbol) const {
        switch (symbol) {
        case Symbol::Get:
        case Symbol::Send:
        case Symbol::Clone:
            return named("yc_bool");
        case Symbol::Step:
        case Symbol::Next:
        case Symbol::StepAny:
        case Symbol::NextAny:
        case Symbol::Call:
            return named("yc_status");
        case Symbol::HandleOf:
        case Symbol::New:
            return named("yc_handle");
        default:
            return symbol == Symbol::Await ? coroutine_.result : std::nullopt;
        }
    }

    void addArguments(Signature &signature) const {
        for (std::size_t i = 0; i < arguments_.size(); ++i) {
            signature.parameters.push_back(declare(coroutine_.parameters[i].type, arguments_[i]));
            signature.names.push_back(arguments_[i]);
        }
    }

    [[nodiscard]] std::string passArguments(const std::string &frame) const {
        std::vector<std::string> all{frame};
        all.insert(all.end(), arguments_.begin(), arguments_.end());
        return call(Symbol::Args, all);
    }

    [[nodiscard]] std::string storeArguments() const {
        const Plan &plan = subject_.plan();
        std::vector<std::string> stores;
        for (const std::string &argument : arguments_)
            stores.push_back(" (void)" + argument + ";");
        for (const Field &field : layout_.fields)
            if (field.kind == Field::Kind::Variable && field.id < arguments_.size() &&
                (!plan.stackless() || plan.storage[field.id].passedIn))
                stores[field.id] =
                    " " + copying(member(field.path),
                                  plan.stackless() ? subject_.typeOf(field.id)
                                                   : coroutine_.parameters[field.id].type,
                                  arguments_[field.id]);
        std::string text = member(layout_.state) + " = 0;";
        if (!layout_.fiber.empty())
            text += " " + member(layout_.fiber) + " = NULL;";
        for (const std::string &store : stores)
            text += store;
        return text;
    }

    // GCC can't tell that a field is read only in the states that set it, and would warn.
    [[nodiscard]] std::string clear() const {
        if (layout_.root.bytes <= smallFrameBytes)
            return "yc_zero(" + frame_ + ", sizeof *" + frame_ + ");";
        std::string text = "yc_forget(*" + frame_ + ");";
        for (const std::string &part : {layout_.inbox, layout_.chain})
            if (!part.empty())
                text += " yc_zero(" + address(part) + ", sizeof " + member(part) + ");";
        return text;
    }

    [[nodiscard]] std::string declareIo() const {
        return "yc_io " + io_ + "; yc_set_io(" +
               joined({"&" + io_, out_, address(layout_.input), address(layout_.inbox),
                       address(layout_.chain)}) +
               ");";
    }

    [[nodiscard]] std::string run() const {
        const std::string io = declareIo() + " return ";
        if (layout_.chain.empty())
            return io + call(Symbol::Step, {frame_, "&" + io_});
        return io + "yc_run(" + joined({subject_.name(Symbol::StepAny), frame_, "&" + io_}) + ");";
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
               call(Symbol::Step, {innermost, "&" + io_}) + " if (yc_ends_resume(" +
               joined({chain, status}) + ")) { return " + status + "; } } return " +
               call(Symbol::Run, {frame_, out_});
    }

    [[nodiscard]] std::string destroy() const {
        const Plan &plan = subject_.plan();
        return (layout_.chain.empty() ? "" : "yc_unwind(" + address(layout_.chain) + "); ") +
               (plan.needsCancel
                    ? call(Symbol::Cancel, {frame_})
                    : member(layout_.state) + " = " + std::to_string(plan.doneState) + ";");
    }

    [[nodiscard]] std::string awaitInPlace() const {
        return subject_.frameType() + " " + frame_ + "; " + passArguments("&" + frame_) +
               " yc_stackful_await(" + typeAddress() + ", &" + frame_ + ", NULL);" +
               (coroutine_.result ? " return " + frame_ + "." + subject_.resultPath() + ";" : "");
    }

    [[nodiscard]] std::string awaitAllocated() const {
        const std::string run = takeFrame("yc_allocate(") + " if (!" + frame_ +
                                ") { yc_stackful_fail(YC_NO_MEMORY); } " + passArguments(frame_) +
                                " yc_stackful_await(" + typeAddress() + ", " + frame_ +
                                ", yc_release);";
        const std::string release = " yc_release(" + frame_ + ");";
        if (!coroutine_.result)
            return run + release;
        return run + " " + declare(*coroutine_.result, value_) + "; yc_forget(" + value_ +
               "); yc_handle_result(" + handle("NULL") + ", &" + value_ + ");" + release +
               " return " + value_ + ";";
    }

    const Subject &subject_;
    const Coroutine &coroutine_;
    const Layout &layout_;
    std::string frame_, io_, out_, value_, from_;
    std::vector<std::string> arguments_;
};

} // namespace

std::string targetOf(const Subject &subject, Symbol symbol) {
    const bool takesValues = symbol == Symbol::Put || symbol == Symbol::Send ||
                             symbol == Symbol::Args || symbol == Symbol::Init ||
                             symbol >= Symbol::New;
    return takesValues ? subject.coroutine().target : "";
}

std::string stepLinkage(const Subject &subject) {
    const Body &body = subject.body();
    if (body.hasSection) // inlined, it would run in its caller's
        return "__attribute__((noinline)) static YC_UNUSED ";
    return isSmallRecursion(subject.index, body, subject.plan()) ? "YC_RECURSIVE " : "YC_INLINE ";
}

std::string joined(const std::vector<std::string> &parts) {
    std::string text;
    for (const std::string &part : parts)
        text += (&part == parts.data() ? "" : ", ") + part;
    return text;
}

std::string Signature::declaring(const std::string &name) const {
    const std::string function =
        name + "(" + (parameters.empty() ? "void" : joined(parameters)) + ")";
    return result ? declare(*result, function) : "void " + function;
}

Signature signatureOf(const Subject &subject, Symbol symbol) {
    return FormWriter(subject).signature(symbol);
}

Signature ownSignature(const Subject &subject) {
    return FormWriter(subject).own();
}

std::string annotationsOf(const Coroutine &coroutine) {
    std::string text;
    if (coroutine.yielded)
        text += "YC_GENERATOR(" + declare(*coroutine.yielded, "") + ") ";
    if (coroutine.received)
        text += "YC_RECEIVER(" + declare(*coroutine.received, "") + ") ";
    return text.empty() ? "YC_COROUTINE " : text;
}

std::string prototypeOf(const Subject &subject, Symbol symbol) {
    const std::string linkage = linkageOf(subject, symbol);
    const std::string prefix = linkage.empty() ? subject.coroutine().visibility : linkage;
    if (symbol == Symbol::Type)
        return prefix + (linkage.empty() ? "extern " : "") + "const yc_type " +
               subject.name(symbol) + ";";
    return targetOf(subject, symbol) + prefix +
           signatureOf(subject, symbol).declaring(subject.name(symbol)) + ";";
}

std::string definitionOf(const Subject &subject, Symbol symbol, bool frameIsComplete) {
    const FormWriter writer(subject);
    const std::string linkage = linkageOf(subject, symbol);
    if (symbol == Symbol::Type)
        return linkage + "const yc_type " + subject.name(symbol) + " = " +
               writer.typeDescription() + ";";
    return targetOf(subject, symbol) + linkage +
           writer.signature(symbol).declaring(subject.name(symbol)) + " { " +
           writer.statements(symbol, frameIsComplete) + " }";
}

std::string sharedDefinitionOf(const Subject &subject, Symbol symbol) {
    const FormWriter writer(subject);
    return "YC_INLINE " + writer.signature(symbol).declaring(subject.name(symbol)) + " { " +
           writer.sharedStatements(symbol) + " }";
}

std::string stubOf(const Subject &subject) {
    const Coroutine &coroutine = subject.coroutine();
    Signature signature = FormWriter(subject).asDeclared();
    const std::string declaration = signature.declaring(coroutine.name);
    if (coroutine.exported)
        return annotationsOf(coroutine) + declaration + ";";
    signature.names.insert(signature.names.begin(), "0");
    const std::string result =
        coroutine.result ? "return *(" + declarePointer(*coroutine.result, "") + ")" : "";
    return annotationsOf(coroutine) + "YC_INLINE " + declaration + " { " + result +
           "yc_call_needs_yieldc(" + joined(signature.names) + "); }";
}

std::string requireFiber(const Coroutine &coroutine) {
    const auto nameOf = [](const std::optional<Type> &type) {
        return type ? stringLiteral(type->canonicalName) : "NULL";
    };
    return "yc_stackful_require(" +
           joined({nameOf(coroutine.yielded), nameOf(coroutine.received),
                   stringLiteral(coroutine.where)}) +
           ");";
}

std::string resultExtent(const Subject &subject) {
    return extentOf(subject, subject.coroutine().result ? subject.resultPath() : "");
}

} // namespace yieldc
