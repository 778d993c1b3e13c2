// Keeps operands in order where the tree doesn't show all that they do.
//
//     out << wait()        T{name, wait()}        row[wait()] = value        object.f(wait())
//
// Each has an operand that must be complete before a later one suspends. In a template, "complete"
// may mean read, bound to a reference, or converted, and only an instantiation knows which. One
// question settles it for every kind of expression: what does the operand's user *take* from it?
// The answer comes from the instantiations if they are in sight. A header leaves it to the compiler
// or takes the likely one, and claims that nothing is then read late. Any other case is an
// obstacle.
#pragma once

#include "cxx/split/splitter.h"

namespace yieldc::cxx {

// As operandsOf, but a member that every instantiation calls through is an operand itself.
OrderedOperands operandsInOrder(Splitter &splitter, const clang::Expr *expression);

// Evaluates an operand of a dependent expression now, and gives the text that stands for it.
Code finishInOrder(Splitter &splitter, const clang::Expr *operand, const clang::Expr *user);

// Sees to the parts of any expression that run in order but have no text, such as omitted members.
void checkOrder(Splitter &splitter, const clang::Expr *expression);

} // namespace yieldc::cxx
