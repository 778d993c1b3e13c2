// What a run tells about each coroutine, for --explain, --report and --graph.
#pragma once

#include "model/decisions.h"

namespace yieldc {

struct Extent {
    std::uint64_t offset = 0;
    std::uint64_t bytes = 0;
};

struct FieldReport {
    std::string path; // as written after `frame->`
    std::uint64_t offset = 0;
    std::uint64_t bytes = 0;
    std::string purpose; // such as "local 'buf', kept by the suspension on line 12"
};

struct StateReport {
    unsigned number = 0;
    unsigned line = 0;
    std::string action;         // such as "yield", "receive" or "call bits"
    std::vector<unsigned> next; // the states that can follow; a call counts even if it ends at once
    bool hasMoreNext = false;   // than the search had time for
};

// The part that only the language knows.
struct FrameReport {
    std::string file; // empty for the input itself
    unsigned line = 0;
    std::uint64_t bytes = 0;
    std::vector<FieldReport> fields;
    // "start" first and "done" last. Empty on the stackful engine, which has no state machine.
    std::vector<StateReport> states;
};

struct FunctionReport {
    std::string name;
    Engine engine = Engine::Stackless;
    std::string reason;
    bool allocates = false;
    FrameReport frame;
    bool sizesKnown = true; // otherwise every size and offset is 0
    bool isInferred = false;
    std::string path{}; // of the calls that made it so
};

} // namespace yieldc
