#include "report/dump.h"

#include "report/explain.h"

#include <iomanip>
#include <ostream>

namespace yieldc {
namespace {

void dumpFact(std::ostream &out, const char *label, const std::optional<Obstacle> &fact) {
    if (fact)
        out << "  " << label << ": it " << fact->what << '\n';
}

void dumpFlag(std::ostream &out, const char *text, bool holds) {
    if (holds)
        out << "  " << text << '\n';
}

} // namespace

void dumpCommand(std::ostream &out, const std::vector<std::string> &commandLine) {
    for (const std::string &word : commandLine)
        out << std::quoted(word) << (&word == &commandLine.back() ? '\n' : ' ');
}

void dumpTokens(std::ostream &out, const Source &source) {
    for (const Unit &unit : source.units) {
        out << "line " << unit.line << ", token " << unit.tokens.begin
            << (unit.kind == Unit::Kind::Macro     ? ", macro:"
                : unit.kind == Unit::Kind::Include ? ", include:"
                                                   : ":");
        for (Index token = unit.tokens.begin; token < unit.tokens.end; ++token)
            out << ' ' << source.tokens[token].text;
        out << '\n';
    }
}

void dumpSummaries(std::ostream &out, const FileSummary &file) {
    for (const Summary &coroutine : file.coroutines) {
        out << coroutine.name << '\n';
        dumpFlag(out, "known by its frame", coroutine.sight == Summary::Sight::Frame);
        dumpFlag(out, "known by its prototype", coroutine.sight == Summary::Sight::Prototype);
        dumpFlag(out, "a twin", coroutine.isTwin);
        dumpFlag(out, "an instantiation", coroutine.sight == Summary::Sight::Instance);
        for (const CallSummary &call : coroutine.calls)
            out << (call.kind == CallSummary::Kind::Restart      ? "  restarts "
                    : call.kind == CallSummary::Kind::Delegation ? "  delegates to "
                    : call.kind == CallSummary::Kind::Arm        ? "  has the arm "
                                                                 : "  calls ")
                << file.coroutines[call.callee].name << '\n';
        dumpFlag(out, "calls ordinary code", coroutine.callsOrdinaryCode);
        dumpFlag(out, "has a cleanup", coroutine.cleanup.has_value());
        dumpFlag(out, "has an object with a destructor", coroutine.object.has_value());
        dumpFlag(out, "exchanges objects", coroutine.exchangesObjects);
        dumpFlag(out, "allocates", coroutine.allocates);
        dumpFact(out, "obstacle", coroutine.obstacle);
        dumpFact(out, "escape", coroutine.escape);
        dumpFact(out, "loan", coroutine.loan);
        dumpFact(out, "clone obstacle", coroutine.cloneObstacle);
    }
    for (const Callback &callback : file.callbacks)
        out << "callback "
            << (callback.coroutine == none ? callback.function
                                           : file.coroutines[callback.coroutine].name)
            << ", from "
            << (callback.user == none ? "ordinary code" : file.coroutines[callback.user].name)
            << '\n';
}

void dumpPlan(std::ostream &out, const FileSummary &file, const FilePlan &plan) {
    for (const Index index : plan.frameOrder) {
        const Decision &decision = plan.decisions[index];
        out << file.coroutines[index].name << ": " << engineName(decision.engine) << "\n  "
            << decision.reason << '\n';
        dumpFlag(out, "a callback may interrupt it", decision.mayBeInterrupted);
        dumpFlag(out, "allocates", decision.allocates);
        for (const Index callee : decision.allocatedCallees)
            out << "  allocates the frame of " << file.coroutines[callee].name << '\n';
        dumpFact(out, "clone obstacle", decision.cloneObstacle);
    }
}

} // namespace yieldc
