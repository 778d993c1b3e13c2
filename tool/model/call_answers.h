// What the search of plan/inference.h tells one file. It is all that the file needs to know of the
// others, so the file has to be lowered again only if this changes.
#pragma once

#include <string>
#include <vector>

namespace yieldc {

// A coroutine, or a function with a twin, that this file defines or may call.
struct Resumable {
    std::string key;       // as in the file's facts; or `symbol`, if it is static in another file
    std::string name;      // as the user wrote it
    std::string symbol;    // the end of its generated names, if files share them; or else empty
    std::string whyNoTwin; // as in FunctionFacts
    bool isTwin = false;
    bool isElsewhere = false; // another file of the program defines it
    bool isTarget = false;    // of a call through a pointer, in this file or from another
    // A twin that coroutines of other types share may call it, so each call checks these.
    bool isChecked = false;
    std::string yielded, received;

    bool operator==(const Resumable &) const = default;
    static void forEachMember(auto &self, const auto &visit) {
        visit("key", self.key);
        visit("name", self.name);
        visit("symbol", self.symbol);
        visit("why_no_twin", self.whyNoTwin);
        visit("twin", self.isTwin);
        visit("elsewhere", self.isElsewhere);
        visit("target", self.isTarget);
        visit("checked", self.isChecked);
        visit("yielded", self.yielded);
        visit("received", self.received);
    }
};

struct PointerTargets {
    std::vector<std::string> keys; // of Resumables
    std::string obstacle;          // why the caller needs a stack instead, if it does

    bool operator==(const PointerTargets &) const = default;
    static void forEachMember(auto &self, const auto &visit) {
        visit("keys", self.keys);
        visit("obstacle", self.obstacle);
    }
};

// The calls through pointers in one coroutine or twin.
struct PointerCallAnswers {
    std::string caller;
    std::vector<PointerTargets> calls; // for each of FunctionFacts::pointerCalls

    bool operator==(const PointerCallAnswers &) const = default;
    static void forEachMember(auto &self, const auto &visit) {
        visit("caller", self.caller);
        visit("calls", self.calls);
    }
};

// A function that may suspend, whose address this file takes, and which ordinary code may call.
struct CallbackAnswer {
    std::string key;
    bool needsStack = false;   // under the coroutine or twin that takes the address
    bool drawsWarning = false; // where anything else takes it
    bool isBoundToAbort = false;

    bool operator==(const CallbackAnswer &) const = default;
    static void forEachMember(auto &self, const auto &visit) {
        visit("key", self.key);
        visit("needs_stack", self.needsStack);
        visit("draws_warning", self.drawsWarning);
        visit("bound_to_abort", self.isBoundToAbort);
    }
};

// Something wrong with the program, to be reported at a function of this file.
struct CallProblem {
    std::string key;
    std::string message;
    std::vector<std::string> notes;
    bool onlyAborts = false; // the program can be lowered all the same
    bool isWarning = false;  // and may well be right

    bool operator==(const CallProblem &) const = default;
    static void forEachMember(auto &self, const auto &visit) {
        visit("key", self.key);
        visit("message", self.message);
        visit("notes", self.notes);
        visit("only_aborts", self.onlyAborts);
        visit("warning", self.isWarning);
    }
};

// Why a function has a twin.
struct TwinPath {
    std::string key;
    std::string path;    // as in "top -> parse -> next"
    std::string cleanup; // a function from it on that has a cleanup attribute, if any

    bool operator==(const TwinPath &) const = default;
    static void forEachMember(auto &self, const auto &visit) {
        visit("key", self.key);
        visit("path", self.path);
        visit("cleanup", self.cleanup);
    }
};

struct FileAnswers {
    std::vector<Resumable> resumables;
    std::vector<PointerCallAnswers> pointerCalls;
    std::vector<CallbackAnswer> callbacks;
    std::string callbackElsewhere; // the name of one in another file, if this file has resumables
    bool mayBeSaved = false;       // some file saves, so this one's resumables need tables
    std::string jumpBufferCopier;  // the name of a function, if this file calls setjmp
    std::vector<CallProblem> problems;
    std::vector<TwinPath> paths; // only for reports and warnings: the output doesn't depend on them

    bool operator==(const FileAnswers &) const = default;
    static void forEachMember(auto &self, const auto &visit) {
        visit("resumables", self.resumables);
        visit("pointer_calls", self.pointerCalls);
        visit("callbacks", self.callbacks);
        visit("callback_elsewhere", self.callbackElsewhere);
        visit("may_be_saved", self.mayBeSaved);
        visit("jump_buffer_copier", self.jumpBufferCopier);
        visit("problems", self.problems);
        visit("paths", self.paths);
    }
};

} // namespace yieldc
