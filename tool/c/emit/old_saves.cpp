#include "c/emit/old_saves.h"

#include "c/emit/save_description.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace yieldc {
namespace {

namespace json = llvm::json;
using llvm::StringRef;

using TypesByName = std::map<std::string, std::string>;
using NameList = std::vector<std::string>;

struct DescribedType {
    TypesByName members;
    std::optional<std::string> element, number;
    std::int64_t length = 0;
    std::map<std::string, std::string> constants; // with their numbers
};

struct DescribedPlace {
    std::string at;
    std::int64_t line = 0;
    TypesByName variables;
    NameList pointedAt, optional, calls, cleanups;
};

struct DescribedFrame {
    std::vector<DescribedPlace> places;
    std::optional<std::string> input;
};

struct DescribedSaves {
    std::map<std::string, DescribedFrame> coroutines;
    std::map<std::string, DescribedType> types;
};

bool fromJSON(const json::Value &value, DescribedType &type, json::Path path) {
    json::ObjectMapper object(value, path);
    return object && object.mapOptional("members", type.members) &&
           object.map("element", type.element) && object.map("number", type.number) &&
           object.mapOptional("length", type.length) &&
           object.mapOptional("constants", type.constants);
}

bool fromJSON(const json::Value &value, DescribedPlace &place, json::Path path) {
    json::ObjectMapper object(value, path);
    return object && object.map("at", place.at) && object.mapOptional("line", place.line) &&
           object.map("variables", place.variables) &&
           object.mapOptional("pointed_at", place.pointedAt) &&
           object.mapOptional("optional", place.optional) &&
           object.mapOptional("calls", place.calls) &&
           object.mapOptional("cleanups", place.cleanups);
}

bool fromJSON(const json::Value &value, DescribedFrame &frame, json::Path path) {
    json::ObjectMapper object(value, path);
    return object && object.map("places", frame.places) && object.map("input", frame.input);
}

bool fromJSON(const json::Value &value, DescribedSaves &saves, json::Path path) {
    json::ObjectMapper object(value, path);
    int version = 0;
    if (!object || !object.map("version", version))
        return false;
    if (version != saveDescriptionVersion) {
        path.report("unknown version");
        return false;
    }
    return object.map("coroutines", saves.coroutines) && object.map("types", saves.types);
}

// Such as "uint16". A plain char counts as one whose values may not fit anything else.
struct NumberType {
    StringRef kind;
    unsigned bits = 0;

    explicit NumberType(StringRef name) : kind(name.take_until(llvm::isDigit)) {
        if (name.drop_front(kind.size()).getAsInteger(10, bits))
            kind = "";
    }
    [[nodiscard]] bool isInteger() const { return kind == "int" || kind == "uint"; }
};

class OldSavesChecker {
public:
    OldSavesChecker(const Program &program, const DescribedSaves &old, const DescribedSaves &now,
                    Diagnostics &diagnostics)
        : program_(program), old_(old), now_(now), diagnostics_(diagnostics) {}

    void check(const std::string &name, const DescribedFrame &old) {
        const auto own = std::ranges::find(program_.coroutines, name, &Coroutine::name);
        const auto now = now_.coroutines.find(name);
        name_ = name;
        coroutine_ = own != program_.coroutines.end() ? &*own : nullptr;
        where_ = locate(0);
        at_ = "";
        if (now == now_.coroutines.end()) {
            fail("this file no longer saves it");
            return;
        }
        if (old.input && !now->second.input)
            fail("it no longer receives values");
        else if (old.input)
            compare(*old.input, *now->second.input, "<input>");
        std::vector<std::string> lostLines;
        for (const DescribedPlace &place : old.places) {
            const auto found = std::ranges::find(now->second.places, place.at, &DescribedPlace::at);
            at_ = " at " + wordsFor(place);
            where_ = locate(found != now->second.places.end() ? found->line : 0);
            if (found != now->second.places.end())
                checkPlace(place, *found);
            else if (place.at.starts_with("token "))
                lostLines.push_back(std::to_string(place.line));
            else
                fail("that place is gone");
        }
        at_ = " on line " + llvm::join(lostLines, ", ") + " of the old version";
        where_ = locate(0);
        if (!lostLines.empty())
            fail("its code has changed, and it waited there without a yc_checkpoint");
    }

private:
    static std::string wordsFor(const DescribedPlace &place) {
        StringRef at = place.at;
        return at.consume_front("checkpoint ") ? "the checkpoint " + inQuotes(at.str())
               : at.starts_with("token ")      ? "line " + std::to_string(place.line)
                                               : "its " + place.at;
    }

    // Or else the coroutine's name, or the file's start.
    [[nodiscard]] Location locate(std::int64_t line) const {
        const Source &source = program_.source;
        if (coroutine_ == nullptr)
            return source.tokens[0].location;
        const Range tokens = coroutine_->body ? coroutine_->body->definition : Range();
        for (Index token = tokens.begin; token < tokens.end; ++token)
            if (source.lineOf(token) == line)
                return source.tokens[token].location;
        return coroutine_->location;
    }

