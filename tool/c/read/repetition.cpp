// Two copies of a body must act as one function. Most text can simply stand twice. Not so:
//
//     static int calls;          one object, so it moves to file scope
//     struct pair { ... };       one type, since the copies may share memory; it moves too
//     #define ROW(i) ...         the writer puts the macro back as it was for the second copy
//     #pragma pack(1)            it would reach back into the second copy
//     LOG_ONCE("hello");         a static in a macro, perhaps only under other flags, can't move
//
// Directives are accepted by list. A body with any other is written once.
#include "c/read/repetition.h"

#include "c/read/assembler_names.h"
#include "model/diagnostic.h"

#include <clang/Lex/Lexer.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/ADT/StringSwitch.h>

namespace yieldc {
namespace {

using namespace clang;

// Those that govern only the next statement, or the rest of their block.
bool isLocalPragma(const Words &words) {
    const auto startsWith = [&words](const Words &prefix) {
        return words.size() >= prefix.size() &&
               std::equal(prefix.begin(), prefix.end(), words.begin());
    };
    static const std::vector<Words> local{{"unroll"},          {"nounroll"},      {"STDC"},
                                          {"omp", "simd"},     {"GCC", "unroll"}, {"GCC", "ivdep"},
                                          {"GCC", "novector"}, {"clang", "loop"}, {"clang", "fp"},
                                          {"warning"}};
    return llvm::any_of(local, startsWith);
}

class RepetitionReader {
public:
    RepetitionReader(Context &context, const PreprocessorLog &log, const Body &body)
        : context_(context), log_(log), source_(context.program.source), body_(body),
          sources_(context.ast.getSourceManager()),
          begin_(source_.unitOf(body.root.range.begin).beginOffset),
          end_(source_.unitOf(body.root.range.end - 1).endOffset) {}

    Repetition read(const FunctionDecl *function) {
        // A body that one macro gives whole is written out expanded.
        if (source_.tokens[body_.root.range.begin].unit !=
            source_.tokens[body_.root.range.end - 1].unit)
            readText();
        checkPragmas();
        checkCounters();
        findSharedDeclarations();
        if (definesAssemblerName(function))
            refuse("has assembly that defines a name");
        findLabels(function->getBody());
        std::ranges::sort(found_.labels);
        return std::move(found_);
    }

private:
    void refuse(const std::string &why) {
        if (found_.obstacle.empty())
            found_.obstacle = why;
    }

    [[nodiscard]] Index countInBody(const std::vector<Index> &offsets) const {
        return std::ranges::lower_bound(offsets, end_) - std::ranges::lower_bound(offsets, begin_);
    }

    // In every branch of every #if.
    void readText() {
        const StringRef text = sources_.getBufferData(sources_.getMainFileID());
        Lexer lexer(sources_.getLocForStartOfFile(sources_.getMainFileID()),
                    context_.ast.getLangOpts(), text.begin(), text.begin() + begin_, text.end());
        clang::Token token;
        while (!lexer.LexFromRawLexer(token) &&
               sources_.getFileOffset(token.getLocation()) < end_) {
            if (token.is(tok::raw_identifier))
                checkMacro(token.getRawIdentifier(), token.getLocation());
            if (!token.is(tok::hash) || !token.isAtStartOfLine())
                continue;
            const SourceLocation hash = token.getLocation();
            Words words;
            lexer.setParsingPreprocessorDirective(true);
            for (lexer.LexFromRawLexer(token); !token.isOneOf(tok::eod, tok::eof);
                 lexer.LexFromRawLexer(token))
                words.push_back(token.is(tok::raw_identifier) ? token.getRawIdentifier() : "");
            if (!words.empty())
                addDirective(words, sources_.getFileOffset(hash));
        }
    }

    void addDirective(const Words &words, Index offset) {
        using Sort = Directive::Kind;
        const std::optional<Sort> kind = llvm::StringSwitch<std::optional<Sort>>(words[0])
                                             .StartsWith("if", Sort::If)
                                             .StartsWith("el", Sort::Else)
                                             .Case("endif", Sort::Endif)
                                             .Case("define", Sort::Macro)
                                             .Case("undef", Sort::Macro)
                                             .Case("pragma", Sort::Pragma)
                                             .Case("line", Sort::Other)
                                             .Case("error", Sort::Other)
                                             .Default(std::nullopt);
        const Words rest(words.begin() + 1, words.end());
        if (!kind || rest.size() < (kind == Sort::Macro ? 1 : 0)) {
            refuse("holds a #" + words[0].str());
            return;
        }
        found_.directives.push_back({*kind, offset, kind == Sort::Macro ? rest[0].str() : ""});
        if (kind != Sort::Pragma || isLocalPragma(rest))
            return;
        if (rest.size() < 3 || rest[1] != "diagnostic")
            refuse("holds a #pragma that may outlast it");
        else
            openDiagnostics_ +=
                static_cast<int>(rest[2] == "push") - static_cast<int>(rest[2] == "pop");
    }

