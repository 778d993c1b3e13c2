/* The decoders as blocking code. */
#include "workloads.h"

uint64_t unstuff(uint8_t *output);

static struct {
    struct bytes unread;
    uint64_t written;
} stream;

bool read_chunk(struct bytes *chunk) {
    if (stream.unread.size == 0)
        return false;
    *chunk = take_chunk(&stream.unread);
    return true;
}

void write_chunk(struct bytes chunk) {
    stream.written += chunk.size;
}

uint64_t blocking_unstuffed(struct bytes input, uint8_t *output) {
    stream.unread = input;
    return unstuff(output);
}

uint64_t blocking_gunzipped(struct bytes input) {
    static struct gzip memory;
    stream.unread = input;
    stream.written = 0;
    return gzip_decode(&memory) ? 0 : stream.written;
}
