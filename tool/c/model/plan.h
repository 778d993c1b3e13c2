// Every decision about a coroutine, made before any of its text is written.
#pragma once

#include "c/model/flow.h"
#include "c/model/program.h"
#include "c/model/race.h"
#include "model/decisions.h"
#include "model/options.h"

namespace yieldc {

struct Suspension {
    // A Restart stands for a tail call of the coroutine itself, and never waits. Nor does a Jump,
    // which stands for a setjmp.
    enum class Kind : std::uint8_t { Yield, Value, Wait, Input, Call, Race, Jump, Restart };

    Kind kind = Kind::Yield;
    Index token = 0;
    Index callee = none;
    Index resultVariable = none;
    Index pointer = none; // the variable that holds the callee, if the call is through one
    Index race = none;    // also for the Wait of a yc_await
    bool reachable = false;
    Index pendingCleanup = none;
    std::string label; // inside the user's own switch, which would capture a case
    std::string checkpoint;
    unsigned state = 0;
    bool stateIsLine = false;
    bool starts = false;      // it calls the callee's start function
    bool allocates = false;   // the callee's frame is not embedded
    Index calleeField = none; // or else where it is
    std::vector<Index> saves;
    std::vector<Index> restores;
};

// The coroutine whose address a call through a pointer tests for, or none.
inline Index targetOfPointer(const Suspension &call, Index caller) {
    if (call.pointer == none)
        return none;
    return call.kind == Suspension::Kind::Restart ? caller : call.callee;
}

enum class Home : std::uint8_t {
    Local, // an ordinary local, and nothing more
    Saved, // an ordinary local, copied to the frame across suspensions
    Frame, // only in the frame
};

struct Storage {
    Home home = Home::Local;
    Interval interval;      // when its field is in use
    bool passedIn = false;  // a parameter whose argument is needed
    Index keptBy = none;    // a suspension that it lives across
    Index escapesAt = none; // a token where its address leaves the coroutine's sight
    bool exposed = false;   // and may then be used across a suspension
    Index lentAt = none;
    bool isSaved = false; // by yc_save, so its declaration sets it to zeros rather than rubbish
    bool isClearedFirst = false; // and so does the body's start, since a save may come before that
    bool hasGap = false; // after it, so that a saved pointer to its end points at nothing else
    Index field = none;
};

struct Field {
    enum class Kind : std::uint8_t { Variable, Result, Callee };

    Kind kind = Kind::Variable;
    Index id = none; // a variable or a coroutine
    std::string path;
    bool overlaid = false; // shares its bytes with an object that is reached through pointers
    Index arm = none;      // whose callee's frame this is
};

// A frame's members as a tree: a field, or a struct or union of members.
struct Member {
    std::string name;
    Index field = none;
    bool isUnion = false;
    std::vector<Member> members;
    std::uint64_t bytes = 0;
    std::uint64_t align = 1;
    std::vector<Index> calls; // the suspensions that use a callee's frame
};

struct Layout {
    std::vector<Field> fields;
    Member root;
    Index resultField = none;
    std::size_t memberCount = 0;     // with those of the embedded frames that are not opaque
    bool holdsFlexibleArray = false; // itself, or in an embedded frame
    // The members that are not fields.
    std::string state, input, inbox, chain, fiber, guard, activity;
};

// Names inside the generated functions.
struct LocalNames {
    std::string frame, io, status, value, locals, start, outcome, hasInput;
};

enum class Inlining : std::uint8_t { Hinted, Unhinted, Never };

struct Plan {
    Engine engine = Engine::Stackless;
    Goal goal = Goal::Speed;
    Inlining inlining = Inlining::Hinted; // of its step and its start function
    bool hasLargeStep = false; // which then is never inlined, whatever its start function is
    bool forcesStart = false;  // to be inlined wherever it is called
    LocalNames names;
    std::vector<Suspension> suspensions;
    std::vector<Race> races;
    std::vector<Arm> arms;
    Index jumps = none;              // the variable that its setjmps share
    std::vector<Index> outerCleanup; // for each cleanup, the one that is pending below it
    std::vector<Index> streaming;    // suspensions that a resume looks for before anything else
    Index usualStop = none;          // the only suspension in a loop, if that is a yield
    Flow flow;
    std::vector<Storage> storage; // for each variable
    unsigned doneState = 1;
    unsigned stateBytes = 1;
    Layout frame;
    Layout locals;            // on a fiber: the variables that cleanups use
    bool hasChain = false;    // it or an embedded callee allocates
    bool needsCancel = false; // destroying it may have work to do
    bool calledByPointer = false;
    bool claimsInput = false;  // its one wait for input empties the inbox, for every yc_receive
    bool driven = false;       // so its frame needs an inbox and a chain of its own
    bool holdsObjects = false; // it or an embedded callee has a variable only in the frame
    Needs frameNeeds;          // with the needs of its needs
    Needs codeNeeds;
    Needs sharedWithOriginal;     // of a twin
    bool describesDriver = false; // to the twins that it may call
    Index frameBefore = none;     // the coroutine whose definition its struct precedes
    std::optional<Obstacle> cloneObstacle;
    std::optional<SavedFrame> saved; // if it has a table for yc_save

