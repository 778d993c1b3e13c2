#include "parse/macro_text.h"

#include "parse/macro_choices.h"

#include <llvm/Support/Regex.h>

namespace yieldc {

using namespace clang;

namespace {

bool isOneOf(StringRef word, std::initializer_list<StringRef> words) {
    return llvm::is_contained(words, word);
}

int nestingChange(StringRef word) {
    return static_cast<int>(isOneOf(word, {"(", "[", "{"})) -
           static_cast<int>(isOneOf(word, {")", "]", "}"}));
}

// The index after the bracket that closes the one at `open`, or after a word that opens none.
std::size_t afterGroup(const Words &words, std::size_t open) {
    int depth = 0;
    do
        depth += nestingChange(words[open++]);
    while (depth > 0 && open < words.size());
    return open;
}

bool isAssignmentWord(StringRef word) {
    return word == "++" || word == "--" || isOneOf(word.trim('_'), {"asm"}) ||
           (word.ends_with("=") && !isOneOf(word, {"==", "!=", "<=", ">="}));
}

bool tiesToNativeFrame(StringRef word) {
    return word.ends_with("alloca") || word.ends_with("setjmp") ||
           isOneOf(word.trim('_'), {"cleanup", "builtin_frame_address", "builtin_return_address",
                                    "vfork", "getcontext"});
}

} // namespace

bool onlyLooksAtArguments(StringRef function) {
    static const llvm::Regex names("^(__builtin_)?((f|d|sn?)?printf|f?puts|fflush|syslog|abort|"
                                   "exit|expect|strn?(len|cmp)|memcmp|__assert.*)$");
    return names.match(function);
}

bool isMemberOrTag(const Words &words, std::size_t index) {
    return index > 0 && isOneOf(words[index - 1], {".", "->", "::", "struct", "union", "enum"});
}

void MacroText::Usage::add(const Usage &other) {
    isEvaluated = isEvaluated || other.isEvaluated;
    isAddressed = isAddressed || other.isAddressed;
    isWhole = isWhole || other.isWhole;
    isPassed = isPassed || other.isPassed;
}

class MacroTextReader::Scan {
public:
    Scan(MacroTextReader &reader, const MacroVariant &variant, MacroText &text)
        : reader_(reader), variant_(variant), words_(variant.words), text_(text) {}

    void run() {
        for (std::size_t i = 0; i < words_.size(); ++i) {
            if (isOneOf(words_[i].trim('_'), {"sizeof", "typeof", "decltype"}) && at(i + 1) == "(")
                unevaluatedEnd_ = std::max(unevaluatedEnd_, afterGroup(words_, i + 1));
            readOperator(i);
            readJump(i);
            if (isName(i))
                readName(i);
        }
        readOutermostStatements();
        text_.actsAsCall = actsAsCall();
    }

private:
    // Empty beyond either end.
    [[nodiscard]] StringRef at(std::size_t i) const { return i < words_.size() ? words_[i] : ""; }

    [[nodiscard]] bool isParameter(std::size_t i) const {
        return llvm::is_contained(variant_.parameters, at(i));
    }

    [[nodiscard]] bool isKeyword(std::size_t i) const {
        Preprocessor &preprocessor = reader_.directives_.preprocessor();
        return isValidAsciiIdentifier(at(i)) &&
               preprocessor.getIdentifierInfo(at(i))->isKeyword(preprocessor.getLangOpts());
    }

    [[nodiscard]] bool isName(std::size_t i) const {
        return isValidAsciiIdentifier(at(i)) && at(i) != "_Pragma" &&
               (!isKeyword(i) || isFunctionName(at(i)));
    }

    static bool isFunctionName(StringRef word) {
        return isOneOf(word, {"__func__", "__FUNCTION__", "__PRETTY_FUNCTION__"});
    }

    [[nodiscard]] bool endsOperand(std::size_t i) const {
        return isName(i) || at(i) == "]" || (!at(i).empty() && isDigit(at(i)[0]));
    }

