/* The workloads as a plain loop and as hand-written switches. */
#include "by_hand.h"

uint64_t plain_count(int count) {
    uint64_t sum = 0;
    for (int i = 0; i < count; i++)
        sum += opaque(i);
    return sum;
}

uint64_t by_hand_count(int count) {
    struct range_context context = {.high = count};
    uint64_t sum = 0;
    for (int value = 0; range_next(&context, &value);)
        sum += opaque(value);
    return sum;
}

uint64_t by_hand_unstuffed(struct bytes input, uint8_t *output) {
    struct unstuff_context context = {.output = output};
    while (input.size > 0) {
        const struct bytes chunk = take_chunk(&input);
        context.next = chunk.data;
        context.end = chunk.data + chunk.size;
        unstuff_resume(&context);
    }
    return context.sum_of_sums;
}
