#include "cxx/audit/printed_body.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSwitch.h>

namespace yieldc::cxx::audit {

namespace {

using Storage = PrintedSlot::Storage;
using Content = PrintedSlot::Content;
using Spellings = std::initializer_list<std::string_view>;

constexpr std::string_view positionPrefix = "yc_at_";

Storage storageOf(llvm::StringRef kind) {
    if (llvm::is_contained({"in_frame", "tracked", "element"}, kind))
        return Storage::Frame;
    return llvm::StringSwitch<Storage>(kind)
        .Case("scalar", Storage::Saved)
        .Case("transient", Storage::Transient)
        .Default(Storage::Scratch);
}

class BodyReader {
public:
    BodyReader(const std::vector<Word> &words, const llvm::DenseMap<Index, Index> &pointTokens)
        : words_(words), pointTokens_(pointTokens), end_(words.size()), closers_(end_, end_) {
        std::vector<Index> open;
        for (Index at = 0; at < end_; ++at)
            if (is(at, {"(", "[", "{"})) {
                open.push_back(at);
            } else if (is(at, {")", "]", "}"}) && !open.empty()) {
                closers_[open.back()] = at;
                open.pop_back();
            }
    }

    PrintedBody read() {
        openBlock(/*isBranch=*/false);
        for (Index at = 0; at < end_;)
            at = readNext(at);
        while (!scopes_.empty())
            closeBlock();
        return std::move(body_);
    }

private:
    struct Scope {
        Index block;
        std::vector<Index> slots;
    };

    [[nodiscard]] bool is(Index at, Spellings texts) const {
        return at < end_ && llvm::is_contained(texts, words_[at].text);
    }
    [[nodiscard]] bool isGenerated(Index at, Spellings texts) const {
        return is(at, texts) && words_[at].token == none;
    }
    // The word after this one, or after the brackets that it opens.
    [[nodiscard]] Index after(Index at) const {
        return std::min(end_, (is(at, {"(", "[", "{"}) ? closers_[at] : at) + 1);
    }
    [[nodiscard]] Index next(Index at, Spellings texts) const {
        while (at < end_ && !is(at, texts))
            at = after(at);
        return at;
    }
    [[nodiscard]] Index afterTemplateArguments(Index open) const {
        unsigned depth = 0;
        for (Index at = open; at < end_ && !is(at, {";", ")", "}"}); at = after(at)) {
            if (isGenerated(at, {"<"}))
                ++depth;
            else if (isGenerated(at, {">"}) && --depth == 0)
                return at + 1;
        }
        return open + 1;
    }
    [[nodiscard]] Index now() const { return body_.statements.size(); }

    void openBlock(bool isBranch) {
        body_.blocks.push_back(
            {{now(), none}, scopes_.empty() ? none : scopes_.back().block, isBranch});
        scopes_.push_back({static_cast<Index>(body_.blocks.size() - 1), {}});
    }

    void closeBlock() {
        body_.blocks[scopes_.back().block].statements.end = now();
        for (const Index index : scopes_.back().slots) {
            PrintedSlot &slot = body_.slots[index];
            slot.end = std::min(slot.end, now());
            visible_[slot.name].pop_back();
        }
        scopes_.pop_back();
    }

    // Reads a brace, a label or a statement, and gives the word after it.
    Index readNext(Index at) {
        const bool followsTest = std::exchange(followsTest_, false);
        if (is(at, {"{"})) {
            openBlock(followsTest);
        } else if (is(at, {"}"}) && scopes_.size() > 1) {
            closeBlock();
        } else if (words_[at].point != none) {
            addSuspension(pointTokens_.lookup(words_[at].point));
        } else if (words_[at].turn != none) {
            addSuspension(words_[at].turn);
        } else if (is(at, {"else", "do", "try", "__extension__", "YC_BEGIN_ATTRIBUTES",
                           "YC_END_ATTRIBUTES", "}"})) {
            followsTest_ = is(at, {"else"});
        } else if (is(at, {"["}) && is(at + 1, {"["})) {
            return after(at);
        } else if (is(at, {"case"}) || is(at + 1, {":"})) {
            return afterLabel(at);
        } else if (is(at, {"if", "while", "for", "switch", "catch", "YC_WHILE_SUSPENDED"})) {
            const Index open = next(at, {"(", "{"}); // `if consteval` has no brackets
            const Index end = is(open, {"("}) ? after(open) : open;
            addStatement({at, end});
            followsTest_ = is(at, {"if"});
            return end;
        } else {
            const Index end = next(at, {";", "}"});
            readSimple({at, end});
            return is(end, {";"}) ? end + 1 : end;
        }
        return at + 1;
    }

