#include "report/graph.h"

#include "report/explain.h"

#include <algorithm>
#include <sstream>

namespace yieldc {
namespace {

// Graphviz reads backslash escapes and HTML entities in a label.
std::string label(const std::string &text) {
    std::string quoted = "label=\"";
    for (const char c : text) {
        if (c == '\n')
            quoted += "\\n";
        else if (c == '&')
            quoted += "&amp;";
        else if (c == '"' || c == '\\')
            quoted += {'\\', c};
        else
            quoted += c;
    }
    return quoted + '"';
}

std::string caption(const StateReport &state) {
    std::string text = state.action + "\nline " + std::to_string(state.line);
    if (state.number != state.line)
        text += ", state " + std::to_string(state.number);
    return text;
}

bool isReached(const StateReport &target, const std::vector<StateReport> &states) {
    return std::ranges::any_of(states, [&](const StateReport &state) {
        return std::ranges::find(state.next, target.number) != state.next.end();
    });
}

// Nodes are named by numbers, so that only labels hold the user's text.
void drawStates(std::ostream &out, const std::string &prefix,
                const std::vector<StateReport> &states) {
    for (const StateReport &state : states) {
        if (&state == &states.back() && !isReached(state, states))
            continue; // it loops for ever
        out << "    " << prefix << state.number << " [";
        if (&state == &states.front())
            out << label(state.action) << ", shape=circle";
        else if (&state == &states.back())
            out << label(state.action) << ", shape=doublecircle";
        else
            out << label(caption(state));
        out << "];\n";
        for (const unsigned next : state.next)
            out << "    " << prefix << state.number << " -> " << prefix << next << ";\n";
    }
}

} // namespace

std::string graphDot(const std::vector<FunctionReport> &functions) {
    std::ostringstream out;
    out << "digraph coroutines {\n"
           "  graph [fontname=\"sans-serif\", color=gray, packmode=array_ut6];\n"
           "  node [fontname=\"sans-serif\", fontsize=11, shape=box, style=rounded];\n";
    for (std::size_t index = 0; index < functions.size(); ++index) {
        const FunctionReport &function = functions[index];
        const std::string prefix = "f" + std::to_string(index) + "_";
        out << "  subgraph cluster_" << index << " {\n    "
            << label(function.sizesKnown ? function.name + "\n" +
                                               std::to_string(function.frame.bytes) + "-byte frame"
                                         : function.name)
            << ";\n";
        if (function.frame.states.empty())
            out << "    " << prefix << " [" << label(engineName(function.engine))
                << ", style=dashed];\n";
        drawStates(out, prefix, function.frame.states);
        out << "  }\n";
    }
    out << "}\n";
    return out.str();
}

} // namespace yieldc
