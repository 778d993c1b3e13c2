// Which way a branch usually goes, so that a switch runs straight through.
#pragma once

// Macros, since Clang drops the hint from a function before it inlines that.
#define YC_LIKELY(condition) __builtin_expect(static_cast<bool>(condition), true)
#define YC_UNLIKELY(condition) __builtin_expect(static_cast<bool>(condition), false)
