#include "c/emit/cleanups.h"

#include "c/emit/races.h"

namespace yieldc {
namespace {

// Longer runs go through one function, or the output would grow with exits times cleanups.
constexpr unsigned mostDirectCalls = 3;

void writeUnwind(Writer &out, const Subject &subject) {
    const Plan &plan = subject.plan();
    const std::string pending = subject.symbols.local("pending");
    const std::string remaining = subject.symbols.local("remaining");
    std::string text = subject.body().attributes + "YC_STATIC void " +
                       subject.name(Symbol::Unwind) + "(" + subject.homeType() + " *" +
                       plan.names.frame + ", yc_wide_state " + pending + ", yc_wide_state " +
                       remaining + ") { while (" + pending + " != " + remaining + ") { switch (" +
                       pending + ") {";
    for (Index id = 0; id < plan.outerCleanup.size(); ++id)
        text += " case " + cleanupNumber(id) + ": " +
                runCleanups(subject, id, plan.outerCleanup[id]) + " " + pending + " = " +
                cleanupNumber(plan.outerCleanup[id]) + "; break;";
    out.lineAt(subject.body().definition.begin, text + " } } }");
}

} // namespace

void writeCleanupFunctions(Writer &out, const Subject &subject) {
    const std::string &frame = subject.plan().names.frame;
    const std::vector<Cleanup> &cleanups = subject.body().cleanups;
    for (Index id = 0; id < cleanups.size(); ++id) {
        const Cleanup &cleanup = cleanups[id];
        out.startLineAt(cleanup.token);
        out.text(subject.body().attributes + "YC_STATIC void " +
                 subject.symbols.cleanupName(subject.index, id) + "(" + subject.homeType() + " *" +
                 frame + ") { ");
        const bool hidesDriver = subject.program.mayAskForDriver && cleanup.race == none &&
                                 (cleanup.variable != none || subject.body().callsOrdinaryCode);
        const std::string hidden = hidesDriver ? subject.symbols.local("yc_hidden") : "";
        if (hidesDriver)
            out.text("const yc_bool " + hidden + " = yc_hide_driver(); ");
        if (cleanup.race != none) {
            out.text(cancellingArms(subject, subject.plan().races[cleanup.race]));
        } else if (cleanup.variable != none) {
            out.text(cleanup.function + "(&" + subject.fieldOf(cleanup.variable) + ");");
        } else {
            out.text("(void)" + frame + "; ");
            out.hoist(cleanup.statements);
            out.text(subject.program.source.tokens[cleanup.statements.end - 1].text == ";" ? ""
                                                                                           : ";");
        }
        out.text(hidesDriver ? " yc_show_driver(" + hidden + "); }\n" : " }\n");
    }
    if (cleanups.size() > (subject.plan().stackless() ? mostDirectCalls : 0))
        writeUnwind(out, subject);
}

std::string runCleanups(const Subject &subject, Index first, Index remaining) {
    const std::string &frame = subject.plan().names.frame;
    std::string calls;
    unsigned count = 0;
    for (Index cleanup = first; cleanup != remaining;
         cleanup = subject.plan().outerCleanup[cleanup]) {
        if (++count > mostDirectCalls)
            return subject.name(Symbol::Unwind) + "(" + frame + ", " + cleanupNumber(first) + ", " +
                   cleanupNumber(remaining) + ");";
        calls += (calls.empty() ? "" : " ") + subject.symbols.cleanupName(subject.index, cleanup) +
                 "(" + frame + ");";
    }
    return calls;
}

} // namespace yieldc
