/* The workloads as lowered coroutines. */
#include "workloads.h"

#include "decoder.yc.h"
#include "generators.yc.h"
#include "unstuff.yc.h"

#define RETURN_SUM_OF(generator, ...)                                                              \
    yc_frame(generator) frame;                                                                     \
    uint64_t sum = 0;                                                                              \
    int value = 0;                                                                                 \
    yc_init(generator, &frame, __VA_ARGS__);                                                       \
    while (yc_next(generator, &frame, &value) == YC_VALUE)                                         \
        sum += opaque(value);                                                                      \
    yc_destroy(generator, &frame);                                                                 \
    return sum

YC_GENERATOR(int) static void local_range(int low, int high) {
    for (int i = low; i < high; i++)
        yc_yield(i);
}

uint64_t lowered_count_inline(int count) {
    RETURN_SUM_OF(local_range, 0, count);
}

static inline uint64_t sum_of_range(int count) {
    RETURN_SUM_OF(range, 0, count);
}

uint64_t lowered_count(int count) {
    return sum_of_range(count);
}

uint64_t lowered_short_lives(int count) {
    uint64_t sum = 0;
    for (int i = 0; i < count; i++)
        sum += sum_of_range(3);
    return sum;
}

uint64_t lowered_walk(const struct node *root) {
    RETURN_SUM_OF(in_order, root);
}

uint64_t lowered_nested(int depth, int count) {
    RETURN_SUM_OF(descend, depth, count);
}

uint64_t lowered_unstuffed(struct bytes input, uint8_t *output) {
    yc_frame(unstuff) frame;
    uint64_t sum = 0;
    yc_init(unstuff, &frame, output);
    while (yc_resume(unstuff, &frame) == YC_NEEDS_INPUT) {
        if (input.size > 0)
            yc_send(unstuff, &frame, take_chunk(&input));
        else
            yc_close(unstuff, &frame);
    }
    yc_result(unstuff, &frame, &sum);
    return sum;
}

uint64_t lowered_gunzipped(struct bytes input) {
    static struct gzip memory;
    yc_frame(gzip_decode) frame;
    struct bytes output = {NULL, 0};
    uint64_t size = 0;
    const char *error = "unfinished";
    yc_init(gzip_decode, &frame, &memory);
    for (yc_status status; (status = yc_next(gzip_decode, &frame, &output)) > YC_DONE;) {
        if (status == YC_VALUE)
            size += output.size;
        else if (input.size > 0)
            yc_send(gzip_decode, &frame, take_chunk(&input));
        else
            yc_close(gzip_decode, &frame);
    }
    yc_result(gzip_decode, &frame, &error);
    return error ? 0 : size;
}
