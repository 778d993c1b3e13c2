// The facts of all files as one graph: functions with their calls, and places with their flows.
//
// The flows follow neither the order of statements nor single objects. A member of a struct is one
// place in all objects of that type, which is enough to tell `ops->read` from `ops->allocate`.
#pragma once

#include "model/index.h"
#include "plan/inference.h"

#include <map>
#include <set>
#include <unordered_map>

namespace yieldc {

class ProgramGraph {
public:
    // One file's view of a function.
    struct Mention {
        Index file = 0;
        const FunctionFacts *facts = nullptr;
    };

    struct Function {
        std::vector<Mention> mentions;
        const FunctionFacts *facts = nullptr; // those of a coroutine or a definition, if any
        std::string name;
        bool isDefined = false;
        std::vector<Index> callees, callers, certainCallers;
        std::vector<Index> sites;  // its own calls through pointers
        std::vector<Index> takers; // none stands for a file's scope

        [[nodiscard]] bool isCoroutine() const { return facts->isCoroutine; }
        [[nodiscard]] bool holds(bool FunctionFacts::*fact) const;
    };

    // A call through a pointer.
    struct Site {
        Index caller = 0;
        Index file = 0;
        const PointerCallFacts *facts = nullptr;
    };

    // Where a function's address may get to.
    struct Reach {
        std::vector<Index> sites; // of a fitting type, or of one that its own is cast to
        bool getsToSystem = false;
        bool getsToUnseenCode = false; // other than the system's

        [[nodiscard]] bool escapes() const { return getsToSystem || getsToUnseenCode; }
    };

    ProgramGraph(std::span<const SearchedFile> files, Search search);

    [[nodiscard]] Index functionIn(Index file, const std::string &key) const;
    [[nodiscard]] Reach reachOf(Index function) const;

    std::vector<Function> functions;
    std::vector<Site> sites; // by file, and then in the order of its facts

private:
    void addFunctions(Index file, const FileFacts &facts);
    void addCalls(Index file, const FileFacts &facts);
    void connectUnseenCode(Search search);
    Index placeIn(Index file, const std::string &name);
    void addFlow(Index from, Index to);

    std::unordered_map<std::string, Index> functionIds_, placeIds_;
    std::vector<std::vector<Index>> flows_;   // for each place, where its contents may go
    std::vector<std::vector<Index>> sitesAt_; // and the calls that read it
    std::vector<bool> isOverlap_;
    std::unordered_map<std::string, std::vector<Index>> sitesByType_;
    std::map<std::string, std::set<std::string>> casts_; // from each shape to others
    std::vector<Index> addresses_;                       // the place of each function's own
    Index system_ = 0, unseenCode_ = 0, bound_ = 0;
};

} // namespace yieldc
