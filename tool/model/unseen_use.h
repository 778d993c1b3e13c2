// A use of a variable that the syntax tree lacks, such as that of `n` in `assert(n > 0)` under
// NDEBUG. The output has it if it is compiled with other macros.
#pragma once

#include "model/index.h"

namespace yieldc {

struct UnseenUse {
    enum class Effect : std::uint8_t { Reads, Modifies, KeepsAddress };

    Location variable = 0; // where it is declared
    Index token = 0;       // the first of the invocation
    Effect effect = Effect::Reads;
    bool isDeferred = false; // in a yc_defer or a lambda, which runs at another time
};

} // namespace yieldc