    void checkMacro(StringRef word, SourceLocation place) {
        if (word == "_Pragma")
            refuse("holds a _Pragma");
        if (llvm::StringSet<> visited; !isRepeatable(word, place, visited))
            refuse("uses the macro " + inQuotes(word.str()) + ", which can't stand twice");
    }

    // Under all of its definitions, and of the macros that those name.
    bool isRepeatable(StringRef name, SourceLocation place, llvm::StringSet<> &visited) {
        Directives &directives = context_.macros.directives;
        const MacroInfo *macro = directives.macroAt(name, place);
        if ((macro == nullptr && !directives.usersFilesDefine(name)) || isYieldcName(name) ||
            !visited.insert(name).second)
            return true;
        for (const MacroVariant *variant : directives.variantsOf(name, directives.variantOf(macro)))
            for (const StringRef word : variant->words)
                if (word == "static" || word == "constexpr" ||
                    (variant->isSkipped && word == "__COUNTER__") ||
                    (isValidAsciiIdentifier(word) && !isRepeatable(word, place, visited)))
                    return false;
        return true;
    }

    void checkPragmas() {
        if (openDiagnostics_ != 0)
            refuse("leaves a #pragma open");
        for (const LoggedPragma &pragma : log_.pragmasInMacros) {
            const Index offset = sources_.getFileOffset(sources_.getFileLoc(pragma.location));
            if (begin_ <= offset && offset < end_ && !pragma.onlyAffectsWarnings)
                refuse("holds a _Pragma");
        }
    }

    // The second copy has each __COUNTER__ as a number, so the macro around it is written out.
    void checkCounters() {
        Index inUnits = 0;
        for (Index unit = source_.tokens[body_.root.range.begin].unit;
             unit <= source_.tokens[body_.root.range.end - 1].unit; ++unit) {
            inUnits += source_.units[unit].counterUses;
            if (source_.units[unit].counterUses > 0 && isWatched(unit))
                refuse("uses __COUNTER__ in a macro that may vary");
        }
        if (inUnits != countInBody(log_.counterUses))
            refuse("uses __COUNTER__ in a directive");
    }

    // Whether to write it out would add a check or a warning.
    [[nodiscard]] bool isWatched(Index unit) const {
        const MacroNotes &notes = source_.macroNotes;
        return llvm::is_contained(
                   llvm::map_range(notes.warnings,
                                   [](const MacroWarning &each) { return each.ifRewritten; }),
                   unit) ||
               llvm::any_of(notes.checks, [unit](const auto &entry) {
                   return llvm::any_of(entry.second, [unit](const MacroCheck &check) {
                       return check.ifRewritten == unit;
                   });
               });
    }

    // A cleanup's text is written once, in a function of its own.
    [[nodiscard]] bool isDeferred(Index token) const {
        return llvm::any_of(body_.cleanups, [token](const Cleanup &cleanup) {
            return cleanup.statements.contains(token);
        });
    }

    void findSharedDeclarations() {
        std::set<Index> statics;
        for (Index token = body_.root.range.begin; token < body_.root.range.end; ++token)
            if ((context_.map.is(token, "static") || context_.map.is(token, "constexpr")) &&
                !isDeferred(token))
                statics.insert(token);
        for (Index index = 0; index < body_.declarations.size(); ++index) {
            const LocalDeclaration &declaration = body_.declarations[index];
            const Range range = declaration.range;
            const auto first = statics.lower_bound(range.begin);
            const auto last = statics.lower_bound(range.end);
            const bool isStatic = first != last && !declaration.needsSemicolon;
            if (range.empty() || !(isStatic || !declaration.forward.empty()) ||
                isDeferred(range.begin))
                continue;
            found_.sharedDeclarations.insert(index);
            if (isStatic)
                statics.erase(first, last);
        }
        if (!statics.empty())
            refuse("has a static that can't move to file scope");
        if (!found_.sharedDeclarations.empty() && countInBody(log_.pragmas) > 0)
            refuse("has a declaration that would move away from a #pragma");
    }

    void findLabels(const Stmt *code) {
        for (std::vector<const Stmt *> pending{code}; !pending.empty();) {
            const Stmt *next = pending.back();
            pending.pop_back();
            if (isa<LabelStmt>(next))
                found_.labels.push_back(context_.map.token(next->getBeginLoc()));
            llvm::copy_if(next->children(), std::back_inserter(pending),
                          [](const Stmt *child) { return child != nullptr; });
        }
    }

    Context &context_;
    const PreprocessorLog &log_;
    const Source &source_;
    const Body &body_;
    const SourceManager &sources_;
    Index begin_, end_; // offsets
    Repetition found_;
    int openDiagnostics_ = 0;
};

} // namespace

Repetition readRepetition(Context &context, const PreprocessorLog &log,
                          const FunctionDecl *function, const Body &body) {
    return RepetitionReader(context, log, body).read(function);
}

} // namespace yieldc
