// What a yc_await is given, and whether the arms of a yc_race or a yc_all are valid.
#pragma once

#include "cxx/read/file.h"

namespace yieldc::cxx {

// Whether the operand gives a yc_task_status, as the scheduler's calls do.
bool awaitsWaitingCall(Catalog &catalog, const clang::CallExpr *await);
// The yc_await of `for (x : yc_await(generator))`, or null.
const clang::CallExpr *awaitOfGenerator(Catalog &catalog, const clang::CXXForRangeStmt *loop);
// Whether an arm is nothing but a call that gives a task, which counts as awaited.
bool isBareTask(Catalog &catalog, const clang::Expr *arm);

// Whether it, or a coroutine in sight that it runs, may suspend with YC_WAITING.
bool mayWait(Catalog &catalog, const Routine &routine);

// Also warns of each plain range-for that would spin while its generator waits.
void checkWaits(File &file);

} // namespace yieldc::cxx
