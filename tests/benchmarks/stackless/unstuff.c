/* A decoder whose inner loop rarely suspends. It is built both lowered and as blocking code. */
#include "workloads.h"

YC_RECEIVER(struct bytes) uint64_t unstuff(uint8_t *output) {
    const uint8_t *next = NULL, *end = NULL;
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
