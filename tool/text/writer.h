// Assembles output from generated text and ranges of the input's tokens.
//
// A macro invocation that is copied whole stays as it was written; one that is cut or edited is
// expanded. Comments and directives are written once for each copy and in order, even where the
// code around them is reordered, and #line keeps every token on its own line of the input.
//
// Callers write generated code without line breaks. The result is laid out at the end: long lines
// are broken (wrapping.h), and without #line the code is formatted too (formatting.h).
#pragma once

#include "model/source.h"

#include <map>
#include <optional>
#include <set>
#include <string_view>

namespace yieldc {

class Writer {
public:
    enum class Mode : std::uint8_t {
        WithLines,
        WithoutLines,
        Header, // stands alone: macros are expanded, and keywords are ones that C++ shares
    };

    Writer(const Source &source, Mode mode) : source_(&source), mode_(mode) {}

    // Applies wherever its whole range is written. The longest that starts at a token wins.
    void substitute(const Substitution &substitution);

    // The same for an expression and a variable that holds its value. So it also serves where a
    // macro repeats the expression without evaluating it.
    void substituteValue(const Substitution &substitution);
    // Applies only to what is written outside its function, and there before any other.
    void substituteOutside(const Substitution &substitution);
    // What a macro's other definitions must call a local, given the token that declares it.
    void renameInMacros(Index declaration, const std::string &name);
    // So the macros in a frame's types must stay as they are here too.
    void expectExpandedHeader() { substitutions_.headerExpandsFrames = true; }
    void setOutside(bool outside) { outside_ = outside; }
    // Whether `substitute` and `renameInMacros` reach what `copyOriginal` writes, too.
    void setShared(bool shared) { shared_ = shared; }

    void text(std::string_view text);
    void freshLine();
    // Adds one unless the output already ends with one.
    void blankLine();
    // Text on a line of its own, such as a directive.
    void line(std::string_view text);
    // The same, but held back until just above the first line that has generated code from now on.
    // By then the input has included what that code needs. One line can wait at a time.
    void lineBeforeGeneratedCode(std::string_view text);
    // Code on a line of its own, which debuggers attribute to the line of `token`.
    void lineAt(Index token, std::string_view text);
    // Starts such a line, without indentation.
    void startLineAt(Index token);
    // What follows belongs to the line of `token`.
    void moveTo(Index token);
    // After a #line that the compiler may skip.
    void forgetLine();
    // Writes the comments and directives that come before `token`.
    void catchUp(Index token);

    // The input's own code, at its place in the file.
    void copy(Range range);
    // The same for a function that stays ordinary, though another copy of it is lowered.
    void copyOriginal(Range range);
    // Code that moves out of its function. A substitution of exactly this range does not apply.
    void hoist(Range range);
    // Part of a declaration, repeated elsewhere without its comments or lines.
    void quote(Range range);

    // These stand before, between and after two copies of some tokens. Each copy gets their
    // comments and directives, and none that follow them. Every #if must end within the range.
    // `macros` are those that the directives change, which the second copy finds as the first did.
    // A use of
    // __COUNTER__ keeps its value.
    void beginCopies(Range range, const std::set<std::string> &macros = {});
    void repeat(Range range, const std::set<std::string> &macros = {});
    void endCopies();

    struct Result {
        std::string text;
        // A token of an #include that would have had to be edited. The text is then unusable.
        std::optional<Index> editedInclude;
        // A token that only Clang knows, from a macro that was expanded.
        std::optional<Index> clangOnly;
        std::vector<MacroWarning> warnings;
    };
    [[nodiscard]] Result finish() const;

    struct Piece {
        enum class Kind : std::uint8_t {
            Text,
            WaitingLine,
            FreshLine,
            BlankLine,
            ForgetLine,
            MoveTo,
            CatchUp,
            BeginCopies,
            GoBack,
            EndCopies,
            Copy,
            Hoist,
            Quote
        };

        Kind kind = Kind::Text;
        Range range;
        std::string text;
        bool outside = false;
        bool isOriginal = false;
    };
    struct Substitutions {
        using ByRange = std::map<std::pair<Index, Index>, Substitution>;

        ByRange everywhere;
        ByRange outside;
        ByRange inOriginals;
        std::set<const Substitution *> values;
        std::map<Index, std::string> newNames, newNamesInOriginals;
        bool headerExpandsFrames = false;
    };

private:
    const Source *source_;
    Mode mode_;
    std::vector<Piece> pieces_;
    Substitutions substitutions_;
    bool outside_ = false;
    bool shared_ = false;
};

// Lays out a file that holds nothing of the input.
std::string formatted(std::string generatedCode);

// The whole text under a heading, with its own lines.
std::string markedCopy(const Source &source, std::string_view heading);

} // namespace yieldc
