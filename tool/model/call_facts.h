// What one C file knows of who may call whom. plan/inference.h searches the facts of any number of
// files.
//
//     int parse(int (*read)(void)) { return read(); }      parse: calls through "parse#0"
//     YC_COROUTINE static int next(void) { ... }
//     YC_COROUTINE int top(void) { return parse(next); }   top: calls parse, takes "static next"
//                                                          flow: "static next&" -> "parse#0"
//
// The facts hold no lines and no paths, so they change only when the calls do. Each struct lists
// its members for `forEachMember`, so that they can be stored without being known.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace yieldc {

// Starts the key of a function, or the name of a place, that other files can't name.
inline constexpr std::string_view localPrefix = "static ";

inline bool isLocalKey(std::string_view key) {
    return key.starts_with(localPrefix);
}
inline std::string nameInKey(std::string_view key) {
    return std::string(key.substr(isLocalKey(key) ? localPrefix.size() : 0));
}

// A *place* may hold the addresses of functions. Besides these, each variable is one, each member
// of a struct type is one, and so is each struct type, for all that can be reached from it.
namespace places {

inline std::string addressOf(const std::string &function) {
    return function + "&";
}
// `callee` is a function's key, or the shape of a pointer that is called.
inline std::string parameterOf(const std::string &callee, std::size_t position) {
    return callee + "#" + std::to_string(position);
}
inline std::string resultOf(const std::string &callee) {
    return callee + "#result";
}
// All that the callee could find, starting from its arguments.
inline std::string givenTo(const std::string &callee) {
    return callee + "#given";
}

// Where memory may be written as one type and read as another. That is only a precaution, so what
// passes through such a place is called only by its exact type, and doesn't count as handed out.
inline constexpr std::string_view overlapPrefix = "<overlap> ";
inline std::string overlap(const std::string &name) {
    return std::string(overlapPrefix) + name;
}

inline constexpr const char *memory = "<memory>";     // behind any pointer, or cast to another type
inline constexpr const char *globals = "<globals>";   // variables that other files can name
inline constexpr const char *opaque = "<opaque>";     // a header's structs, behind a void pointer
inline constexpr const char *library = "<library>";   // the system's own variables
inline constexpr const char *bound = "<bound>";       // by name, for yc_load to put in any pointer
inline constexpr const char *exported = "<exported>"; // the results of functions that aren't static
inline constexpr const char *imported = "<imported>"; // and their arguments

} // namespace places

// What is in one place may get to another.
struct PointerFlow {
    std::string from, to;

    bool operator==(const PointerFlow &) const = default;
    static void forEachMember(auto &self, const auto &visit) {
        visit("from", self.from);
        visit("to", self.to);
    }
};

struct PointerCallFacts {
    std::string type, shape;          // as in FunctionFacts
    std::vector<std::string> sources; // the places that the pointer may come from
    bool isInCleanup = false;         // where nothing can suspend

    bool operator==(const PointerCallFacts &) const = default;
    static void forEachMember(auto &self, const auto &visit) {
        visit("type", self.type);
        visit("shape", self.shape);
        visit("sources", self.sources);
        visit("in_cleanup", self.isInCleanup);
    }
};

// A function that the file defines or names.
struct FunctionFacts {
    std::string key; // its name, after `localPrefix` if it is static
    std::string type;
    std::string shape; // its type, with all parameters that point to objects made alike
    bool isDefined = false;
    bool isOfSystem = false; // first declared in a system header
    std::string whyNoTwin;   // such as "is variadic", so that each call takes a stack

    bool isCoroutine = false;
    bool asksForStack = false;
    std::string yielded, received; // canonical type names, or empty

    bool suspends = false;       // it holds a yc_yield() or the like
    bool alwaysSuspends = false; // whenever it is called
    bool asksIfItCan = false;    // by yc_can_suspend(), so it has another way to go on
    bool hasCleanup = false;
    bool hasRace = false;
    bool callsSetJump = false, callsLongJump = false;
    bool copiesJumpBuffer = false;
    bool keepsJumpBuffer = false;   // in a copy that is neither from nor to a local of its own
    std::vector<std::string> calls; // keys
    std::vector<std::string> certainCalls;      // those of them that it makes whenever it is called
    std::vector<std::string> takes;             // the functions whose addresses it takes
    std::vector<PointerCallFacts> pointerCalls; // in the order of its text

    bool operator==(const FunctionFacts &) const = default;
    static void forEachMember(auto &self, const auto &visit) {
        visit("key", self.key);
        visit("type", self.type);
        visit("shape", self.shape);
        visit("defined", self.isDefined);
        visit("of_system", self.isOfSystem);
        visit("why_no_twin", self.whyNoTwin);
        visit("coroutine", self.isCoroutine);
        visit("asks_for_stack", self.asksForStack);
        visit("yielded", self.yielded);
        visit("received", self.received);
        visit("suspends", self.suspends);
        visit("always_suspends", self.alwaysSuspends);
        visit("asks_if_it_can", self.asksIfItCan);
        visit("has_cleanup", self.hasCleanup);
        visit("has_race", self.hasRace);
        visit("calls_setjmp", self.callsSetJump);
        visit("calls_longjmp", self.callsLongJump);
        visit("copies_jump_buffer", self.copiesJumpBuffer);
        visit("keeps_jump_buffer", self.keepsJumpBuffer);
        visit("calls", self.calls);
        visit("certain_calls", self.certainCalls);
        visit("takes", self.takes);
        visit("pointer_calls", self.pointerCalls);
    }
};

struct FileFacts {
    std::vector<FunctionFacts> functions;
    std::vector<std::string> takes; // addresses that are taken outside any function
    std::vector<PointerFlow> flows;
    std::vector<PointerFlow> casts; // from one shape to another that a call could get by with
    bool saves = false;             // it has a yc_save or a yc_load

    bool operator==(const FileFacts &) const = default;
    static void forEachMember(auto &self, const auto &visit) {
        visit("functions", self.functions);
        visit("takes", self.takes);
        visit("flows", self.flows);
        visit("casts", self.casts);
        visit("saves", self.saves);
    }
};

} // namespace yieldc
