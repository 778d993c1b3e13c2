#include "c/analysis/saved_places.h"

#include "c/analysis/live_variables.h"

#include <array>
#include <cstdio>

namespace yieldc {
namespace {

constexpr std::size_t longestText = 40;

bool isWordLetter(char letter) {
    return letter == '_' || (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') ||
           (letter >= 'A' && letter <= 'Z');
}

// Text that is long, or not plain ASCII, ends in its FNV-1a hash instead.
std::string shortened(const std::string &text) {
    const auto isOdd = [](char letter) { return letter < ' ' || letter > '~'; };
    const auto plain = static_cast<std::size_t>(std::ranges::find_if(text, isOdd) - text.begin());
    if (plain == text.size() && plain <= longestText)
        return text;
    std::uint64_t hash = 0xCBF29CE484222325;
    for (const char letter : text)
        hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001B3;
    std::array<char, sizeof "~0123456789abcdef"> digits{};
    std::snprintf(digits.data(), digits.size(), "~%016llx", static_cast<unsigned long long>(hash));
    return text.substr(0, std::min(plain, longestText - digits.size())) + digits.data();
}

// Numbers those that are equal: "a#1/2", "a#2/2".
std::string numbered(const std::string &key, Index position, Index count) {
    return key + "#" + std::to_string(position + 1) + "/" + std::to_string(count);
}

// A macro's `timer_##__LINE__` is "timer_*" wherever its line has moved.
std::string withoutNumbers(const std::string &name) {
    std::string steady;
    for (const char letter : name)
        if (letter < '0' || letter > '9')
            steady += letter;
        else if (!steady.ends_with('*'))
            steady += '*';
    return steady;
}

bool hasRule(Suspension::Kind kind) {
    using enum Suspension::Kind;
    return kind == Yield || kind == Value || kind == Wait || kind == Input || kind == Call ||
           kind == Race;
}

// A call through a pointer is one suspension to its author, and one for each target to the plan.
bool isFurtherTarget(const Plan &plan, Index id) {
    const Index pointer = plan.suspensions[id].pointer;
    return pointer != none && id > 0 && plan.suspensions[id - 1].pointer == pointer;
}

class PlaceFinder {
public:
    PlaceFinder(const Program &program, Index index, Plan &plan)
        : program_(program), coroutine_(program.coroutines[index]), body_(*coroutine_.body),
          written_(program.saving.written.at(index)), plan_(plan) {
        for (const Variable &variable : body_.variables)
            names_.push_back(written_.numberedNames.contains(variable.declaration)
                                 ? withoutNumbers(variable.name)
                                 : variable.name);
    }

    SavedFrame find() {
        SavedFrame frame;
        if (!plan_.stackless() || !body_.jumpTargets.empty()) {
            frame.refusal = {coroutine_.location,
                             plan_.stackless() ? "calls setjmp" : "runs on a stack"};
            return frame;
        }
        if (coroutine_.result) {
            frame.resultShape = shapeOf(*coroutine_.result);
            frame.endRefusal = refusalOf(frame.resultShape, "its result", "", coroutine_.location);
        }
        if (coroutine_.received && plan_.driven) {
            frame.inputShape = shapeOf(*coroutine_.received);
            frame.refusal = refusalOf(frame.inputShape, "its input", "", coroutine_.location);
        }
        if (frame.refusal)
            return frame;
        frame.places.push_back(start());
        std::vector<std::vector<LiveVariable>> live = findLiveVariables(body_, plan_, names_);
        const std::set<Index> ofRaces = variablesOfRaces();
        for (std::vector<LiveVariable> &variables : live)
            std::erase_if(variables,
                          [&](const LiveVariable &each) { return ofRaces.contains(each.id); });
        const std::vector<std::string> positions = findPositions();
        for (Index id = 0; id < plan_.suspensions.size(); ++id) {
            const Suspension &suspension = plan_.suspensions[id];
            if (!suspension.reachable || suspension.kind == Suspension::Kind::Restart)
                continue;
            frame.places.push_back(placeAt(id, live[id]));
            if (suspension.checkpoint.empty())
                frame.places.back().position = positions[id];
        }
        return frame;
    }

private:
    [[nodiscard]] Location locationOf(Index token) const {
        return program_.source.tokens[token].location;
    }

    // For each suspension that can be reached. None depends on the order that lowering gives them,
    // or on which other calls suspend. Only a system's macro can make two of one token.
    [[nodiscard]] std::vector<std::string> findPositions() const {
        std::map<std::string, std::set<Index>> copies;
        std::vector<Index> tokens(plan_.suspensions.size(), none);
        const auto positionOf = [this](Index token) {
            return written_.positionOf[token - body_.definition.begin] +
                   (program_.saving.idleTokens.contains(token) ? "?" : "");
        };
        forEachNode(body_.root, [&](const Node &node) {
            if (node.kind != Kind::Suspend || !plan_.suspensions[node.id].reachable)
                return;
            // A call through a pointer may start with another call, as in `table()->read()`.
            const Suspension &suspension = plan_.suspensions[node.id];
            tokens[node.id] = suspension.pointer != none ? node.range.end - 1 : suspension.token;
            copies[positionOf(tokens[node.id])].insert(tokens[node.id]);
        });
        std::vector<std::string> positions;
        for (const Index token : tokens) {
            std::string &position = positions.emplace_back(token == none ? "" : positionOf(token));
            if (const std::set<Index> &all = copies[position]; all.size() > 1)
                position =
                    numbered(position, std::distance(all.begin(), all.find(token)), all.size());
        }
        return positions;
    }

    // A race is saved as a call, and they with it.
    [[nodiscard]] std::set<Index> variablesOfRaces() const {
        std::set<Index> variables;
        for (const Race &race : plan_.races)
            variables.insert(race.state);
        for (const Arm &arm : plan_.arms)
            variables.insert({arm.wait, arm.chain});
        return variables;
    }

    [[nodiscard]] Index wordOf(Index token) const {
        return written_.wordOf[token - body_.definition.begin];
    }

    [[nodiscard]] std::string textOf(Range tokens) const {
        Interval words;
        for (Index token = tokens.begin; token < tokens.end; ++token)
            words.cover(wordOf(token));
        std::string text;
        int open = 0; // a macro's own tokens all count as its name, without its arguments
        for (Index word = words.first; word <= words.last || open > 0; ++word) {
            if (word >= written_.words.size())
                break;
            const std::string &next = written_.words[word];
            open += static_cast<int>(next == "(") - static_cast<int>(next == ")");
            const bool touches = !text.empty() && !next.empty() && isWordLetter(text.back()) &&
                                 isWordLetter(next.front());
            text += (touches ? " " : "") + next;
        }
        return shortened(text.ends_with(';') ? text.substr(0, text.size() - 1) : text);
    }

    [[nodiscard]] Index shapeOf(const Type &type) const {
        const SavingFacts &saving = program_.saving;
        const auto found = saving.shapeOf.find(type.parsed);
        const bool isFlag = type.canonicalName == "int" || type.canonicalName == "yc_task_status";
        return found != saving.shapeOf.end() ? found->second : isFlag ? saving.intShape : none;
    }

    // `name` is that of a variable, or else `role` says what the value is.
    [[nodiscard]] std::optional<Obstacle> refusalOf(Index shape, const std::string &role,
                                                    const std::string &name, Location where) const {
        if (shape == none)
            return Obstacle{where, "keeps " + inQuotes(name) + ", for which there is no rule"};
        const Shape &found = program_.saving.shapes[shape];
        if (found.refusal.empty())
            return std::nullopt;
        const std::string part = name + found.refusedPart;
        const std::string what = role.empty()   ? inQuotes(part)
                                 : part.empty() ? role
                                                : inQuotes(part) + " in " + role;
        return Obstacle{where, "keeps " + what + ", which " + found.refusal +
                                   "; say how to save that with YC_SAVE_TYPE"};
    }

    // A value without a name goes by the expression that it is the value of.
    [[nodiscard]] std::string keyOf(Index id) const {
        const Variable &variable = body_.variables[id];
        return hasUsersName(variable) || variable.expression.empty()
                   ? names_[id]
                   : "(" + textOf(variable.expression) + ")";
    }

    // The plain name is for the one in sight, if it is the only one. So a later version that hides
    // or uncovers a variable never takes another's value.
    void addVariables(const std::vector<LiveVariable> &live, SavedPlace &place) {
        std::map<std::string, Index> counts, seen;
        for (const LiveVariable &each : live)
            ++counts[keyOf(each.id)];
        for (const LiveVariable &each : live) {
            const Variable &variable = body_.variables[each.id];
            Storage &storage = plan_.storage[each.id];
            SavedVariable saved{each.id, shapeOf(body_.types[variable.type]), keyOf(each.id)};
            const Index count = counts[saved.key];
            if (hasUsersName(variable) && (count > 1 || each.position + 1 < each.namesakes))
                saved.key = numbered(saved.key, each.position, each.namesakes);
            else if (count > 1)
                saved.key = numbered(saved.key, seen[saved.key]++, count);
            saved.isPointedAt =
                storage.home == Home::Frame && (storage.exposed || storage.lentAt != none);
            saved.isOptional = each.isOnlyExposed && place.checkpoint.empty();
            storage.isSaved = true;
            if (each.mayBeSkipped && storage.home == Home::Frame) {
                storage.isClearedFirst = true;
                storage.interval = plan_.flow.scopes[0];
            }
            storage.hasGap = storage.hasGap || saved.isPointedAt;
            if (!place.refusal)
                place.refusal = refusalOf(saved.shape, "", saved.key, variable.location);
            if (saved.shape != none)
                place.variables.push_back(std::move(saved));
        }
    }

    SavedPlace start() {
        std::vector<LiveVariable> parameters;
        for (Index id = 0; id < coroutine_.parameters.size(); ++id)
            if (plan_.storage[id].passedIn && !body_.variables[id].name.empty())
                parameters.push_back({id});
        SavedPlace place;
        if (plan_.driven)
            addVariables(parameters, place);
        return place;
    }

    void addCleanups(Index top, SavedPlace &place) const {
        std::vector<Index> pending;
        for (Index id = top; id != none; id = plan_.outerCleanup[id])
            pending.insert(pending.begin(), id);
        std::map<std::string, Index> seen;
        for (const Index id : pending) {
            const Cleanup &cleanup = body_.cleanups[id];
            if (cleanup.race != none)
                continue;
            if (cleanup.variable == none && cleanup.statements.empty())
                place.refusal = {locationOf(cleanup.token), "waits in a way that has no rule"};
            std::string key = cleanup.variable == none
                                  ? textOf(cleanup.statements)
                                  : cleanup.function + "(&" + names_[cleanup.variable] + ")";
            if (const Index count = ++seen[key]; count > 1)
                key += "#" + std::to_string(count);
            if (!place.checkpoint.empty())
                place.cleanups.push_back(std::move(key));
        }
    }

    // Two files may each have a static function of one name.
    [[nodiscard]] std::string targetOf(const Suspension &call) const {
        if (call.pointer == none)
            return "";
        const Coroutine &own = program_.coroutines[call.callee];
        const bool hasNamesake =
            std::ranges::any_of(plan_.suspensions, [&](const Suspension &other) {
                return other.pointer == call.pointer && other.callee != call.callee &&
                       other.callee != none && program_.coroutines[other.callee].name == own.name;
            });
        return hasNamesake ? own.stem() : own.name;
    }

    SavedPlace placeAt(Index id, const std::vector<LiveVariable> &live) {
        const Suspension &suspension = plan_.suspensions[id];
        SavedPlace place;
        place.suspension = id;
        place.checkpoint = suspension.checkpoint;
        place.target = targetOf(suspension);
        if (!hasRule(suspension.kind) ||
            (suspension.kind == Suspension::Kind::Call) != (suspension.callee != none))
            place.refusal = {locationOf(suspension.token), "waits in a way that has no rule"};
        addCleanups(suspension.pendingCleanup, place);
        addVariables(live, place);
        // The step restores these from their fields, and no others are up to date there.
        std::set<Index> copied;
        for (const LiveVariable &each : live)
            if (plan_.storage[each.id].home == Home::Saved)
                copied.insert(each.id);
        if (copied != std::set(suspension.restores.begin(), suspension.restores.end()))
            place.refusal = {locationOf(suspension.token),
                             "keeps other variables here than yieldc can account for"};
        return place;
    }

    const Program &program_;
    const Coroutine &coroutine_;
    const Body &body_;
    const WrittenBody &written_;
    Plan &plan_;
    std::vector<std::string> names_; // of the variables
};

} // namespace

void attachCheckpoints(const Program &program, const Body &body, Plan &plan,
                       Diagnostics &diagnostics) {
    const auto isIdle = [&program](const Suspension *each) {
        return program.saving.idleTokens.contains(each->token);
    };
    for (const Checkpoint &checkpoint : body.checkpoints) {
        std::vector<Suspension *> found, targets;
        for (Index id = 0; id < plan.suspensions.size(); ++id)
            if (checkpoint.statement.contains(plan.suspensions[id].token))
                (isFurtherTarget(plan, id) ? targets : found).push_back(&plan.suspensions[id]);
        if (!std::ranges::all_of(found, isIdle))
            std::erase_if(found, isIdle);
        if (found.empty() && body.passesAnyValues)
            continue; // in a twin, the rest of the program decides what suspends
        const std::string name = "the checkpoint " + inQuotes(checkpoint.name);
        if (found.empty()) {
            diagnostics.error(checkpoint.location,
                              name + " names nothing, since the next statement doesn't suspend; "
                                     "move it to one that does");
        } else if (found.size() > 1) {
            diagnostics.error(checkpoint.location,
                              name + " can name only one suspension, and the next statement has " +
                                  std::to_string(found.size()) + "; split that statement");
            diagnostics.note(program.source.tokens[found[1]->token].location, "the second is here");
        } else if (!found[0]->checkpoint.empty()) {
            diagnostics.error(checkpoint.location, name + " names the same suspension as " +
                                                       inQuotes(found[0]->checkpoint) +
                                                       "; keep one");
        } else {
            found[0]->checkpoint = checkpoint.name;
            for (Suspension *target : targets)
                if (target->pointer == found[0]->pointer)
                    target->checkpoint = checkpoint.name;
        }
    }
}

SavedFrame findSavedPlaces(const Program &program, Index index, Plan &plan) {
    return PlaceFinder(program, index, plan).find();
}

} // namespace yieldc
