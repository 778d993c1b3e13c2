// A coroutine's body, reduced to what lowering cares about: control flow, suspensions and accesses
// to locals. The tokens between a node's children pass through untouched.
#pragma once

#include "model/source.h"

namespace yieldc {

// Each comment gives the children, and what `id` indexes.
enum class Kind : std::uint8_t {
    Absent, // a missing clause

    Statement,    // expressions; any statement without control flow of its own
    Result,       // the value of a StatementExpr, as its last statement
    Block,        // statements; id: scope, or none
    Declaration,  // declarators
    Declarator,   // array bounds, then an initialiser or Absent; id: variable, or none;
                  // extra: the local declaration of a type that its specifiers define, or none
    If,           // condition, then, else
    While,        // condition, body
    DoWhile,      // body, condition
    For,          // init, condition, step, body; id: scope
    Switch,       // condition, body
    Case,         // statement
    Default,      // statement
    Label,        // statement; id: label
    Goto,         // id: label
    ComputedGoto, // expressions; also asm goto, so it may fall through
    Break,
    Continue,
    Return, // value or Absent
    Defer,  // assignments that prepare it; id: cleanup

    Expression, // unsequenced parts
    Access,     // id: variable
    Literal,    // a compound literal's parts; id: its hidden variable
    Temporary,  // a struct value whose array member is used by address; id: its hidden variable
    // Expressions of these kinds exist only where they hold control.
    Wrapper,       // the one operand that gives the value: parentheses, _Generic
    Settled,       // an operand whose evaluation nothing may interleave with; id: type
    Discard,       // the operand of a cast to void
    Not,           // operand
    And,           // left, right
    Or,            // left, right
    Comma,         // left, right
    Conditional,   // condition, then, else; id: type, or none if void
    Elvis,         // condition, else; id: type; extra: the condition's type
    StatementExpr, // Block; id: type, or none if void
    Yield,         // value, if any
    Receive,       // target; id: the type of the pointer to it, or none if it is named directly
    WaitUntil,     // condition
    Call,          // arguments; id: coroutine; extra: type, or none if void
    PointerCall,   // the pointer, then the arguments; id: of Body::pointerCalls; extra: as for Call
    Await,         // the waiting call
    Race,          // arms
    All,           // arms
    SetJump,       // arguments; id: jump target

    // Made by lowering.
    Sequence,    // statements that stand for one
    Braces,      // the same, in a block of their own; id: scope, or none
    Assign,      // value; id: variable
    Take,        // target; true if there was input to assign to it
    Suspend,     // the value or arguments; id: suspension
    RunCleanups, // id: the first to run; extra: the one that stays pending, or none
    Finish,      // leaves the coroutine: value or Absent, then any RunCleanups
    OpenRace,    // id: race
    CancelArms,  // id: race
    StartArm,    // the arguments of its call; id: arm
    StepArm,     // an expression for its status; id: arm
    EndArm,      // the variable that takes its result, if any; id: arm
};

enum class Access : std::uint8_t {
    Read,
    Write,  // replaces the whole value, for certain
    Modify, // may read or write any part
    Lend,   // its address is held for the length of one suspending operation
    Escape, // its address may be kept
};

inline bool holdsAddress(Access access) {
    return access == Access::Lend || access == Access::Escape;
}

enum class Truth : std::uint8_t { Unknown, True, False };

struct Node {
    Kind kind = Kind::Absent;
    Range range; // the tokens that it stands in place of
    Index id = none;
    Index extra = none;
    Access access = Access::Read;
    Truth truth = Truth::Unknown; // of a condition
    bool holdsControl = false;    // an expression that has to become statements
    bool negated = false;         // a Take that is true if there was no input
    bool awaitsInput = false;     // the While around the Suspend of a yc_receive
    bool zeroes = false;          // an initialiser such as {0}
    bool readsItself = false;     // a Declarator such as `box = {.w = 2, .h = box.w}`
    bool isComma = false;         // needs parentheses to be an operand
    bool hasEffect = false;       // may stand as a statement without a warning
    Range specifiers;             // of a Declarator
    // If set, the node is written as this text with a child at each @, instead of as its tokens.
    std::string pattern;
    std::vector<Node> children;
};

inline bool endsInJump(const Node &node) {
    if (node.kind == Kind::Block || node.kind == Kind::Braces || node.kind == Kind::Sequence ||
        node.kind == Kind::Label)
        return !node.children.empty() && endsInJump(node.children.back());
    return node.kind == Kind::Finish || node.kind == Kind::Goto || node.kind == Kind::Break ||
           node.kind == Kind::Continue;
}

// The `do ... while (0)` of a macro is none.
inline bool isLoop(const Node &node) {
    return node.kind == Kind::While || node.kind == Kind::For ||
           (node.kind == Kind::DoWhile && node.children[1].truth != Truth::False);
}

inline const Node &bodyOf(const Node &loop) {
    return loop.kind == Kind::DoWhile ? loop.children[0] : loop.children.back();
}

inline bool isWaitingForm(const Node &node) {
    return node.kind == Kind::Await || node.kind == Kind::Race || node.kind == Kind::All;
}

inline bool isRacePart(const Node &node) {
    return node.kind == Kind::OpenRace || node.kind == Kind::CancelArms ||
           node.kind == Kind::StartArm || node.kind == Kind::StepArm || node.kind == Kind::EndArm;
}

// What an arm of a race runs, below any assignment; or null if that is nothing an arm can run.
inline Node *operationIn(Node &arm) {
    if (arm.kind == Kind::Call || isWaitingForm(arm))
        return &arm;
    if (arm.kind == Kind::Expression || arm.kind == Kind::Wrapper || arm.kind == Kind::Discard)
        for (Node &part : arm.children)
            if (part.holdsControl)
                return operationIn(part);
    return nullptr;
}

// Calls `visit` on the node and on all below it, parents first.
template <class Visitor> void forEachNode(const Node &node, const Visitor &visit) {
    visit(node);
    for (const Node &child : node.children)
        forEachNode(child, visit);
}

// Moves its arguments, where an initializer_list would copy them.
template <class... Nodes> std::vector<Node> nodes(Nodes &&...each) {
    std::vector<Node> all;
    (all.push_back(std::forward<Nodes>(each)), ...);
    return all;
}

} // namespace yieldc
