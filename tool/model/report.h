// What a run tells about each coroutine, for --explain, --report and --graph.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace yieldc {

enum class Engine : std::uint8_t { Stackless, SharedStack, PrivateStack };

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
    std::vector<unsigned> next; // the states that a resume can stop in
};

struct FunctionReport {
    std::string name;
    unsigned line = 0;
    Engine engine = Engine::Stackless;
    std::string reason;
    std::uint64_t frameBytes = 0;
    bool allocates = false;
    std::vector<FieldReport> fields;
    // "start" first and "done" last. Empty on the stackful engine, which has no state machine.
    std::vector<StateReport> states;
    bool sizesKnown = true; // otherwise every size and offset is 0
};

} // namespace yieldc
