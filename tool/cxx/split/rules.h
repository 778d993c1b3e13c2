// The list of what the splitter understands.
//
// Every node that holds a suspension, or runs before one, must have a rule here, even a node that
// Clang adds by itself. Any other is an obstacle, so a construct that nobody has thought about
// costs speed and is never miscompiled. To give one a rule, say what it evaluates and in which
// order in ast/operands.cpp, and what it makes unasked in ast/implicit_operations.cpp.
#pragma once

#include <clang/AST/Expr.h>

namespace yieldc::cxx {

enum class Rule : std::uint8_t {
    None,
    Leaf,         // it evaluates nothing else
    Operands,     // it evaluates each operand once, and then does its own work
    Call,         // the same, with default arguments and parameters; it may be a suspension
    Construction, // the same, and it may take a list
    Braces,       // an array or aggregate, whose elements may be built in place
    List,         // a std::initializer_list, which points at a hidden array
    Temporary,    // it gives an object an address until the end of the full expression
    Load,         // it reads an lvalue
    Discard,      // a cast to void
    Comma,
    ShortCircuit,
    Choice,
    Indivisible, // it may run before a suspension, but nothing inside it can have a slot
};

Rule ruleFor(const clang::Expr *node);
// For a node that is indivisible or has no rule. It completes "suspends in ...".
std::string nameOfConstruct(const clang::Expr *node);

} // namespace yieldc::cxx
