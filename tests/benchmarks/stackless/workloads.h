/* Each workload, written in each way. All give a sum that main.cpp checks. */
#ifndef WORKLOADS_H
#define WORKLOADS_H

#include "decoder.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { CHUNK = 4096, STUFFING_ESCAPE = 0x7D, STUFFING_MASK = 0x20 };

struct node {
    const struct node *left, *right;
    int value;
};

/* The sum of 0 to count - 1. */
uint64_t plain_count(int count);
uint64_t lowered_count_inline(int count);
uint64_t lowered_count(int count);
uint64_t by_hand_count(int count);
uint64_t cxx20_count(int count);

/* The same through a range-for over a yc::generator, and over one in C++20. */
uint64_t generator_count_inline(int count);
uint64_t cxx20_count_inline(int count);
uint64_t generator_count(int count);

/* So many times, makes a generator of 0, 1 and 2, sums it and destroys it. */
uint64_t lowered_short_lives(int count);
uint64_t generator_short_lives_inline(int count);
uint64_t cxx20_short_lives_inline(int count);
uint64_t generator_short_lives(int count);
uint64_t cxx20_short_lives(int count);

/* The sum of the tree's values. */
uint64_t lowered_walk(const struct node *root);
uint64_t generator_walk(const struct node *root);
uint64_t cxx20_walk(const struct node *root);

/* The sum of 0 to count - 1, yielded from below `depth` recursive calls. */
uint64_t lowered_nested(int depth, int count);
uint64_t cxx20_nested(int depth, int count);

/* Removes byte stuffing, a chunk at a time, and gives a Fletcher sum of the output. */
uint64_t lowered_unstuffed(struct bytes input, uint8_t *output);
uint64_t cxx_unstuffed(struct bytes input, uint8_t *output);
uint64_t blocking_unstuffed(struct bytes input, uint8_t *output);
uint64_t by_hand_unstuffed(struct bytes input, uint8_t *output);

/* The size of the decoded data, or 0 if it fails its own CRC. */
uint64_t lowered_gunzipped(struct bytes input);
uint64_t blocking_gunzipped(struct bytes input);

/* For the bodies of the two `unstuff` coroutines. */
#define READ_STUFFED(byte)                                                                         \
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

/* Keeps the optimiser from summing a loop in closed form. */
static inline int opaque(int value) {
    __asm__ volatile("" : "+r"(value));
    return value;
}

static inline struct bytes take_chunk(struct bytes *input) {
    const struct bytes chunk = {input->data, input->size < CHUNK ? input->size : (size_t)CHUNK};
    input->data += chunk.size;
    input->size -= chunk.size;
    return chunk;
}

#ifdef __cplusplus
}
#endif

#endif
