#include "plan/inference.h"

#include "plan/jump_hazards.h"
#include "plan/value_clashes.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

namespace yieldc {
namespace {

// Deals out what the search has found to the files that it concerns.
class AnswerWriter {
public:
    AnswerWriter(std::span<const SearchedFile> files, Search search)
        : files_(files), search_(search), graph_(files, search), pausing_(graph_, search),
          answers_(files.size()), wanted_(files.size()), isTarget_(graph_.functions.size()),
          isShared_(graph_.functions.size()) {
        clashes_.isChecked.resize(graph_.functions.size());
        if (search != Search::TargetsOnly)
            clashes_ = findValueClashes(pausing_);
        mayHaveStack_ = std::ranges::any_of(graph_.functions, [](const auto &function) {
            return function.holds(&FunctionFacts::asksForStack) ||
                   (function.isCoroutine() && !function.isDefined);
        });
    }

    std::vector<FileAnswers> write() {
        Index site = 0;
        for (Index file = 0; file < files_.size(); ++file)
            for (const FunctionFacts &facts : files_[file].facts->functions) {
                addCalls(file, facts, site);
                site += facts.pointerCalls.size();
            }
        keepNamesakesApart();
        for (Index file = 0; file < files_.size(); ++file)
            for (const auto &[function, isTarget] : wanted_[file])
                addResumable(file, function, isTarget);
        addCallbacks();
        for (const auto &[coroutine, error] : clashes_.errors)
            addProblem(coroutine, error);
        addJumpHazards();
        checkMain();
        return std::move(answers_);
    }

private:
    [[nodiscard]] const FunctionFacts *factsIn(Index file, Index function) const {
        // They are in the order of the files.
        const auto &mentions = graph_.functions[function].mentions;
        const auto found =
            std::ranges::lower_bound(mentions, file, {}, &ProgramGraph::Mention::file);
        return found != mentions.end() && found->file == file ? found->facts : nullptr;
    }

    [[nodiscard]] bool isElsewhere(Index file, Index function) const {
        const FunctionFacts *own = factsIn(file, function);
        return graph_.functions[function].isDefined && (own == nullptr || !own->isDefined);
    }

    [[nodiscard]] std::string symbolOf(Index index) const {
        const ProgramGraph::Function &function = graph_.functions[index];
        return isLocalKey(function.facts->key)
                   ? function.name + "_in_" + files_[function.mentions.front().file].name
                   : function.name;
    }

    [[nodiscard]] std::string keyIn(Index file, Index function) const {
        const FunctionFacts *own = factsIn(file, function);
        return own != nullptr ? own->key : symbolOf(function);
    }

    // A coroutine has its types in sight, so it leaves out the targets that don't fit them.
    [[nodiscard]] bool callsWithoutStack(Index site, Index target) const {
        const ProgramGraph::Site &call = graph_.sites[site];
        const ProgramGraph::Function &caller = graph_.functions[call.caller];
        return !call.facts->isInCleanup && pausing_.makesResumableCalls(call.caller) &&
               (!caller.isCoroutine() ||
                passesValuesOn(*caller.facts, *graph_.functions[target].facts));
    }

    void want(Index file, Index function) {
        wanted_[file].try_emplace(function, false);
        if (isElsewhere(file, function))
            isShared_[function] = true;
    }

    // A file with a static `read` may call another file's exported one through a pointer.
    void keepNamesakesApart() {
        for (Index file = 0; file < files_.size(); ++file)
            for (const auto &[index, isTarget] : wanted_[file])
                if (const ProgramGraph::Function &function = graph_.functions[index];
                    isLocalKey(function.facts->key) &&
                    wanted_[file].contains(graph_.functionIn(file, function.name)))
                    isShared_[index] = true;
    }

    // The caller's idea of a frame comes from its own declaration, which old code may get wrong.
    [[nodiscard]] std::string whyNoTwinIn(Index file, Index index) const {
        const ProgramGraph::Function &function = graph_.functions[index];
        const FunctionFacts *own = factsIn(file, index);
        if (!function.facts->whyNoTwin.empty() || own == nullptr || own->isDefined ||
            own->isCoroutine)
            return function.facts->whyNoTwin;
        // A declaration without parameters says only what the result is.
        std::string_view declared = own->shape;
        declared.remove_suffix(declared.ends_with("()") ? 1 : 0);
        return function.facts->shape.starts_with(declared) ? "" : "is declared with another type";
    }

    // Why no frame can stand for that call, or nothing. A variadic one is known by its type.
    [[nodiscard]] std::string obstacleAt(Index site, Index target) const {
        const ProgramGraph::Function &callee = graph_.functions[target];
        const std::string &shape = graph_.sites[site].facts->shape;
        const std::string call = "may call '" + callee.name + "'";
        if (callee.facts->shape != shape)
            return call + " through a pointer of another type";
        const std::string why = whyNoTwinIn(graph_.sites[site].file, target);
        return why.empty() || shape.ends_with("...)") ? "" : call + ", which " + why;
    }

