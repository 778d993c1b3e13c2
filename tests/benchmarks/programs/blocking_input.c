/* Where the blocking programs get their input. */
#include "feeder.h"

static struct bytes unread;
static size_t piece_size;

void start_reading(struct bytes input, size_t piece) {
    unread = input;
    piece_size = piece;
}

bool read_chunk(struct bytes *chunk) {
    if (unread.size == 0)
        return false;
    *chunk = take_piece(&unread, piece_size);
    return true;
}
