// Follows a value from the operation that makes it to the one that takes it, and checks the lives
// of the temporaries on that way.
//
// The implicit steps between the two have no tokens, so only the slots show when they run:
//
//     print(name(), wait());       // print takes a const Text &, and name() gives a Name
//
//     YC_BUILD(yc_a){name()};      // yc_a has the written type, so it holds the Name
//     YC_BUILD(yc_b){yc_a.take()}; // yc_b has another, and so holds the Text
//     ...wait...
//     print(yc_b.take(), ...);     // what is left of the way runs here
//
// A temporary that no slot holds dies with the statement that makes it. That is right only in the
// last statement of the full expression.
#pragma once

#include "cxx/audit/comparison.h"

namespace yieldc::cxx::audit {

// An operation, and then the implicit steps, brackets, commas and ?: that pass its value on.
using Way = llvm::ArrayRef<const clang::Expr *>;

// The operand whose value an implicit step or a pair of brackets takes, or null.
const clang::Expr *passedOn(const EditedText &text, const clang::Expr *step);

// The operation at the end of a way.
struct Taker {
    enum class Kind : std::uint8_t {
        Operation, // or the object that the value initialises
        Nothing,   // the value is discarded
        Coroutine, // whose parameter lasts until it has finished
    };

    Kind kind = Kind::Operation;
    Index statement = none; // none if the output has other words for it
    Index last = 0;         // the last statement of the full expression that may follow
};

// When a step runs, as far as the text shows.
struct Moment {
    Index earliest = 0;
    Index latest = none;
};

// For one full expression.
class Temporaries {
public:
    Temporaries(Comparison &comparison, const clang::Expr *whole, Owner owner)
        : comparison_(comparison), whole_(whole), owner_(owner) {}

    // Gives a moment for each step. `statement` is that of the first.
    std::vector<Moment> follow(Way way, Index statement, const Taker &taker);
    // Slots die in the reverse order of their declarations.
    void checkOrderOfDeaths();

private:
    struct Object {
        Range steps; // that stand for it
        const clang::Expr *maker = nullptr;
        bool isTemporary = false; // and its death could be noticed
        bool hasDestructor = false;
        bool isExtended = false;
        bool isHeld = false;
    };

    [[nodiscard]] std::vector<Object> objectsOn(Way way, const Taker &taker) const;
    [[nodiscard]] Index writtenStep(Way way, const PrintedSlot &slot) const;
    void checkSlot(const Object &object, Index slot, const Taker &taker);
    void checkUnheld(const Object &object, Moment moment, const Taker &taker);
    void checkDefaults(const clang::Expr *call, Moment moment, const Taker &taker);
    [[nodiscard]] std::string describe(const Object &object) const;

    Comparison &comparison_;
    const clang::Expr *whole_;
    Owner owner_;
    std::map<Index, Object> held_; // those with destructors, by slot
};

} // namespace yieldc::cxx::audit
