// Misuse of the scheduler's waiting calls, in either language.
#pragma once

#include "model/diagnostic.h"

#include <clang/AST/Expr.h>

namespace yieldc {

bool isTaskStatus(clang::QualType type);

// Warns if a coroutine's statement is a waiting call, which in a task only begins its wait.
void checkDroppedWait(const clang::Expr *statement, Diagnostics &diagnostics);

// Refuses the operand of a yc_await if the wait would outlive a local of an ordinary function:
//
//     yc_task_status send(int value) { return yc_channel_send(channel, &value); }
//
// This sees only bodies in the file, and addresses that are passed on directly. yc_wait_begin looks
// for the rest at run time.
void checkAwaitedHelpers(const clang::Expr *operand, Diagnostics &diagnostics);

} // namespace yieldc
