#include "cxx/trial_audit.h"

#include "cxx/ast/syntax.h"
#include "cxx/audit/audit.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

audit::Form::Kind kindOfForm(Marker marker) {
    using Kind = audit::Form::Kind;
    switch (marker) {
    case Marker::None:
        return Kind::Call;
    case Marker::Yield:
    case Marker::Receive:
        return Kind::Value;
    case Marker::YieldFrom:
        return Kind::Delegation;
    case Marker::WaitUntil:
        return Kind::Test;
    case Marker::Await:
        return Kind::Await;
    case Marker::Race:
    case Marker::All:
        return Kind::Race;
    case Marker::Defer:
        return Kind::Deferral;
    }
    llvm_unreachable("unknown marker");
}

} // namespace

std::optional<Obstacle> auditTrial(File &file, const Routine &routine, const Trial &trial) {
    if (!trial.body)
        return std::nullopt;
    audit::Subject subject{.text = file.text,
                           .source = file.program.source,
                           .function = routine.function,
                           .bodies = {routine.function},
                           .forms = {},
                           .resumed = trial.resumed,
                           .code = *trial.body};
    // A header's instantiations are out of sight, and its claims stand for them.
    if (routine.function->isTemplated() && !file.isHeader)
        subject.bodies = file.catalog.instances().of(routine.function).vec();
    forEachEvaluated(routine.function->getBody(), [&](const Stmt *part) {
        const auto *call = dyn_cast<CallExpr>(part);
        if (call != nullptr && (file.catalog.isSuspension(call) || markerOf(call) == Marker::Defer))
            subject.forms.push_back({call, kindOfForm(markerOf(call))});
    });
    return audit::check(subject, file.faults);
}

} // namespace yieldc::cxx