    // As in `int x`, `T x =`, `T *x =` and `typeof(a) x =`.
    [[nodiscard]] bool isDeclared(std::size_t i) const {
        if (!isName(i) || isMemberOrTag(words_, i) || isFunctionName(at(i)) ||
            !isOneOf(at(i + 1), {"=", ";", "[", ",", "(", "{", "__attribute__", ""}))
            return false;
        std::size_t type = i - 1;
        while (isOneOf(at(type), {"*", "&", "const"}))
            --type;
        if (isKeyword(type))
            return !isOneOf(at(type), {"return", "else", "do", "goto", "case", "sizeof", "throw",
                                       "new", "delete", "__extension__"});
        if (isOneOf(at(type), {")", ">"}))
            return at(i + 1) == "=";
        // `a * b` is taken for a product unless something is assigned to it.
        const bool startsStatement =
            isOneOf(at(type - 1), {"", ";", "{", "}", ")", "::", "struct"});
        return isName(type) && (at(i + 1) == "=" || (type + 1 == i && startsStatement));
    }

    // As `checked_malloc(n, __FILE__)` and `(-(x))` do: nothing in it orders or skips its operands.
    [[nodiscard]] bool actsAsCall() const {
        Directives &directives = reader_.directives_;
        std::vector<bool> isInCall{false}; // for each open bracket
        for (std::size_t i = 0; i < words_.size(); ++i) {
            const StringRef word = words_[i];
            const bool isCallee =
                at(i + 1) == "(" || (!variant_.hasParameters && i + 1 == words_.size());
            if (isOneOf(word, {"?", "&&", "||", ";", "{", "#", "##", "sizeof"}) ||
                (word == "," && !isInCall.back()) || directives.usersFilesDefine(word) ||
                (isCallee && isValidAsciiIdentifier(word) &&
                 (!isName(i) || isParameter(i) || word.starts_with("__") ||
                  directives.macroAt(word, reader_.place_) != nullptr)))
                return false;
            if (nestingChange(word) > 0)
                isInCall.push_back(word == "(" && isName(i - 1));
            else if (nestingChange(word) < 0 && isInCall.size() > 1)
                isInCall.pop_back();
        }
        return (variant_.hasParameters || (words_.size() == 1 && isName(0))) &&
               llvm::all_of(variant_.parameters,
                            [this](StringRef each) { return llvm::count(words_, each) == 1; });
    }

    void readOperator(std::size_t i) {
        text_.assigns = text_.assigns || isAssignmentWord(words_[i]);
        if (words_[i] == "<<" && reader_.directives_.preprocessor().getLangOpts().CPlusPlus) {
            text_.mayKeepPointers = true;
            text_.parameters.isPassed = true;
        }
        const bool pastes = words_[i] == "##" && at(i - 1) != ",";
        if (pastes || words_[i] == "#") {
            text_.quotes = true;
            text_.quotesOutsideAssert = text_.quotesOutsideAssert || variant_.name != "assert";
        }
        if (pastes && !variant_.isSystem && (isParameter(i - 1) || isParameter(i + 1)))
            text_.control.insert("##"); // the result may name anything
    }

    void readJump(std::size_t i) {
        const StringRef word = words_[i];
        if (isOneOf(word, {"for", "while", "switch"}) && at(i + 1) == "(") {
            const std::size_t body = afterGroup(words_, i + 1);
            if (at(body) == "{")
                loopEnd_ = std::max(loopEnd_, afterGroup(words_, body));
        } else if (word == "do" && at(i + 1) == "{") {
            loopEnd_ = std::max(loopEnd_, afterGroup(words_, i + 1));
        }
        const bool isCaught = i < loopEnd_;
        if (word == "goto" && isName(i + 1) && !isParameter(i + 1))
            text_.control.insert(at(i + 1));
        if (isOneOf(word, {"return", "goto"}) || tiesToNativeFrame(word) ||
            (word.starts_with("yc_") && at(i + 1) == "(") ||
            (!isCaught && isOneOf(word, {"break", "continue", "case"})))
            text_.control.insert(word);
    }