    void addCalls(Index file, const FunctionFacts &facts, Index firstSite) {
        const Index index = graph_.functionIn(file, facts.key);
        if (graph_.functions[index].isCoroutine() ||
            (facts.isDefined && pausing_.isResumable(index)))
            want(file, index);
        if (!facts.isDefined || !pausing_.makesResumableCalls(index))
            return;
        for (const std::string &key : facts.calls)
            if (const Index callee = graph_.functionIn(file, key);
                callee != none && pausing_.isResumable(callee))
                want(file, callee);
        PointerCallAnswers calls{facts.key, std::vector<PointerTargets>(facts.pointerCalls.size())};
        bool hasTargets = false;
        for (Index call = 0; call < calls.calls.size(); ++call) {
            for (const Index target : pausing_.targets[firstSite + call]) {
                if (!callsWithoutStack(firstSite + call, target))
                    continue;
                hasTargets = true;
                if (const std::string why = obstacleAt(firstSite + call, target); !why.empty()) {
                    calls.calls[call].obstacle = std::max(calls.calls[call].obstacle, why);
                    continue;
                }
                want(file, target);
                wanted_[file][target] = isTarget_[target] = true;
                calls.calls[call].keys.push_back(keyIn(file, target));
            }
            std::ranges::sort(calls.calls[call].keys);
        }
        if (hasTargets)
            answers_[file].pointerCalls.push_back(std::move(calls));
    }

    void addResumable(Index file, Index index, bool isTargetHere) {
        const ProgramGraph::Function &function = graph_.functions[index];
        const FunctionFacts *own = factsIn(file, index);
        const bool isDefinedHere = own != nullptr && own->isDefined;
        Resumable resumable{.key = keyIn(file, index),
                            .name = function.name,
                            .symbol = isShared_[index] ? symbolOf(index) : "",
                            .whyNoTwin = whyNoTwinIn(file, index),
                            .isTwin = isDefinedHere ? !own->isCoroutine : !function.isCoroutine(),
                            .isElsewhere = isElsewhere(file, index),
                            .isTarget = isDefinedHere ? isTarget_[index] : isTargetHere,
                            .isChecked = clashes_.isChecked[index],
                            .yielded = function.facts->yielded,
                            .received = function.facts->received};
        if (const Pausing::OfFunction &found = pausing_.functions[index];
            found.isTwin && (isDefinedHere || !resumable.whyNoTwin.empty()))
            answers_[file].paths.push_back(
                {resumable.key, pausing_.pathThrough(index),
                 found.cleanup == none ? "" : graph_.functions[found.cleanup].name});
        answers_[file].resumables.push_back(std::move(resumable));
    }

    [[nodiscard]] std::optional<CallbackAnswer> asCallback(Index index) const {
        const ProgramGraph::Function &function = graph_.functions[index];
        const Pausing::OfFunction &found = pausing_.functions[index];
        if (found.need == Pausing::Need::None || function.takers.empty())
            return std::nullopt;
        const bool hasOrdinaryCaller = !std::ranges::all_of(
            found.reach.sites, [&](Index site) { return callsWithoutStack(site, index); });
        // With --infer, an ordinary caller that a coroutine can reach has a twin.
        const bool isCalledUnseen =
            found.reach.escapes() || (search_ == Search::TargetsOnly && hasOrdinaryCaller) ||
            (search_ != Search::Program && function.isCoroutine() && found.reach.sites.empty());
        const bool isFirm = found.need == Pausing::Need::Firm;
        const bool getsStack =
            mayHaveStack_ ||
            (isCalledUnseen && std::ranges::any_of(function.takers, [&](Index each) {
                 return each != none && pausing_.isResumable(each);
             }));
        const bool aborts = (search_ == Search::TargetsOnly ? isFirm : found.isCertain) &&
                            (hasOrdinaryCaller || found.reach.getsToSystem) &&
                            !found.reach.getsToUnseenCode && !isTarget_[index] && !getsStack &&
                            isRunWithoutStack(index);
        if (!isCalledUnseen && !aborts)
            return std::nullopt;
        return CallbackAnswer{.key = function.facts->key,
                              .needsStack = isCalledUnseen && isFirm,
                              .drawsWarning = isFirm && !isTarget_[index] && found.cause == none,
                              .isBoundToAbort = aborts};
    }

    // Other than by the calls that the search has followed.
    [[nodiscard]] bool mayBeEntered(Index index) const {
        const ProgramGraph::Function &function = graph_.functions[index];
        return function.isCoroutine() || !isLocalKey(function.facts->key) ||
               (pausing_.functions[index].need == Pausing::Need::None && !function.takers.empty());
    }

