// The mask that a siglongjmp to a lowered coroutine restores.
#include "../../exported.h"

#include <cstring>
#include <signal.h>

static_assert(sizeof(sigset_t) <= sizeof(yc_signal_mask));

void yc_signal_mask_get(yc_signal_mask *mask) {
    sigset_t blocked{};
    pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
    std::memcpy(mask->bytes, &blocked, sizeof blocked);
}

void yc_signal_mask_set(const yc_signal_mask *mask) {
    sigset_t blocked;
    std::memcpy(&blocked, mask->bytes, sizeof blocked);
    pthread_sigmask(SIG_SETMASK, &blocked, nullptr);
}
