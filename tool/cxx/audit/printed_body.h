// What a rewritten body does, as its text alone shows. The rewriter tells it nothing, so the two
// can't share a mistake.
//
//     {
//         using yc_at_yc_value = yc::impl::tracked<YC_TYPE_OF(Lock(m)), ...>;   a slot
//         YC_BUILD(yc_value){Lock(m)};      0 fills it; `Lock(m)` runs here
//         return yc_ctx.suspend(...);       1
//     resume:                               2 is the suspension
//         use(yc_value.take());             3 uses the slot
//     }                                     the slot ends before 4
//
// Statements are numbered in the order of the text, and "when" is always such a number. The head
// of an `if` or a loop counts as a statement.
#pragma once

#include "cxx/audit/words.h"

#include <llvm/ADT/DenseMap.h>

namespace yieldc::cxx::audit {

struct PrintedSlot {
    enum class Storage : std::uint8_t {
        Frame,
        Saved,     // a scalar in the step, which is copied to the frame and back
        Transient, // a scalar in the step
        Scratch,   // any object in the step
    };
    enum class Content : std::uint8_t {
        Unknown,  // only the compiler can work out its type
        Written,  // the value of the tokens `written`, before any conversion
        Copy,     // a value, even of what gives a reference
        Proxies,  // what each operator-> of a chain returns
        NoObject, // a truth value, a pointer or a reference
    };

    std::string name;
    Storage storage = Storage::Frame;
    Content content = Content::Unknown;
    Range written{};
    Index end = none; // it is gone in this statement; none if it was never declared
    Index lastFill = 0;
    bool backsList = false; // an initializer_list is made to point at it
    std::vector<Index> uses{};
    std::vector<Index> resets{}; // the statements that destroy its object
    // If it is filled from none of the input's tokens, as with a default argument: how many such
    // slots went into it, itself included.
    unsigned defaults = 0;
};

struct PrintedStatement {
    Index block = 0;
    Index fills = none;    // a slot
    Index token = none;    // the first of the input's in it that is no mere punctuation
    unsigned defaults = 0; // the sum over the slots that it uses
};

struct PrintedBlock {
    Range statements;
    Index outer = none;
    bool isBranch = false; // of an `if` or an `else`
};

struct PrintedSuspension {
    Index statement = none;
    Index start = none; // the statement that passed the arguments, if it is a call
    // If it has an awaiter: that slot, and the statement that takes the result from it.
    Index awaiter = none, delivery = none;
};

struct PrintedToken {
    Index statement = none; // the first that evaluates it
    unsigned count = 0;
};

struct PrintedBody {
    std::vector<PrintedStatement> statements;
    std::vector<PrintedBlock> blocks;
    std::vector<PrintedSlot> slots; // in the order of their declarations
    llvm::DenseMap<Index, PrintedToken> tokens;
    llvm::DenseMap<Index, PrintedSuspension> suspensions; // by the token that ends the call
    std::vector<Index> withTokens;                        // the statements that have a `token`
    std::vector<Index> suspending;                        // and those that are suspensions

    [[nodiscard]] PrintedToken find(Index token) const {
        return token == none ? PrintedToken() : tokens.lookup(token);
    }
    // The nearest statement with a `token` that is before this one, or is this or a later one.
    [[nodiscard]] Index previousWithToken(Index statement) const;
    [[nodiscard]] Index nextWithToken(Index statement) const;
};

// `pointTokens` gives the token that stands for each resume point.
PrintedBody readPrinted(const std::vector<Word> &words,
                        const llvm::DenseMap<Index, Index> &pointTokens);

} // namespace yieldc::cxx::audit
