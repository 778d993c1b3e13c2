/* What the programs share. Each is a coroutine that receives its input in pieces and gives a
 * checksum. It is built as blocking code too, against blocking/yieldc.h. */
#ifndef FEEDER_H
#define FEEDER_H

#include "decoder.h" /* for struct bytes */

#define READS YC_RECEIVER(struct bytes)

#ifndef VARIANT
#define VARIANT only
#endif
#define JOINED(left, right) left##_##right
#define IN_VARIANT(name, variant) JOINED(name, variant)

#ifdef __wasm__
#include "wasm_exports.h"
#elif defined(BLOCKING_YIELDC_H)

void start_reading(struct bytes input, size_t piece);

/* Defines PROGRAM_VARIANT, which runs the program over some input in pieces of some size. */
#define DEFINE_FEEDER(program)                                                                     \
    uint64_t IN_VARIANT(program, VARIANT)(struct bytes input, size_t piece) {                      \
        start_reading(input, piece);                                                               \
        return program();                                                                          \
    }

#else

#define DEFINE_FEEDER(program)                                                                     \
    uint64_t IN_VARIANT(program, VARIANT)(struct bytes input, size_t piece) {                      \
        yc_frame(program) frame;                                                                   \
        uint64_t checksum = 0;                                                                     \
        yc_init(program, &frame);                                                                  \
        while (yc_resume(program, &frame) == YC_NEEDS_INPUT) {                                     \
            if (input.size > 0)                                                                    \
                yc_send(program, &frame, take_piece(&input, piece));                               \
            else                                                                                   \
                yc_close(program, &frame);                                                         \
        }                                                                                          \
        yc_result(program, &frame, &checksum);                                                     \
        return checksum;                                                                           \
    }

#endif

static inline struct bytes take_piece(struct bytes *input, size_t most) {
    const struct bytes piece = {input->data, input->size < most ? input->size : most};
    input->data += piece.size;
    input->size -= piece.size;
    return piece;
}

/* Of a sample of the bytes, so that it takes little of the time. */
static inline uint64_t checksum_of(const uint8_t *bytes, size_t size) {
    uint64_t sum = size;
    for (size_t i = 0; i < size; i += 251)
        sum = (sum * 31) + bytes[i];
    return sum;
}

#endif