    [[nodiscard]] Index afterLabel(Index at) const {
        at = next(at, {":", "?"});
        while (is(at, {"?"}))
            at = next(afterLabel(at + 1), {":", "?"});
        return at + 1;
    }

    void readSimple(Range words) {
        const Index at = words.begin;
        if (isGenerated(at, {"using"}) && words_[at + 1].text.starts_with(positionPrefix))
            declareTemporary(words_[at + 1].text.substr(positionPrefix.size()), at + 7);
        if (isGenerated(at, {"using", "typedef", "YC_SLOT", "YC_TRY_BINDING"}) ||
            (is(at, {"union", "struct"}) && words_[at + 1].token == none)) // one that had no name
            return;
        if (isGenerated(at, {"auto"}) && isGenerated(at + 2, {"="}) && isGenerated(at + 3, {"["})) {
            lambdas_[words_[at + 1].text] = {next(at, {"{"}), words.end};
        } else if (isGenerated(at, {"YC_LOCAL", "YC_CONSTRUCT_LOCAL", "YC_REFERENCE",
                                    "YC_DECLARE_LOCAL"})) {
            declareVariable(at, words.end);
        } else {
            addStatement(words);
        }
    }

    PrintedSlot &declare(const std::string &name, Index kind) {
        visible_[name].push_back(body_.slots.size());
        scopes_.back().slots.push_back(body_.slots.size());
        return body_.slots.emplace_back(
            PrintedSlot{.name = name, .storage = storageOf(words_[kind].text)});
    }

    // YC_LOCAL(name, kind, ...) initializer
    void declareVariable(Index macro, Index end) {
        const Index slot = body_.slots.size();
        declare("yc_slot_" + words_[macro + 2].text, macro + 4).content =
            is(macro, {"YC_REFERENCE"}) ? Content::NoObject : Content::Unknown;
        addStatement({after(macro + 1), end});
        if (!is(macro, {"YC_DECLARE_LOCAL"}))
            body_.statements.back().fills = slot;
    }

    // using yc_at_name = yc::impl::kind<type, ...>
    void declareTemporary(const std::string &name, Index kind) {
        PrintedSlot &slot = declare(name, kind);
        const Index type = kind + 2;
        if (is(type, {"bool"}) || (is(type, {"decltype"}) && is(type + 6, {"address_of"})))
            slot.content = Content::NoObject;
        if (is(type + 4, {"plain"}))
            slot.content = Content::Copy;
        if (is(type + 4, {"arrows"}))
            slot.content = Content::Proxies;
        if (!is(type, {"YC_TYPE_OF"}) || !is(after(type + 1), {","}))
            return;
        const Index first = words_[type + 2].token;
        const Index last = words_[after(type + 1) - 2].token;
        if (first != none && last != none) {
            slot.content = Content::Written;
            slot.written = {first, last + 1};
        }
    }

    void addSuspension(Index token) {
        lastSuspension_ = token;
        body_.suspensions[token] = {now(), std::exchange(lastStart_, none)};
        body_.withTokens.push_back(now());
        body_.suspending.push_back(now());
        body_.statements.push_back({.block = scopes_.back().block, .token = token});
    }

    void addStatement(Range words) {
        PrintedStatement statement{.block = scopes_.back().block};
        usesValues_ = false;
        evaluate(words, statement);
        if (statement.fills != none) {
            PrintedSlot &slot = body_.slots[statement.fills];
            slot.lastFill = now();
            slot.defaults = usesValues_ ? 0 : statement.defaults + 1;
        }
        if (statement.token != none)
            body_.withTokens.push_back(now());
        body_.statements.push_back(statement);
    }

