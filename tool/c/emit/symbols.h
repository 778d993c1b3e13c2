// The names of everything that is generated at file scope, and which of it a file needs.
#pragma once

#include "c/model/plan.h"
#include "model/options.h"

#include <array>
#include <map>

namespace yieldc {

// Something that is generated for a coroutine f, such as yc_step_f.
enum class Symbol : std::uint8_t {
    Put, // hands over a yielded value
    Get, // takes a received one
    Step,
    Start,  // the body as an ordinary function, which writes the frame only if it suspends
    Cancel, // runs the pending cleanups
    Args,   // stores the arguments, and makes the frame fresh
    Run,    // the rest of Next, where that begins with a shortcut

    // What the forms of these names call.
    Init,
    Next,
    Send,
    Close,
    Result,
    Destroy,
    Clone,
    HandleOf,
    New,

    Type,    // its yc_type
    StepAny, // these four take a void pointer, for Type
    CancelAny,
    NextAny,
    DestroyAny,

    Call,  // pushes an allocated frame
    Enter, // calls Start with an allocated frame if it may, and otherwise does as Call
    Await, // runs a frame to its end on the present fiber

    Checks,   // what -DYC_DEBUG knows of its states
    Unwind,   // runs a series of cleanups
    Entry,    // where a fiber starts
    Abandon,  // what its guard does on yc_destroy
    Returned, // a typedef of its result
    Name,     // the value of __func__
    Locals,   // a struct tag
    Outcome,  // another: the status and the result that Start gives
};

// What a coroutine's own file defines before its step and after it; each follows what it uses.
inline constexpr std::array symbolsBeforeStep{Symbol::Put, Symbol::Get};
inline constexpr std::array symbolsAfterStep{
    Symbol::Args,      Symbol::Run,     Symbol::Init,       Symbol::Next,  Symbol::Send,
    Symbol::Close,     Symbol::Result,  Symbol::Destroy,    Symbol::Clone, Symbol::StepAny,
    Symbol::CancelAny, Symbol::NextAny, Symbol::DestroyAny, Symbol::Type,  Symbol::HandleOf};

// Each file that needs one of these defines it, from the coroutine's Type and Args.
inline bool isDefinedWhereUsed(Symbol symbol) {
    return symbol == Symbol::New || symbol == Symbol::Call || symbol == Symbol::Enter ||
           symbol == Symbol::Await;
}

std::optional<Symbol> symbolFor(Form form);

class Symbols {
public:
    Symbols(const Program &program, const Plans &plans, const Options &options);

    const std::string &name(Index coroutine, Symbol symbol);
    const std::string &cleanupName(Index coroutine, Index cleanup);
    [[nodiscard]] std::string frameTag(Index coroutine) const;
    [[nodiscard]] std::string frameType(Index coroutine) const {
        return "struct " + frameTag(coroutine);
    }

    // Whether the coroutine's own file must define it.
    [[nodiscard]] bool isWanted(Index coroutine, Symbol symbol) const;
    // What another file may do with the coroutine's frame.
    [[nodiscard]] std::vector<Symbol> frameInterface(Index coroutine) const;
    // Whether the generated header offers the frame.
    [[nodiscard]] bool isShared(Index coroutine) const;
    // Ends with a hash of all that the header says of the frame, so that a stale one fails to link.
    std::string sharedName(Index coroutine, Symbol symbol);
    [[nodiscard]] std::string headerGuard() const { return "YC_HEADER_" + fileHash_; }

    // For parameters and locals of generated functions.
    [[nodiscard]] std::string local(const std::string &wish) const;

    // SDCC can't return a handle, and has no compound literals.
    [[nodiscard]] bool isForSdcc() const { return isForSdcc_; }

private:
    void want(Index coroutine, Symbol symbol);
    void wantForCalls(Index caller);
    const std::string &layoutHash(Index coroutine);

    const Program &program_;
    const Plans &plans_;
    bool hasHeader_;
    bool isForSdcc_;
    Names names_;
    std::string fileHash_;
    std::set<std::pair<Index, Symbol>> wanted_;
    std::map<std::pair<Index, Symbol>, std::string> given_;
    std::map<std::pair<Index, Index>, std::string> cleanups_;
    std::map<Index, std::string> hashes_;
};

} // namespace yieldc