    [[nodiscard]] std::string subject() const { return "an old save of " + inQuotes(name_) + at_; }
    void fail(const std::string &why) {
        diagnostics_.error(where_, subject() + " won't load: " + why);
    }
    void doubt(const std::string &why) {
        diagnostics_.warning(where_, subject() + " may not load: " + why);
    }

    void checkPlace(const DescribedPlace &old, const DescribedPlace &now) {
        if (old.calls != now.calls)
            fail("it waits for other calls there");
        for (const std::string &cleanup : now.cleanups)
            if (!llvm::is_contained(old.cleanups, cleanup))
                fail("the cleanup " + inQuotes(cleanup) + " is new");
        for (const auto &[key, type] : now.variables) {
            if (const auto found = old.variables.find(key); found != old.variables.end())
                compare(found->second, type, key);
            else if (!llvm::is_contained(now.optional, key))
                fail(inQuotes(key) + " is newly needed");
        }
        const bool mayHavePointers =
            !now.calls.empty() || llvm::any_of(now.variables, [](const auto &variable) {
                return variable.second.starts_with("pointer ") ||
                       variable.second.starts_with("type ");
            });
        for (const std::string &key : old.pointedAt)
            if (mayHavePointers && !llvm::is_contained(now.pointedAt, key))
                doubt("a pointer could point into " + inQuotes(key) + ", and now can't");
    }

    void compare(const std::string &old, const std::string &now, const std::string &path) {
        const auto oldType = old_.types.find(old);
        const auto nowType = now_.types.find(now);
        if (oldType != old_.types.end() && nowType != now_.types.end()) {
            if (compared_.emplace(old, now).second)
                compareParts(oldType->second, nowType->second, path);
            return;
        }
        const NumberType from(old), to(now);
        const bool arePointers = old.starts_with("pointer ") && now.starts_with("pointer ");
        const bool widens = !from.kind.empty() &&
                            ((from.kind == to.kind && from.bits <= to.bits) ||
                             (from.kind == "uint" && to.kind == "int" && from.bits < to.bits));
        const std::string change = inQuotes(path) + " was " + old + ", and is " + now;
        if (old == now || widens || (arePointers && now == "pointer to void"))
            return;
        if (arePointers)
            doubt(change);
        else if (((from.isInteger() || old == "char") && to.isInteger()) ||
                 (!from.kind.empty() && from.kind == to.kind))
            fail(change + ", which not every value fits");
        else
            fail(change);
    }

    void compareConstants(const DescribedType &old, const DescribedType &now,
                          const std::string &path) {
        std::map<std::string, std::string> names; // one for each old number
        std::string renumbered;
        for (const auto &[name, number] : old.constants) {
            const auto found = now.constants.find(name);
            if (found == now.constants.end()) {
                fail(inQuotes(path) + " could be " + name + ", which is gone");
                continue;
            }
            const std::string &alias = names.try_emplace(number, name).first->second;
            if (now.constants.at(alias) != found->second)
                fail(inQuotes(path) + " could be both " + alias + " and " + name +
                     ", which now differ");
            if (found->second != number)
                renumbered = name;
        }
        if (!renumbered.empty())
            doubt(renumbered + " has another number, which matters if " + inQuotes(path) +
                  " was no single constant");
    }

    void compareParts(const DescribedType &old, const DescribedType &now, const std::string &path) {
        if (old.element.has_value() != now.element.has_value() ||
            old.number.has_value() != now.number.has_value() || old.length != now.length) {
            fail(inQuotes(path) + " has another type or length");
            return;
        }
        if (old.element && now.element)
            compare(*old.element, *now.element, path + "[]");
        compareConstants(old, now, path);
        for (const auto &[member, type] : now.members) {
            if (const auto found = old.members.find(member); found != old.members.end())
                compare(found->second, type, path + "." + member);
            else
                fail(inQuotes(path + "." + member) + " is newly needed");
        }
    }

    const Program &program_;
    const DescribedSaves &old_;
    const DescribedSaves &now_;
    Diagnostics &diagnostics_;
    std::set<std::pair<std::string, std::string>> compared_; // each is reported once

    // About the place that is being checked.
    std::string name_, at_;
    const Coroutine *coroutine_ = nullptr;
    Location where_ = 0;
};

} // namespace

std::string saveDescriptionText(const Program &program, const Plans &plans) {
    return llvm::formatv("{0:2}\n", json::Value(describeSavesOf(program, plans)));
}

void checkOldSaves(const Program &program, const Plans &plans, const std::string &oldText,
                   Diagnostics &diagnostics) {
    llvm::Expected<DescribedSaves> old = json::parse<DescribedSaves>(oldText, "saves");
    if (!old) {
        diagnostics.error(program.source.tokens[0].location,
                          "the file of --old-saves is not one that --saves wrote: " +
                              llvm::toString(old.takeError()));
        return;
    }
    const DescribedSaves now =
        llvm::cantFail(json::parse<DescribedSaves>(saveDescriptionText(program, plans)));
    OldSavesChecker checker(program, *old, now, diagnostics);
    for (const auto &[name, frame] : old->coroutines)
        checker.check(name, frame);
}

} // namespace yieldc
