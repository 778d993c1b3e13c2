// What splitting decides for one full expression: the slots that it needs, and a tree of actions
// that fills them. rewrite/action_printer.h turns both into C++, and `--dump=bodies` lists them.
//
//     print(Name("a") << (ready ? 0 : next()));
//
// becomes
//
//     keep yc_value: Name
//     keep yc_value2: int
//     build yc_value {Name("a")}
//     if ready
//       build yc_value2 {0}
//     else
//       call next() into yc_value2
//     evaluate print(yc_value.take() << yc_value2.take())
//
// A value is the user's tokens, with slots in place of the parts that have run. None suspends.
#pragma once

#include "cxx/model/program.h"

#include <clang/AST/Expr.h>

#include <variant>

namespace yieldc::cxx {

// The template that a slot is declared with; see <yieldc/cxx/slots.hpp> and scalars.hpp.
enum class SlotKind : std::uint8_t {
    InFrame,   // its object exists at every suspension in its scope
    Tracked,   // the frame records whether it does
    Element,   // a part of an object that is not yet complete
    Scalar,    // saved only when the step suspends
    Transient, // a scalar that is dead at every suspension
    Scratch,   // an array or a struct that is
};

namespace declaration {

struct Slot {
    SlotKind kind;
    std::string name;
    Code type;
    FramePart part; // what reports say of it
    Code alignment{};
};
// The slot of a variable, together with its name.
struct Variable {
    SlotKind kind;
    Code type;
    FramePart part;
};
// The slots from here on hold parts of the whole, which is declared after them.
struct PartsOf {
    std::string whole;
};
struct Alias {
    std::string name;
    Code type;
};
struct Typedef {
    Code text; // the user's own declarator
};
// A lambda that gives the value. Its type can be named where the value's text can't be repeated.
struct Maker {
    enum class Gives : std::uint8_t { Copy, Value, Result };
    std::string name;
    Code value;
    Gives gives;
};
// Stands for the target if a value of this type fits there, and otherwise for the temporary.
struct Stage {
    std::string name, type, temporary, target;
};
// Stands for an element whose type only its whole can tell.
struct ElementStage {
    std::string name, owner;
    Code element;
};
// The names that YC_CALLEE_READER declares; see <yieldc/cxx/dependent.hpp>.
struct CalleeReader {
    std::string name, member;
    Code object; // its type
};
// The name that YC_POINTER_TEST declares, in the same header.
struct PointerTest {
    std::string name, member;
};

// Bytes on the stack for the frame of an arm; see <yieldc/cxx/race.hpp>.
struct Room {
    std::string name, call;
};

} // namespace declaration

using Declaration =
    std::variant<declaration::Slot, declaration::Variable, declaration::PartsOf, declaration::Alias,
                 declaration::Typedef, declaration::Maker, declaration::Stage,
                 declaration::ElementStage, declaration::CalleeReader, declaration::PointerTest,
                 declaration::Room>;

struct Action;
using Actions = std::vector<Action>;

namespace action {

// Builds an object in its slot, as `T slot = value;` or `T slot(a, b);` would.
struct Build {
    enum class Syntax : std::uint8_t { Copy, Direct };
    Syntax syntax = Syntax::Copy;
    std::string slot;
    Code arguments; // with their brackets
};
// The same where only the compiler knows how the value's type compares with the slot's.
struct Convert {
    enum class Into : std::uint8_t {
        Slot,
        SlotOrVoid, // which has the value's type, and that may be void
        Result,     // of the coroutine, which may be void
        SlotIfAny,  // which is void unless the value needs a conversion
    };
    Into into;
    std::string slot;
    Code value;
};
struct RunMaker {
    std::string slot, maker;
};
struct Unstage {
    std::string stage;
};
// Points an element's slot at its place in the whole.
struct Aim {
    std::string element;
    Code place;
};
// The whole takes its elements over.
struct Complete {
    std::string whole;
    std::vector<std::string> elements;
};
struct Destroy {
    std::string slot;
    Code condition{}; // a constant; empty for always
};
struct Evaluate {
    Code value;
    bool hasEffect = true; // so that no compiler warns of an unused value
};
struct SetFlag {
    std::string flag;
    Code value;
};
struct Branch {
    Code condition;
    Actions then, otherwise;
};
// See <yieldc/cxx/assumptions.hpp>.
struct Claim {
    std::string what;
    Code proof, subject;
};
// What follows belongs to this expression's line.
struct Line {
    const clang::Expr *origin;
};

// The rest may suspend.

struct Yield {
    enum class Passing : std::uint8_t { Nothing, Copy, Address };
    const clang::Expr *origin;
    Passing passing = Passing::Nothing;
    Code value{};
};
// A loop, each turn of which yields one element of a pack.
struct YieldEach {
    const clang::Expr *origin;
    std::string turn, element;
    Code pattern;
};
struct AwaitInput {
    const clang::Expr *origin;
};
struct WaitUntil {
    const clang::Expr *origin;
    Actions before; // each test
    Code condition;
};
struct Call {
    // Where the callee's frame lies.
    enum class Frame : std::uint8_t { OnStack, Embedded, Allocated, Reused };
    const clang::Expr *origin;
    Frame frame;
    std::string name;   // of the call
    std::string callee; // for reports
    Code key;
    std::string result;            // a slot, or empty
    std::vector<Code> arguments{}; // the object, and then each or a bundle of all
    bool isBundled = false;
    // The slot of an arm. Then this only starts the call, and an Await follows.
    std::string awaiter{};
    std::string room{}; // where that arm's frame lies, unless it is allocated
};
struct Delegate {
    const clang::Expr *origin;
    std::string generator; // a slot
    std::string link;      // empty if each element has to be passed on
};
// Polls an awaiter until it is done, and then destroys it.
struct Await {
    const clang::Expr *origin; // null for an arm that is a bare task
    std::string awaiter;       // a slot
    std::string result;        // a slot, or empty
};
struct Arm {
    Actions start;
    Actions turn; // one Await, or one Race
    Actions finish;
};
struct Race {
    const clang::Expr *origin;
    std::string state; // a slot
    std::vector<Arm> arms;
};

} // namespace action

struct Action {
    std::variant<action::Build, action::Convert, action::RunMaker, action::Unstage, action::Aim,
                 action::Complete, action::Destroy, action::Evaluate, action::SetFlag,
                 action::Branch, action::Claim, action::Line, action::Yield, action::YieldEach,
                 action::AwaitInput, action::WaitUntil, action::Call, action::Delegate,
                 action::Await, action::Race>
        what;
};

inline action::Build copyInto(std::string slot, Code arguments) {
    return {action::Build::Syntax::Copy, std::move(slot), std::move(arguments)};
}
inline action::Build constructIn(std::string slot, Code arguments) {
    return {action::Build::Syntax::Direct, std::move(slot), std::move(arguments)};
}
// As an expression, which a claim can have for its subject.
inline Code codeOf(const action::Build &build) {
    return (build.syntax == action::Build::Syntax::Copy ? "YC_BUILD(" : "YC_CONSTRUCT(") +
           build.slot + ")" + build.arguments;
}

// The decisions so far. Slots come in the order in which they are built, so that they die in the
// right one.
class ActionList {
public:
    void declare(Declaration declaration) { declarations_.push_back(std::move(declaration)); }
    // One that dies with the full expression.
    void noteTemporary(std::string slot, Code condition = {}) {
        temporaries_.push_back({std::move(slot), std::move(condition)});
    }
    template <class What> void add(What what) { actions_.push_back({std::move(what)}); }
    // The actions that `decide` adds, which go nowhere else.
    Actions apart(llvm::function_ref<void()> decide);

    [[nodiscard]] std::size_t temporaryCount() const { return temporaries_.size(); }
    // Destroys the temporaries from the `first` on.
    void endTemporaries(std::size_t first = 0);

    [[nodiscard]] const std::vector<Declaration> &declarations() const { return declarations_; }
    [[nodiscard]] const Actions &all() const { return actions_; }
    // In the order in which they are written, with those inside others.
    void forEach(llvm::function_ref<void(const Action &)> visit) const;

    // Whether it declares anything that a jump may not pass.
    [[nodiscard]] bool declaresObjects() const;
    [[nodiscard]] bool hasSlots() const;
    [[nodiscard]] bool suspends() const;

private:
    std::vector<Declaration> declarations_;
    Actions actions_;
    std::vector<action::Destroy> temporaries_;
};

// One line for each slot and action.
std::vector<Code> describe(const ActionList &list);

} // namespace yieldc::cxx
