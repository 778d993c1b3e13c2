// Checks the arguments of suspensions and driver forms, which Clang takes as `...`.
#pragma once

#include "c/read/context.h"

namespace yieldc {

// A yield, receive, wait or call in the coroutine `user`. False after reporting an error.
bool checkSuspension(Context &context, const clang::CallExpr *call, Index user);

// Which form this is, or nothing after reporting an error.
std::optional<Form> checkDriverForm(Context &context, const clang::CallExpr *call);

} // namespace yieldc
