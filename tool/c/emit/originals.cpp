#include "c/emit/originals.h"

#include "c/emit/forms.h"
#include "text/literal.h"

namespace yieldc {
namespace {

std::string valueTypesOf(const Coroutine &coroutine) {
    const auto nameOf = [](const std::optional<Type> &type) {
        return type ? stringLiteral(type->canonicalName) : "NULL";
    };
    return nameOf(coroutine.yielded) + ", " + nameOf(coroutine.received);
}

std::string callOfAwait(const Subject &subject, const std::vector<std::string> &arguments) {
    return (subject.coroutine().result ? "return " : "") + subject.name(Symbol::Await) + "(" +
           joined(arguments) + ");";
}

} // namespace

void writeOriginal(Writer &out, const Subject &twin) {
    const Body &body = twin.body();
    const Source &source = twin.program.source;
    const std::set<std::string> macros = macrosChangedIn(source, body, body.root.range);
    out.freshLine();
    if (!body.isStandIn)
        out.beginCopies(body.definition, macros);
    out.moveTo(body.definition.begin);
    // It may be that only its twin is called. These two have to come first.
    const std::string &first = source.tokens[body.definition.begin].text;
    if (twin.coroutine().isStatic && first != "[" && first != "__extension__")
        out.text("YC_UNUSED ");
    out.copyOriginal(body.definition);
    out.freshLine();
    if (body.isStandIn)
        return;
    out.repeat(body.root.range, macros);
    out.endCopies();
    out.line("YC_BEGIN_TWIN");
}

std::string plainFunctionOf(const Subject &subject) {
    const Coroutine &coroutine = subject.coroutine();
    const Signature signature = declaredSignature(subject);
    const std::string declaration = (coroutine.exported ? coroutine.visibility : "YC_LARGE ") +
                                    coroutine.target + signature.declaring(coroutine.name);
    return (coroutine.exported ? declaration + "; " : "") + declaration + " { " +
           callOfAwait(subject, signature.names) + " }";
}

std::string addressPrototypeOf(const Subject &target) {
    const Coroutine &coroutine = target.coroutine();
    const std::string linkage = coroutine.reached.isElsewhere
                                    ? "YC_WEAK " + coroutine.visibility + "extern"
                                : coroutine.reached.fromElsewhere ? coroutine.visibility + "extern"
                                                                  : "YC_LARGE";
    return linkage + " yc_any_function *const " + addressNameOf(coroutine) + ";";
}

std::string addressDefinitionOf(const Subject &target) {
    const Coroutine &coroutine = target.coroutine();
    return std::string(coroutine.reached.fromElsewhere ? "" : "YC_LARGE ") +
           "yc_any_function *const " + addressNameOf(coroutine) + " = (yc_any_function *)" +
           (keepsItsAddress(coroutine, target.plan()) ? coroutine.name
                                                      : target.name(Symbol::Await)) +
           ";";
}

void answerDriverQueries(Writer &out, const Subject &subject) {
    for (const DriverQuery &query : subject.body().driverQueries)
        if (query.isInCleanup || subject.plan().stackless())
            out.substitute({query.range, query.isInCleanup
                                             ? "0"
                                             : "yc_has_driver(" + subject.plan().names.io + ")"});
}

std::string plainRunOf(const Subject &subject, const std::string &frame,
                       const std::string &release) {
    const Coroutine &coroutine = subject.coroutine();
    const bool isInPlace = release == "NULL" && !subject.plan().hasChain;
    return (isInPlace ? "yc_plain_step(&" : "yc_plain_run(&") + subject.name(Symbol::Type) + ", " +
           frame + ", " + (isInPlace ? "" : release + ", ") + valueTypesOf(coroutine) + ", " +
           stringLiteral(coroutine.where) + ");";
}

std::string fiberCheckOf(const Subject &subject) {
    const Coroutine &coroutine = subject.coroutine();
    std::vector<std::string> arguments;
    for (const Parameter &parameter : coroutine.parameters)
        arguments.push_back(parameter.name);
    if (coroutine.variadic || subject.body().hasEffectsOnEntry ||
        std::ranges::count(arguments, "") > 0)
        return "yc_stackful_require(" + valueTypesOf(coroutine) + ", " +
               stringLiteral(coroutine.where) + ");";
    return "if (!yc_is_on_fiber(" + valueTypesOf(coroutine) + ")) { " +
           callOfAwait(subject, arguments) + (coroutine.result ? " }" : " return; }");
}

std::string describeDriver(const Subject &subject, const std::string &io) {
    const Coroutine &coroutine = subject.coroutine();
    if (!subject.plan().describesDriver)
        return "";
    const std::string name = subject.symbols.local("yc_own_values");
    return " { static const yc_values " + name + " = {" + describeValues(coroutine.yielded) + ", " +
           describeValues(coroutine.received) + ", 0}; yc_set_values(&" + io + ", &" + name +
           "); }";
}

} // namespace yieldc
