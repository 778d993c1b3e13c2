#include "c/emit/checks.h"

#include "c/emit/signatures.h"
#include "text/literal.h"

namespace yieldc {
namespace {

const std::map<Symbol, std::string> &macrosOfForms() {
    static const std::map<Symbol, std::string> macros{{Symbol::Init, "YC_CHECK_INIT"},
                                                      {Symbol::Next, "YC_CHECK_RESUME"},
                                                      {Symbol::Destroy, "YC_CHECK_DESTROY"},
                                                      {Symbol::Clone, "YC_CHECK_CLONE"}};
    return macros;
}

// Whether a driven frame can get its arguments only from this file's yc_init.
bool startsOnlyByInit(const Subject &subject) {
    const Coroutine &coroutine = subject.coroutine();
    return !coroutine.parameters.empty() && !coroutine.exported && !subject.program.isHeader &&
           !subject.symbols.isWanted(subject.index, Symbol::New);
}

} // namespace

bool hasChecks(const Subject &subject) {
    return subject.plan().stackless() &&
           std::ranges::any_of(macrosOfForms(), [&](const auto &form) {
               return subject.symbols.isWanted(subject.index, form.first);
           });
}

std::string checksOf(const Subject &subject) {
    const Plan &plan = subject.plan();
    std::string options =
        plan.needsCancel || plan.hasChain ? "YC_NEEDS_DESTROY" : "YC_NOTHING_TO_UNDO";
    options += subject.program.isHeader ? " | YC_IN_HEADER" : "";
    options += startsOnlyByInit(subject) ? " | YC_NEEDS_INIT" : "";
    std::vector<std::string> arguments{subject.name(Symbol::Checks),
                                       stringLiteral(subject.coroutine().name), options,
                                       std::to_string(plan.doneState)};
    for (const Suspension &suspension : plan.suspensions)
        if (suspension.reachable && suspension.kind != Suspension::Kind::Restart)
            arguments.push_back(std::to_string(suspension.state));
    return "YC_FRAME_CHECKS(" + joined(arguments) + ")";
}

std::string checkIn(const Subject &subject, Symbol form) {
    const auto macro = macrosOfForms().find(form);
    if (macro == macrosOfForms().end() || !subject.plan().stackless())
        return "";
    const ParameterNames names(subject);
    std::vector<std::string> arguments{subject.name(Symbol::Checks), names.frame};
    if (form == Symbol::Clone)
        arguments.push_back(names.from);
    arguments.push_back(arguments.back() + "->" + subject.plan().frame.state);
    return macro->second + "(" + joined(arguments) + ") ";
}

} // namespace yieldc
