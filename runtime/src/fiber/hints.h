// Which way a branch usually goes, so that a switch runs straight through.
#pragma once

namespace yc::runtime {

[[gnu::always_inline]] inline bool likely(bool condition) {
    return __builtin_expect(condition, true);
}

[[gnu::always_inline]] inline bool unlikely(bool condition) {
    return __builtin_expect(condition, false);
}

} // namespace yc::runtime