    void evaluate(Range words, PrintedStatement &statement) {
        for (Index at = words.begin; at < words.end;) {
            const Word &word = words_[at];
            if (word.token != none) {
                addToken(at++, statement);
            } else if (is(at,
                          {"decltype", "sizeof", "YC_TYPE_OF", "YC_CLAIM", "YC_IS_REFERENCE"}) ||
                       (is(at, {"finish"}) && is(at - 1, {"::"}))) { // `start` stands for the call
                at = after(at + 1);
            } else if (is(at, {"<"}) && is(at - 2, {"::"})) {
                at = afterTemplateArguments(at);
            } else if (is(at, {"YC_BUILD", "YC_CONSTRUCT", "build_by", "convert"})) {
                statement.fills = slotToFill(at + 2);
                at += 3;
            } else if (is(at, {"start", "start_with"}) && is(at - 1, {"::"})) {
                lastStart_ = now();
                const bool isArm = is(at + 2, {"*"}); // whose awaiter delivers the result
                const Index result = isArm ? at + 5 : next(at + 2, {"yc_ctx"}) + 2;
                if (!isArm && is(result + 1, {","}))
                    statement.fills = slotToFill(result);
                at = result + 1;
            } else if (is(at, {"deliver"})) {
                addDelivery(at, statement);
                at = after(at + 1);
            } else if (const auto lambda = lambdas_.find(word.text); lambda != lambdas_.end()) {
                evaluate(lambda->second, statement);
                ++at;
            } else {
                addMention(at++, statement);
            }
        }
    }

    // (*awaiter).deliver(result)
    void addDelivery(Index at, PrintedStatement &statement) {
        if (is(at + 3, {")"}))
            statement.fills = slotToFill(at + 2);
        // It follows the suspension and one test. A bare task's turn is no suspension.
        if (!body_.suspending.empty() && now() == body_.suspending.back() + 2) {
            PrintedSuspension &suspension = body_.suspensions[lastSuspension_];
            suspension.awaiter = slotNamed(at - 3);
            suspension.delivery = now();
        }
    }

    void addToken(Index at, PrintedStatement &statement) {
        PrintedToken &printed = body_.tokens[words_[at].token];
        printed = {std::min(printed.statement, now()), printed.count + 1};
        usesValues_ = true;
        if (!is(at, {"(", ")", "{", "}", ",", ";"}))
            statement.token = std::min(statement.token, words_[at].token);
    }

    [[nodiscard]] Index slotNamed(Index at) const {
        const auto found = visible_.find(words_[at].text);
        return found == visible_.end() || found->second.empty() ? none : found->second.back();
    }

    // The coroutine's result and a stage are filled like slots, and not declared like them.
    Index slotToFill(Index at) {
        if (const Index slot = slotNamed(at); slot != none)
            return slot;
        body_.slots.push_back({.name = words_[at].text});
        return body_.slots.size() - 1;
    }

    void addMention(Index at, PrintedStatement &statement) {
        const Index index = slotNamed(at);
        if (index == none)
            return;
        PrintedSlot &slot = body_.slots[index];
        if (is(at + 1, {"."}) && is(at + 2, {"reset"})) {
            slot.end = std::min(slot.end, now());
            slot.resets.push_back(now());
        } else {
            slot.uses.push_back(now());
            slot.backsList = slot.backsList || is(at - 3, {"list_over"});
            statement.defaults += slot.defaults;
            usesValues_ = usesValues_ || slot.defaults == 0;
        }
    }

    const std::vector<Word> &words_;
    const llvm::DenseMap<Index, Index> &pointTokens_;
    const Index end_;
    std::vector<Index> closers_; // of the words that open brackets
    PrintedBody body_;
    std::vector<Scope> scopes_;
    llvm::StringMap<std::vector<Index>> visible_; // slots by name, the innermost last
    llvm::StringMap<Range> lambdas_;              // generated ones, which run where they are named
    Index lastStart_ = none;
    Index lastSuspension_ = none; // its token
    bool followsTest_ = false;
    bool usesValues_ = false; // the current statement takes something from the input's tokens
};

} // namespace

Index PrintedBody::previousWithToken(Index statement) const {
    const auto next = llvm::lower_bound(withTokens, statement);
    return next == withTokens.begin() ? none : *std::prev(next);
}

Index PrintedBody::nextWithToken(Index statement) const {
    const auto next = llvm::lower_bound(withTokens, statement);
    return next == withTokens.end() ? none : *next;
}

PrintedBody readPrinted(const std::vector<Word> &words,
                        const llvm::DenseMap<Index, Index> &pointTokens) {
    return BodyReader(words, pointTokens).read();
}

} // namespace yieldc::cxx::audit