    // The body's further copies; see c/analysis/copies.h.
    bool usuallyPauses = false;
    bool hasStart = false;
    bool hasColdStep = false;      // which only finishes a short call, and so is best kept small
    std::uint64_t nativeBytes = 0; // of its start function's locals, with its embedded callees'
    bool mayNest = false;          // its start function serves calls that allocate too
    bool hasWindow = false;        // its driver lets such calls nest
    std::set<Index> copiedLoops;   // by first token

    [[nodiscard]] bool stackless() const { return engine == Engine::Stackless; }
};

// Whether a caller's frame holds this one as plain bytes. GCC walks every member of a frame at
// every call, which takes exponential time where frames hold several that hold several.
inline bool isOpaque(const Plan &plan) {
    constexpr std::size_t mostMembers = 200;
    return plan.frame.memberCount > mostMembers;
}

// Whether it is still an ordinary function, which code on a fiber calls directly.
inline bool runsOnFiber(const Coroutine &coroutine, const Plan &plan) {
    return coroutine.body ? !plan.stackless() && coroutine.role != Role::VariadicCall
                          : coroutine.variadic;
}

// Whether the output has a function of its name. Otherwise its Await stands for that.
inline bool keepsItsAddress(const Coroutine &coroutine, const Plan &plan) {
    return coroutine.role != Role::Annotated || coroutine.reached.underOwnName ||
           runsOnFiber(coroutine, plan);
}

// Whether it calls itself, and is small enough to be worth a copy in each loop that drives it.
inline bool isSmallRecursion(Index index, const Body &body, const Plan &plan) {
    constexpr Index smallBodyTokens = 300;
    return plan.stackless() && plan.hasChain && body.attributes.empty() &&
           body.definition.end - body.definition.begin <= smallBodyTokens &&
           std::ranges::find(body.callees, index) != body.callees.end();
}

// Whether a Declarator's variable moves to the frame, or loses its const so as to be restored.
inline bool isRedeclared(const Node &declarator, const Body &body, const Plan &plan) {
    const Home home = declarator.id == none ? Home::Local : plan.storage[declarator.id].home;
    return home == Home::Frame || (home == Home::Saved && body.variables[declarator.id].isConst);
}

inline bool isRewritten(const Node &declaration, const Body &body, const Plan &plan) {
    return std::ranges::any_of(declaration.children, [&](const Node &declarator) {
        return isRedeclared(declarator, body, plan);
    });
}

// Whether a For's first clause becomes more than the one declaration or expression that it takes.
inline bool needsOwnBlock(const Node &loop, const Body &body, const Plan &plan) {
    const Node &first = loop.children[0];
    if (first.kind != Kind::Declaration || !isRewritten(first, body, plan))
        return false;
    const Node &declarator = first.children[0];
    const Layout &home = plan.stackless() ? plan.frame : plan.locals;
    return first.children.size() > 1 || declarator.readsItself ||
           declarator.children.back().kind == Kind::Absent ||
           home.fields[plan.storage[declarator.id].field].overlaid;
}

// A plan for each coroutine; empty for one without a body.
using Plans = std::vector<Plan>;

} // namespace yieldc