    // Dead code runs nothing. And some twin may run its original on a stack, and what that calls
    // has no twins.
    [[nodiscard]] bool isRunWithoutStack(Index function) const {
        bool isLive = false;
        std::set<Index> seen{function};
        for (std::vector<Index> pending{function}; !pending.empty();) {
            const Index index = pending.back();
            pending.pop_back();
            if (index != function && search_ != Search::TargetsOnly && pausing_.isResumable(index))
                return false;
            isLive = isLive || pausing_.functions[index].reach.escapes() ||
                     (index != function && mayBeEntered(index));
            std::vector<Index> callers = graph_.functions[index].callers;
            for (const Index site : pausing_.functions[index].reach.sites)
                callers.push_back(graph_.sites[site].caller);
            std::ranges::copy_if(callers, std::back_inserter(pending),
                                 [&](Index caller) { return seen.insert(caller).second; });
        }
        return isLive;
    }

    void addCallbacks() {
        std::map<Index, CallbackAnswer> callbacks;
        for (Index index = 0; index < graph_.functions.size(); ++index)
            if (std::optional<CallbackAnswer> callback = asCallback(index))
                callbacks.emplace(index, std::move(*callback));
        for (Index file = 0; file < files_.size() && !callbacks.empty(); ++file) {
            const FileFacts &facts = *files_[file].facts;
            std::set<std::string> taken(facts.takes.begin(), facts.takes.end());
            for (const FunctionFacts &function : facts.functions)
                taken.insert(function.takes.begin(), function.takes.end());
            FileAnswers &answers = answers_[file];
            for (const std::string &key : taken)
                if (const auto found = callbacks.find(graph_.functionIn(file, key));
                    found != callbacks.end())
                    answers.callbacks.push_back(found->second);
            if (answers.callbacks.empty() && !answers.resumables.empty())
                answers.callbackElsewhere = graph_.functions[callbacks.begin()->first].name;
        }
    }

    void addProblem(Index function, const CallProblem &problem) {
        for (const ProgramGraph::Mention &mention : graph_.functions[function].mentions)
            if (mention.facts->isDefined)
                answers_[mention.file].problems.push_back(problem);
    }

    void addJumpHazards() {
        for (const auto &[coroutine, warning] : findRacesBelowSetJumps(pausing_))
            addProblem(coroutine, warning);
        const Index copier = findJumpBufferCopier(pausing_, search_);
        for (Index file = 0; file < files_.size() && copier != none; ++file)
            if (!answers_[file].resumables.empty() &&
                std::ranges::any_of(files_[file].facts->functions, &FunctionFacts::callsSetJump))
                answers_[file].jumpBufferCopier = graph_.functions[copier].name;
    }

    // Each program of several has a `main` of its own.
    void checkMain() {
        const Index main = files_.empty() ? none : graph_.functionIn(0, "main");
        if (main == none || !pausing_.functions[main].isCertain)
            return;
        for (const auto &[file, facts] : graph_.functions[main].mentions) {
            Index first = none;
            for (const std::string &key : facts->certainCalls)
                if (const Index callee = graph_.functionIn(file, key);
                    first == none && callee != none && pausing_.functions[callee].isCertain)
                    first = callee;
            if (first == none && !facts->alwaysSuspends)
                continue;
            answers_[file].problems.push_back(
                {"main",
                 "this program is bound to abort, since 'main' leads to a suspension that nothing "
                 "drives; drive a coroutine with yc_init and yc_resume, or ask yc_can_suspend()",
                 {"the path is main" + (first == none ? "" : " -> " + pausing_.pathOn(first))},
                 /*onlyAborts=*/true});
        }
    }

    std::span<const SearchedFile> files_;
    Search search_;
    ProgramGraph graph_;
    Pausing pausing_;
    ValueClashes clashes_;
    std::vector<FileAnswers> answers_;
    std::vector<std::map<Index, bool>> wanted_; // each file's resumables, and which are its targets
    std::vector<bool> isTarget_;                // anywhere
    std::vector<bool> isShared_;                // between files
    bool mayHaveStack_ = false;
};

} // namespace

std::vector<FileAnswers> searchCalls(std::span<const SearchedFile> files, Search search) {
    std::vector<FileAnswers> answers = AnswerWriter(files, search).write();
    const bool anySaves =
        std::ranges::any_of(files, [](const SearchedFile &file) { return file.facts->saves; });
    for (FileAnswers &each : answers)
        each.mayBeSaved = anySaves && !each.resumables.empty();
    // So that one file's answers don't change with the order of another's functions.
    for (FileAnswers &each : answers) {
        std::ranges::sort(each.resumables, {}, &Resumable::key);
        std::ranges::sort(each.paths, {}, &TwinPath::key);
    }
    return answers;
}

} // namespace yieldc
