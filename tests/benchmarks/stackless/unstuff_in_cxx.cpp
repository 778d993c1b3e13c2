// The decoder of unstuff.c, lowered as C++.
#include "workloads.h"

namespace {

YC_RECEIVER(bytes) uint64_t unstuff(uint8_t *output) {
    const uint8_t *next = nullptr, *end = nullptr;
    uint64_t sum = 0, sum_of_sums = 0;
    for (;;) {
        uint8_t byte;
        READ_STUFFED(byte);
        if (byte == STUFFING_ESCAPE) {
            READ_STUFFED(byte);
            byte ^= STUFFING_MASK;
        }
        *output++ = byte;
        sum += byte;
        sum_of_sums += sum;
    }
}

[[gnu::noinline]] yc_status resume(yc_frame(unstuff) &frame) {
    return frame.resume();
}

} // namespace

uint64_t cxx_unstuffed(bytes input, uint8_t *output) {
    yc_frame(unstuff) frame(output);
    while (resume(frame) == YC_NEEDS_INPUT) {
        if (input.size > 0)
            frame.send(take_chunk(&input));
        else
            frame.close();
    }
    uint64_t sum = 0;
    frame.result(&sum);
    return sum;
}
