#include "emit/cleanups.h"

namespace yieldc {

void writeCleanupFunctions(Writer &out, const Subject &subject) {
    const std::string &frame = subject.plan().names.frame;
    const std::vector<Cleanup> &cleanups = subject.body().cleanups;
    for (Index id = 0; id < cleanups.size(); ++id) {
        const Cleanup &cleanup = cleanups[id];
        out.freshLine();
        out.moveTo(cleanup.token);
        out.text("YC_INLINE void " + subject.symbols.cleanupName(subject.index, id) + "(" +
                 subject.homeType() + " *" + frame + ") { ");
        if (cleanup.variable != none) {
            out.text(cleanup.function + "(&" + subject.fieldOf(cleanup.variable) + ");");
        } else {
            out.text("(void)" + frame + "; ");
            out.hoist(cleanup.statements);
            out.text(subject.program.source.tokens[cleanup.statements.end - 1].text == ";" ? "" : ";");
        }
        out.text(" }\n");
    }
}

//     switch (state) { case 12: goto cleanup_1; case 14: goto cleanup_2; default: return; }
//     cleanup_2: yc_cleanup_f_2(frame); goto cleanup_1;
//     cleanup_1: yc_cleanup_f(frame); return;
void writeCancelSwitch(Writer &out, const Subject &subject, const std::string &state,
                       const std::vector<CancelCase> &cases) {
    const Index token = subject.body().definition.begin;
    const std::vector<Index> &outer = subject.plan().outerCleanup;
    const auto label = [&](Index cleanup) {
        return subject.symbols.local("cleanup_" + std::to_string(cleanup + 1));
    };
    const auto proceed = [&](Index cleanup) {
        return cleanup == none ? "return;" : "goto " + label(cleanup) + ";";
    };
    std::set<Index, std::greater<>> reached;
    std::string dispatch = "    switch (" + state + ") {";
    for (const CancelCase &each : cases) {
        dispatch += " case " + std::to_string(each.state) + ": " + each.first + proceed(each.cleanup);
        for (Index cleanup = each.cleanup; cleanup != none && reached.insert(cleanup).second;)
            cleanup = outer[cleanup];
    }
    out.lineAt(token, dispatch + " default: return; }");
    for (const Index cleanup : reached)
        out.lineAt(token, label(cleanup) + ": " + subject.symbols.cleanupName(subject.index, cleanup) +
                              "(" + subject.plan().names.frame + "); " + proceed(outer[cleanup]));
    out.lineAt(token, "}");
}

} // namespace yieldc
