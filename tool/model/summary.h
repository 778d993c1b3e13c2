// What a file tells the planner: a few facts about each coroutine, the same for C and C++.
//
//     YC_GENERATOR(int) void walk(node *tree) {      name:    "walk"
//         char *copy = strdup(tree->name);           calls:   walk
//         yc_defer(free(copy));                      cleanup: the yc_defer
//         walk(tree->left);                          callsOrdinaryCode: true
//     }
//
// A summary says only what holds of the coroutine's own body. Whatever depends on its callees or
// callers is the planner's to work out.
#pragma once

#include "model/source.h"

#include <optional>

namespace yieldc {

// A reason, with the place that a diagnostic points at.
struct Obstacle {
    Location location = 0;
    std::string what; // completes "it ...", as in "calls alloca"
};

// What the annotations ask for.
enum class EngineRequest : std::uint8_t { Any, Stackless, Stackful, SharedStack };

// A place in the file, in any unit that grows towards its end. `none` is the very end.
using Position = Index;

struct CallSummary {
    enum class Kind : std::uint8_t {
        Ordinary,
        Restart,    // a tail call of the coroutine itself, which can reuse its frame
        Delegation, // to a yc::generator, which runs as a coroutine of its own
        Arm, // of a yc_race or yc_all: stepped beside the others, even by a caller on a stack
    };

    Index callee = 0;
    Location location = 0;
    Kind kind = Kind::Ordinary;
    bool isInferred = false; // the user wrote no call of a coroutine here
};

struct Summary {
    // How much of the coroutine this file sees.
    enum class Sight : std::uint8_t {
        Body,      // it is defined here, so the planner chooses its engine
        Frame,     // a generated or lowered header gives its frame, which a caller can embed
        Prototype, // a caller has to allocate its frame
        Instance,  // one instantiation of the template `pattern`, which shares that one's engine
    };

    std::string name;
    Location location = 0;
    Sight sight = Sight::Body;
    Index pattern = none;
    Index partOf = none; // the coroutine around a lambda, whose warning may speak for both
    EngineRequest request = EngineRequest::Any;
    bool isKnownStackful = false; // of one that is defined elsewhere
    std::vector<CallSummary> calls;

    // Of a twin, the resumable copy of an ordinary function. On a stack, the original runs instead.
    bool isTwin = false;
    std::string twinPath;         // the calls that made it one, as in "top -> parse -> next"
    std::string abandonedCleanup; // a function whose cleanup attribute yc_destroy would then skip

    // For the engine.
    std::optional<Obstacle> obstacle; // why it can't be stackless
    std::optional<Location> cleanup;  // a yc_defer, which cancelling has to run
    std::optional<Location> object;   // a C++ object, which cancelling has to destroy
    bool callsOrdinaryCode = false;   // which might call a coroutine through a pointer

    // For the stack. A shared stack is copied away, so nothing outside may point into it.
    std::optional<Obstacle> escape; // an address on its stack may be used while it is suspended
    std::optional<Obstacle> loan;   // a local's address is handed to a coroutine that it calls
    bool exchangesObjects = false;  // its arguments or values are C++ objects, passed by address

    // For the frame. A caller whose own frame is needed earlier than this can't embed it.
    Position frameKnownAt = 0;
    Position stackfulFrameKnownAt = 0; // a stackful one's frame holds no locals
    bool allocates = false;            // apart from what its calls lead to

    std::optional<Obstacle> cloneObstacle; // why a copy of its frame's bytes would be wrong

    [[nodiscard]] bool hasBody() const { return sight == Sight::Body; }
};

// The wording of those facts that both languages find.
struct TakenAddress {
    std::string variable; // empty for an object without a name
    Location location = 0;
    unsigned line = 0;
};
Obstacle escapeOf(const TakenAddress &address);      // for Summary::escape
Obstacle loanOf(const TakenAddress &address);        // for Summary::loan
Obstacle selfPointerOf(const TakenAddress &address); // for Summary::cloneObstacle
Obstacle pendingCleanupAt(Location cleanup);         // likewise

// A coroutine that ordinary code may call, or an ordinary function that leads to a suspension.
struct Callback {
    Index coroutine = 0; // none for an ordinary function
    Index user = none;   // the coroutine that takes the address, if it is one
    Location location = 0;
    bool isLambda = false;
    std::string function{};      // the name of an ordinary one
    bool needsStack = true;      // under its user
    bool drawsWarning = true;    // if it has no user
    bool isBoundToAbort = false; // it will suspend, and nothing in the program has a stack
};

// A place where a coroutine's frame must be a complete type.
struct FrameNeed {
    Index coroutine = 0;
    Position position = none;
};

// A yc_clone.
struct CloneUse {
    Index coroutine = 0;
    Location location = 0;
};

struct FileSummary {
    std::vector<Summary> coroutines;
    std::vector<Index> defined; // those with a body, in the order of the file
    std::vector<Callback> callbacks;
    std::vector<FrameNeed> frameNeeds; // earliest first, and at least one for each of `defined`
    std::vector<CloneUse> clones;
};

} // namespace yieldc
