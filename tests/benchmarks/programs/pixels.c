/* Reads an image through nested functions, as decoders of simple formats do. The format is a width
 * and a height, and then for each pixel three bytes of colour and 16 bits of opacity. */
#include "feeder.h"

enum { MOST_PIXELS = 512 * 512 };

struct reader {
    const uint8_t *next, *end;
};

READS static void refill(struct reader *in) {
    static const uint8_t zero;
    struct bytes piece;
    if (!yc_receive(&piece))
        piece = (struct bytes){&zero, 1};
    in->next = piece.data;
    in->end = piece.data + piece.size;
}

READS static inline unsigned get8(struct reader *in) {
    if (in->next == in->end)
        refill(in);
    return *in->next++;
}

READS static unsigned get16(struct reader *in) {
    const unsigned low = get8(in);
    return low | (get8(in) << 8);
}

READS static void read_row(struct reader *in, uint8_t *out, unsigned width) {
    for (unsigned x = 0; x < width; x++) {
        out[2] = (uint8_t)get8(in);
        out[1] = (uint8_t)get8(in);
        out[0] = (uint8_t)get8(in);
        out[3] = (uint8_t)(get16(in) >> 8);
        out += 4;
    }
}

READS static uint64_t pixels(void) {
    static uint8_t image[4 * MOST_PIXELS];
    struct reader in = {NULL, NULL};
    const unsigned width = get16(&in);
    const unsigned height = get16(&in);
    if ((size_t)width * height > MOST_PIXELS)
        return 0;
    for (unsigned y = 0; y < height; y++)
        read_row(&in, image + ((size_t)4 * width * y), width);
    return checksum_of(image, (size_t)4 * width * height);
}

DEFINE_FEEDER(pixels)
