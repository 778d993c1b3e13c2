// Makes a setjmp a suspension, which the step around the body answers at once.
#pragma once

#include "c/lower/spill_expressions.h"

namespace yieldc {

// Appends its statements to `before`, and gives the variable that then holds its value.
Index spillSetJump(ExpressionSpiller &expressions, Body &body, Plan &plan, Node call,
                   NodeList &before);

} // namespace yieldc
