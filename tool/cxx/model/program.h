// A C++ file as cxx/rewrite has rewritten it.
//
// C++ forbids a jump past a declaration, or into a `try`. So a step reaches its resume point in
// stages: it jumps to each such stop on the way, passes through it, and dispatches again.
#pragma once

#include "cxx/model/code.h"
#include "model/report.h"

#include <map>
#include <optional>
#include <set>

namespace yieldc::cxx {

struct Stop {
    Index function = 0;
    Index outer = none; // the stop that is passed before it; none at the start of a function
    Index entry = none; // the stop whose label leads to it: itself, or a sibling
    bool isInUsersSwitch = false;
    bool isLeftByBreak = false; // which a switch around its scope would catch
};

struct ResumePoint {
    Index token = 0;
    Index stop = 0;     // the last one on the way to it
    std::string action; // such as "yield" or "call bits"
    bool isInUsersSwitch = false;
};

// A slot or a callee in a frame.
struct FramePart {
    std::string name; // empty if it takes no room
    std::string purpose;
};

// What a generated header says of a coroutine that other files can call.
struct Offer {
    std::set<Index> includes;   // of LoweredFile::includes
    std::string prototype;      // empty if one of those has it
    std::string symbol, source; // its export, and the key for that
    std::string address;        // as in "decltype(&f), &f"; empty if it is private
    std::string privateName;    // a type that only its own file declares
};

// What a debugger can show of a suspended frame.
struct FrameContents {
    struct Variable {
        Index part;
        Index firstPoint, endPoint; // of LoweredFunction::points, where it is in scope
    };

    std::vector<std::string> parameters; // up to a pack
    std::vector<Variable> variables;
    std::vector<Index> callees; // for each resume point, the part that it waits in, or none
};

// The places where a coroutine may wait next.
struct Successors {
    std::vector<Index> points; // into LoweredFunction::points, and none for the end
    bool hasMore = false;      // than the search had time for
};

struct LoweredFunction {
    std::string name;
    std::string label; // empty if debuggers can't tell its frames
    FrameContents contents;

    Location location = 0;
    Range tokens; // of the definition
    Engine engine = Engine::Stackless;
    std::optional<Offer> offer;
    std::vector<Index> points;
    std::vector<FramePart> parts;
    std::vector<std::vector<Code>> decisions; // for --dump: the lines for each split expression
    std::vector<Successors> successors;       // for the start, and then for each of `points`
};

struct LoweredFile {
    Source source;
    bool isHeader = false;
    bool isChanged = false;
    bool vouchesForTasks = false;               // it says that none was left unlowered
    bool namesTargets = false;                  // some of its functions are for other processors
    bool hasCheckedAssumptions = false;         // of the lowered headers that it includes
    Code code;                                  // the whole file
    std::map<Index, std::string> functionNames; // for __func__ in macros, by the body's brace
    std::vector<Substitution> substitutions;    // in all of it
    std::vector<std::string> includes;          // the input's own directives
    std::vector<LoweredFunction> functions;
    std::vector<Stop> stops;
    std::vector<ResumePoint> points;
};

// How a step gets from a stop to the resume points behind it.
struct Jump {
    bool isFinal = false;
    Index target = 0;             // a resume point if it is final, or else a stop
    std::vector<unsigned> states; // empty for the last jump, which takes all the others
};

struct States {
    std::vector<unsigned> numbers;        // for each resume point
    std::vector<unsigned> done, bytes;    // for each function: its last state, and the state's size
    std::vector<std::vector<Jump>> jumps; // for each stop
};

} // namespace yieldc::cxx