    [[nodiscard]] MacroText::Usage usageAt(std::size_t i) const {
        std::size_t before = i - 1, after = i + 1;
        while (at(before) == "(")
            --before;
        while (at(after) == ")")
            ++after;
        MacroText::Usage usage;
        usage.isEvaluated = i >= unevaluatedEnd_ && at(i - 1) != "#";
        if (!usage.isEvaluated)
            return usage;
        usage.isAddressed = at(before) == "&" && !endsOperand(before - 1) && at(after) != "->";
        usage.isWhole = at(after) != "[";
        usage.isPassed = isOneOf(at(i - 1), {"(", ",", "{", "=", "<<", "##", ""}) &&
                         isOneOf(at(i + 1), {")", ",", "}", ";", "<<", ".", ""});
        return usage;
    }

    void readName(std::size_t i) {
        const StringRef word = words_[i];
        const bool isCalled = at(i + 1) == "(" || isParameter(i + 1); // as in `printf x`
        if (isParameter(i)) {
            text_.parameters.add(usageAt(i));
            text_.mayKeepPointers = text_.mayKeepPointers || isCalled;
            return;
        }
        // A C++ assert has __PRETTY_FUNCTION__, though its header has a branch for C too.
        if (word == "__func__" && variant_.isSystem && variant_.isSkipped &&
            reader_.directives_.preprocessor().getLangOpts().CPlusPlus)
            return;
        if (isMemberOrTag(words_, i) || isDeclared(i))
            text_.otherWords.insert(word);
        if (!isMemberOrTag(words_, i))
            text_.names[word].add(usageAt(i));
        Directives &directives = reader_.directives_;
        const MacroVariant *taken = directives.variantOf(directives.macroAt(word, reader_.place_));
        if (isCalled && taken == nullptr && !onlyLooksAtArguments(word))
            text_.mayKeepPointers = true;
        if (word == variant_.name || isYieldcName(word))
            return;
        // A library's skipped branch may define its own helpers.
        const MacroVariant *neighbour = taken == nullptr && variant_.isSystem ? &variant_ : taken;
        for (const MacroVariant *inner : directives.variantsOf(word, neighbour))
            addInner(*inner, i);
    }

    void addInner(const MacroVariant &macro, std::size_t i) {
        const MacroText inner = reader_.of(macro);
        for (const auto &[name, usage] : inner.names) {
            text_.names[name].add(usage);
            text_.names[name].isInInnerMacro = true;
        }
        text_.otherWords.insert(inner.otherWords.begin(), inner.otherWords.end());
        text_.control.insert(inner.control.begin(), inner.control.end());
        text_.isSelfContained = text_.isSelfContained && (inner.isSelfContained || isNested(i));
        text_.assigns = text_.assigns || inner.assigns;
        text_.mayKeepPointers = text_.mayKeepPointers || inner.mayKeepPointers;
        const std::size_t end = at(i + 1) == "(" ? afterGroup(words_, i + 1) : i + 1;
        for (std::size_t argument = i + 1; argument < end; ++argument) {
            if (!isName(argument) || isMemberOrTag(words_, argument))
                continue;
            MacroText::Usage &usage =
                isParameter(argument) ? text_.parameters : text_.names[at(argument)];
            usage.isAddressed = usage.isAddressed || inner.parameters.isAddressed;
            if (inner.quotes && (isParameter(argument) || variant_.name.empty())) {
                text_.quotes = true;
                text_.quotesOutsideAssert = text_.quotesOutsideAssert || inner.quotesOutsideAssert;
                // What a failed assert prints is not the program's result.
                text_.quotesAfterExpanding =
                    text_.quotesAfterExpanding || inner.quotesAfterExpanding || !macro.isSystem;
            }
        }
    }

