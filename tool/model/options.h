// What the user asks of one run, apart from where its results go.
#pragma once

#include "model/compiler_facts.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace yieldc {

class Diagnostics;
struct FileAnswers;
struct FileFacts;

enum class EnginePolicy : std::uint8_t { Auto, Stackless, Stackful };
enum class StateNumbers : std::uint8_t { Line, Dense };
enum class Goal : std::uint8_t { Speed, Size };

enum class HeaderPolicy : std::uint8_t {
    None,
    Complete, // a frame that the header can't reproduce is an error
    Partial,  // such a frame is left out, so that only using it is an error
};

// The stages whose results --dump can print.
enum class Stage : std::uint8_t { Command, Tokens, Summaries, Plan, Bodies, Output };

struct Options {
    EnginePolicy engine = EnginePolicy::Auto;
    StateNumbers states = StateNumbers::Line;
    std::optional<Goal> goal; // or else the compiler flags decide
    bool infer = false;
    // For --program: what the whole program says about the file, or null after an error. The
    // answers must outlive the run. If this is empty, the file is searched alone.
    std::function<const FileAnswers *(const FileFacts &, Diagnostics &)> askProgram;
    HeaderPolicy header = HeaderPolicy::None;
    std::string headerPath; // which the input itself may include
    bool lineDirectives = true;
    bool markCopy = false; // a file with nothing to lower gets the banner and a #line
    // Reports need the target's frame sizes, which cost a second parse.
    bool report = false;
    bool transitions = false; // between states
    std::optional<std::uint64_t> maxFrameBytes;
    bool describesSaves = false;
    std::optional<std::string> oldSaves; // an earlier such description, which must still load
    CompilerFacts compiler;              // which follow from --compiler, -p and the compiler flags
    std::set<Stage> dumps;
    std::vector<std::string> faults; // that tests of the C++ audit put into trial rewrites
};

} // namespace yieldc
