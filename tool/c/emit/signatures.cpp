#include "c/emit/signatures.h"

#include "c/emit/types.h"

namespace yieldc {
namespace {

Type named(const std::string &name) {
    Type type;
    type.before = {name + " "};
    return type;
}

std::optional<Type> resultOf(const Subject &subject, Symbol symbol) {
    switch (symbol) {
    case Symbol::Start:
    case Symbol::Enter:
        return named(subject.outcomeType());
    case Symbol::Get:
    case Symbol::Send:
    case Symbol::Clone:
        return named("yc_bool");
    case Symbol::Step:
    case Symbol::Run:
    case Symbol::Next:
    case Symbol::StepAny:
    case Symbol::NextAny:
    case Symbol::Call:
        return named("yc_status");
    case Symbol::HandleOf:
    case Symbol::New:
        return named("yc_handle");
    case Symbol::Await:
        return subject.coroutine().result;
    default:
        return std::nullopt;
    }
}

struct Declared {
    Type type;
    std::string name;
    bool isPointer = false; // to that type
};

Declared pointer(Type type, std::string name) {
    return {.type = std::move(type), .name = std::move(name), .isPointer = true};
}

std::vector<Declared> parametersOf(const Subject &subject, Symbol symbol) {
    const Coroutine &coroutine = subject.coroutine();
    const ParameterNames names(subject);
    const Declared frame = pointer(named(subject.frameType()), names.frame);
    const Declared anyFrame = pointer(named("void"), names.frame);
    const Declared io = pointer(named("yc_io"), names.io);
    const auto aroundArguments = [&](std::vector<Declared> before, std::vector<Declared> after) {
        for (std::size_t i = 0; i < names.arguments.size(); ++i)
            before.push_back({coroutine.parameters[i].type, names.arguments[i]});
        before.insert(before.end(), after.begin(), after.end());
        return before;
    };
    switch (symbol) {
    case Symbol::Put:
        return {io, {*coroutine.yielded, names.value}};
    case Symbol::Get:
        if (subject.plan().claimsInput)
            return {io,
                    {named("yc_bool"), subject.plan().names.hasInput},
                    pointer(named("volatile void"), names.out)};
        return {io, pointer(named("volatile void"), names.out)};
    case Symbol::Step:
        return {frame, io};
    case Symbol::Start:
        return aroundArguments({frame, io}, {});
    case Symbol::Enter:
        if (coroutine.result && !subject.hasOutcome())
            return aroundArguments({io, pointer(named("void"), names.out)}, {});
        return aroundArguments({io}, {});
    case Symbol::Args:
    case Symbol::Init:
        return aroundArguments({frame}, {});
    case Symbol::Run:
    case Symbol::Next:
        return {frame, pointer(coroutine.yielded.value_or(named("void")), names.out)};
    case Symbol::Send:
        return {frame, {*coroutine.received, names.value}};
    case Symbol::Result:
        return {frame, pointer(*coroutine.result, names.out)};
    case Symbol::Clone:
        return {frame, pointer(named("const " + subject.frameType()), names.from)};
    case Symbol::StepAny:
        return {anyFrame, io};
    case Symbol::NextAny:
        return {anyFrame, pointer(named("void"), names.out)};
    case Symbol::CancelAny:
    case Symbol::DestroyAny:
        return {anyFrame};
    case Symbol::New:
        return aroundArguments({}, {{named("int"), names.value}}); // see yc_new
    case Symbol::Call:
        return aroundArguments({io}, {});
    case Symbol::Await:
        return aroundArguments({}, {});
    default:
        return {frame};
    }
}

std::string linkageFor(Inlining inlining) {
    return inlining == Inlining::Never      ? "YC_OUT_OF_LINE "
           : inlining == Inlining::Unhinted ? "YC_LARGE "
                                            : "YC_STATIC ";
}

std::string annotationsOf(const Coroutine &coroutine) {
    std::string text;
    if (coroutine.yielded)
        text += "YC_GENERATOR(" + declare(*coroutine.yielded, "") + ") ";
    if (coroutine.received)
        text += "YC_RECEIVER(" + declare(*coroutine.received, "") + ") ";
    return text.empty() ? "YC_COROUTINE " : text;
}

} // namespace

ParameterNames::ParameterNames(const Subject &subject)
    : frame(subject.symbols.local("frame")), io(subject.symbols.local("io")),
      out(subject.symbols.local("out")), value(subject.symbols.local("value")),
      from(subject.symbols.local("from")) {
    Names names(subject.program.takenNames, {frame, io, out, value});
    for (const Parameter &parameter : subject.coroutine().parameters)
        arguments.push_back(
            names.fresh("the_" + (parameter.name.empty() ? "argument" : parameter.name)));
}

Signature signatureOf(const Subject &subject, Symbol symbol) {
    Signature signature{resultOf(subject, symbol), {}, {}};
    for (const Declared &parameter : parametersOf(subject, symbol)) {
        signature.parameters.push_back(parameter.isPointer
                                           ? declarePointer(parameter.type, parameter.name)
                                           : declare(parameter.type, parameter.name));
        signature.names.push_back(parameter.name);
    }
    return signature;
}

Signature declaredSignature(const Subject &subject) {
    Signature signature = signatureOf(subject, Symbol::Await);
    if (subject.coroutine().qualifiedResult)
        signature.result = subject.coroutine().qualifiedResult;
    for (std::size_t i = 0; i < signature.names.size(); ++i) {
        const Parameter &parameter = subject.coroutine().parameters[i];
        if (!parameter.asArray)
            continue;
        Type array = *parameter.asArray;
        if (parameter.bound != none)
            std::get<std::string>(array.after.front()).insert(1, signature.names[parameter.bound]);
        signature.parameters[i] = declare(array, signature.names[i]);
    }
    return signature;
}

std::string prototypeOf(const Subject &subject, Symbol symbol) {
    const std::string linkage = linkageOf(subject, symbol);
    const Reached &reached = subject.coroutine().reached;
    const std::string weak = reached.isElsewhere && !reached.byName ? "YC_WEAK " : "";
    const std::string prefix = linkage.empty() ? weak + subject.coroutine().visibility : linkage;
    if (symbol == Symbol::Type)
        return prefix + (linkage.empty() ? "extern " : "") + "const yc_type " +
               subject.name(symbol) + ";";
    return (symbol == Symbol::Start ? subject.body().attributes : targetOf(subject, symbol)) +
           prefix + signatureOf(subject, symbol).declaring(subject.name(symbol)) + ";";
}

std::string stubOf(const Subject &subject) {
    const Coroutine &coroutine = subject.coroutine();
    Signature signature = declaredSignature(subject);
    const std::string declaration = signature.declaring(coroutine.name);
    if (coroutine.exported)
        return annotationsOf(coroutine) + declaration + ";";
    signature.names.insert(signature.names.begin(), "0");
    const std::string result =
        coroutine.result ? "return *(" + declarePointer(*coroutine.result, "") + ")" : "";
    return annotationsOf(coroutine) + "YC_STATIC " + declaration + " { " + result +
           "yc_call_needs_yieldc(" + joined(signature.names) + "); }";
}

std::string linkageOf(const Subject &subject, Symbol symbol) {
    const bool isExported =
        subject.coroutine().isLinked() && (symbol == Symbol::Type || symbol == Symbol::Args);
    // GCC warns if the prototype says `inline` and the definition `noinline`.
    if (symbol == Symbol::Step && subject.coroutine().body && subject.plan().stackless() &&
        (subject.plan().inlining == Inlining::Never || subject.plan().hasLargeStep))
        return linkageFor(Inlining::Never);
    if (symbol == Symbol::StepAny)
        return stepLinkage(subject);
    if (symbol == Symbol::Start)
        return subject.plan().forcesStart ? "YC_SHORT_START " : linkageFor(subject.plan().inlining);
    if (symbol == Symbol::Next && subject.plan().stackless())
        return "YC_RESUMER ";
    if (symbol == Symbol::Get && subject.plan().goal == Goal::Size &&
        subject.coroutine().received->fitsRegister && subject.body().attributes.empty())
        return "YC_TINY ";
    // Beside a start function, a call through the chain is the rare way.
    if (symbol == Symbol::Run || (symbol == Symbol::Call && subject.plan().mayNest))
        return "YC_OUT_OF_LINE ";
    return isExported ? "" : symbol == Symbol::Type ? "static YC_UNUSED " : "YC_STATIC ";
}

std::string targetOf(const Subject &subject, Symbol symbol) {
    const bool takesValues = symbol == Symbol::Put || symbol == Symbol::Send ||
                             symbol == Symbol::Args || symbol == Symbol::Init ||
                             symbol == Symbol::Start || isDefinedWhereUsed(symbol);
    return takesValues ? subject.coroutine().target : "";
}

std::string stepLinkage(const Subject &subject) {
    const Body &body = subject.body();
    const Plan &plan = subject.plan();
    if (plan.inlining == Inlining::Never || plan.hasLargeStep)
        return linkageFor(Inlining::Never);
    return isSmallRecursion(subject.index, body, plan) ? "YC_RECURSIVE "
                                                       : linkageFor(plan.inlining);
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

} // namespace yieldc
