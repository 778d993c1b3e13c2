// One function while it is being rewritten: its slots, stops and resume points so far.
//
// The rewriter goes through the body in order, and this knows where it is: which slot came last in
// scope, so that the next can lie after it, and which stop a resume would have passed last. Both go
// back to what they were at the end of a Step::SlotScope.
#pragma once

#include "cxx/split/actions.h"
#include "cxx/split/body.h"

namespace yieldc::cxx {

// The names that YC_LOCAL makes from a variable's.
inline std::string slotOf(const std::string &variable) {
    return "yc_slot_" + variable;
}
inline std::string typeAliasOf(const std::string &variable) {
    return "yc_type_of_" + variable;
}

class Step : public Body {
public:
    enum class Role : std::uint8_t {
        Stackless,
        Trial, // the same, but only to find obstacles
        OnStack,
        TrialOnStack,
        AsWritten, // on a stack, and blind to the suspensions
        Loop,      // holds the temporaries of a range-for in which nothing suspends
    };
    // Everything that it adds to the program is taken back unless it is kept.
    Step(File &file, Routine &routine, Role role, Names &names);
    Step(const Step &) = delete;
    Step &operator=(const Step &) = delete;
    ~Step();

    const bool isAsWritten;
    std::vector<Obstacle> obstacles;
    const bool isTrial;               // so it must edit no text
    bool keepsDependentWhole = false; // an expression that suspends on a stack
    bool isInUsersSwitch = false;
    std::vector<Substitution> substitutions;

    [[nodiscard]] Index function() const { return index_; }
    [[nodiscard]] LoweredFunction &model() const { return file.program.functions[index_]; }
    void keep() { isKept_ = true; }

    void obstacle(clang::SourceLocation location, std::string what) {
        obstacles.push_back({toModel(location), std::move(what)});
    }

    // The variable that a callee's status waits in.
    std::string status();
    [[nodiscard]] Code declareStatus() const;

    // Declares a slot after the last one in scope. `part` is what reports say of it.
    Code declareSlot(SlotKind kind, const Code &type, const std::string &name, FramePart part,
                     const Code &alignment = {});
    // The same with YC_LOCAL or another macro of its kind. `initializer` follows the macro.
    Code declareLocal(const std::string &macro, SlotKind kind, const Code &type, FramePart variable,
                      const Code &initializer = {});
    // The slots from here on hold parts of `whole`, which is declared after them.
    void beginParts(const std::string &whole) { firstParts_.try_emplace(whole, slots_.size()); }
    // The template arguments that place something else there, as in "yc_at_yc_a, 3".
    std::string nextPart(FramePart part);

    // Gives the stop's label. Until the scope ends, resume points lie behind it.
    Code openStop();
    // The same for one of several blocks that `entry` leads to.
    void openSibling(Index entry);
    [[nodiscard]] Index stop() const { return stop_; }
    [[nodiscard]] Code dispatch() const;
    // Takes back the last stop, which turned out to pass no declaration.
    void dropStop();
    // A `break` leaves the scopes of the stops that were opened after `outer`.
    void noteBreak(Index outer);

    Code suspend(const clang::Expr *suspension, const std::string &action, const Code &status,
                 const Code &whenCancelled = "YC_DONE");
    [[nodiscard]] const std::vector<const clang::Expr *> &resumed() const { return resumed_; }

    // Ends the slots and stops that are declared while it lives.
    class SlotScope {
    public:
        explicit SlotScope(Step &step)
            : step_(step), previous_(step.previous_), stop_(step.stop_) {}
        SlotScope(const SlotScope &) = delete;
        SlotScope &operator=(const SlotScope &) = delete;
        ~SlotScope() {
            step_.previous_ = previous_;
            step_.stop_ = stop_;
        }

        // Goes before the closing brace.
        [[nodiscard]] Code end() const;

    private:
        Step &step_;
        std::string previous_;
        Index stop_;
    };

private:
    Code finishSlot(SlotKind kind, const std::string &name);

    Index index_, firstStop_, firstPoint_;
    Index stop_ = none;
    std::string previous_;
    std::string status_;
    std::vector<std::string> slots_;
    std::map<std::string, std::size_t> firstParts_;
    std::vector<const clang::Expr *> resumed_; // for each resume point
    bool breaksInExpression_ = false;
    bool isKept_ = false;
};

} // namespace yieldc::cxx
