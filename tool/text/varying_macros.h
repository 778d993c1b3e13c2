// Keeps an invocation as it was written even though a local that it names has moved, so that it
// follows its macro's definition under other flags too. Where `buffer` is in the frame:
//
//     LOG("%s", frame->buffer);           an edit, even of an argument that the macro drops
//
//     #define buffer frame->buffer        where an edit would show, or can't reach the name
//     assert(buffer[0] != 0);
//     #undef buffer
//
// Where no macro can do it either, an `assert` is edited after all, and its message shows that.
#pragma once

#include "model/source.h"

#include <functional>
#include <string_view>

namespace yieldc {

struct Renaming {
    enum class Way : std::uint8_t { Needless, ByEdits, ByMacros, Impossible };
    struct Edit {
        Index offset = 0;
        Index end = 0;
        std::string_view text;
    };

    Way way = Way::Needless;
    std::vector<Edit> edits;
    std::string before, after; // directives
};

struct Replacements {
    std::function<const Substitution *(Index token)> at;
    std::function<const std::string *(Index declaration)> newName; // null if it keeps its name
    bool fitArguments = false;  // all of the unit's substitutions can be edits of its arguments
    bool wouldBeQuoted = false; // there are some, and the definition in force would show them
    bool holdValue = false;     // one stands for a suspension, and so is no mere new name
};

Renaming renamingOf(const Source &source, Index unit, const Replacements &replacements);

// Which invocations were written as they stand, and so which checks and warnings apply.
class InvocationRecord {
public:
    explicit InvocationRecord(const Source &source)
        : source_(source), kept_(source.units.size()), rewritten_(source.units.size()) {}

    void noteKept(Index unit) { kept_[unit] = true; }
    void noteRewritten(Index unit) { rewritten_[unit] = true; }

    void chooseChecks();
    // Nothing until they are chosen.
    [[nodiscard]] std::string_view checksBefore(Index unit) const;
    [[nodiscard]] std::vector<MacroWarning> warnings() const;

private:
    [[nodiscard]] bool isLost(Index unit) const { return rewritten_[unit] || !kept_[unit]; }

    const Source &source_;
    std::vector<bool> kept_, rewritten_;
    std::map<Index, std::string> checks_;
};

} // namespace yieldc
