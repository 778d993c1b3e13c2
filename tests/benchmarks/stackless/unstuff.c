/* A decoder whose inner loop rarely suspends. It is built both lowered and as blocking code. */
#include "workloads.h"

#define READ(byte)                                                                                 \
    do {                                                                                           \
        if (next == end) {                                                                         \
            struct bytes chunk;                                                                    \
            if (!yc_receive(&chunk))                                                               \
                return sum_of_sums;                                                                \
            next = chunk.data;                                                                     \
            end = next + chunk.size;                                                               \
        }                                                                                          \
        (byte) = *next++;                                                                          \
    } while (0)

YC_RECEIVER(struct bytes) uint64_t unstuff(uint8_t *output) {
    const uint8_t *next = NULL, *end = NULL;
    uint64_t sum = 0, sum_of_sums = 0;
    for (;;) {
        uint8_t byte;
        READ(byte);
        if (byte == STUFFING_ESCAPE) {
            READ(byte);
            byte ^= STUFFING_MASK;
        }
        *output++ = byte;
        sum += byte;
        sum_of_sums += sum;
    }
}