    [[nodiscard]] bool isNested(std::size_t index) const {
        int depth = 0;
        for (std::size_t i = 0; i < index; ++i)
            depth += nestingChange(words_[i]);
        return depth > 0;
    }

    void reachesOutside(StringRef word) {
        text_.isSelfContained = false;
        text_.control.insert(word);
    }

    void readOutermostStatements() {
        int depth = 0;
        for (const StringRef word : words_)
            if (depth += nestingChange(word); depth < 0)
                reachesOutside("}");
        if (depth > 0)
            reachesOutside("{");
        int unfinishedDoLoops = 0;
        for (std::size_t i = 0; i < words_.size(); i = afterGroup(words_, i)) {
            const StringRef word = words_[i];
            const bool isLast = i + 1 == words_.size();
            unfinishedDoLoops += word == "do" ? 1 : 0;
            if (word == "while" && unfinishedDoLoops > 0)
                --unfinishedDoLoops;
            else if (isOneOf(word, {"if", "for", "while", "switch"})
                         ? isLast || afterGroup(words_, i + 1) == words_.size()
                         : isOneOf(word, {"static", "extern", "typedef"}) ||
                               (word == "else" && (isLast || i == 0)))
                reachesOutside(word);
            else if (isDeclared(i) ||
                     (isName(i) && at(i + 1) == ":" && isOneOf(at(i - 1), {"", ";"})))
                reachesOutside("a declaration");
        }
        if (unfinishedDoLoops > 0)
            reachesOutside("do");
    }

    MacroTextReader &reader_;
    const MacroVariant &variant_;
    const Words &words_;
    MacroText &text_;
    std::size_t unevaluatedEnd_ = 0;
    std::size_t loopEnd_ = 0; // of the braces of its own loop or switch
};

const MacroText &MacroTextReader::of(const MacroVariant &variant) {
    // Macros that name each other find the entry, unfinished.
    const auto [entry, isNew] = known_.try_emplace(&variant);
    if (isNew)
        Scan(*this, variant, entry->second).run();
    return entry->second;
}

MacroText MacroTextReader::of(const MacroVariant &variant, const Words &arguments) {
    std::size_t last = 0; // where the last argument starts
    for (std::size_t i = 0; i < arguments.size(); i = afterGroup(arguments, i))
        last = arguments[i] == "," ? i + 1 : last;
    if (variant.parameters.empty() || last == arguments.size() || arguments[last] != "(" ||
        afterGroup(arguments, last) != arguments.size())
        return of(variant);
    // As in TRACE(("%d", n)). Its brackets are put where the parameter stands.
    MacroVariant bracketed = variant;
    bracketed.words.clear();
    for (const StringRef word : variant.words) {
        const bool followsName =
            !bracketed.words.empty() && isValidAsciiIdentifier(bracketed.words.back());
        if (word == variant.parameters.back() && followsName)
            bracketed.words.insert(bracketed.words.end(), {"(", word, ")"});
        else
            bracketed.words.push_back(word);
    }
    MacroText text;
    Scan(*this, bracketed, text).run();
    return text;
}

MacroText MacroTextReader::ofArguments(const Words &words) {
    MacroVariant nameless;
    nameless.words = words;
    MacroText text;
    Scan(*this, nameless, text).run();
    return text;
}

bool MacroTextReader::isDecoration(const MacroVariant &variant) {
    const Words &words = variant.words;
    for (const StringRef word : words)
        if (isOneOf(word.trim('_'), {"cleanup", "vector_size", "mode", "aligned", "packed"}))
            return false;
    for (std::size_t i = 0; i < words.size(); i = afterGroup(words, i)) {
        const StringRef word = words[i].trim('_');
        if (isOneOf(word, {"attribute", "declspec"}) && i + 1 < words.size())
            ++i;
        else if (!isOneOf(word, {"[", "inline", "forceinline", "restrict", "extension", "register",
                                 "Noreturn"}))
            return false;
    }
    return true;
}

} // namespace yieldc
