/* stb_image.h reads through a callback that has to block, which WebAssembly can't do. With --infer
 * the unedited decoder pauses there instead, and returns to JavaScript for more bytes. */
#define STB_IMAGE_IMPLEMENTATION
#define STBI_NO_STDIO
#define STBI_ASSERT(condition) ((condition) ? (void)0 : __builtin_trap())
#include <stb_image.h>
#include <yieldc.h>

#define EXPORTED(name) __attribute__((export_name(#name))) name

/* The latest piece of the stream. An empty one is its end. */
static char piece[4096];
static int piece_size, piece_used;

static struct image {
    unsigned char *pixels; /* red, green, blue and alpha; null if the bytes were no image */
    int width, height;
} image;

static int is_at_end(void *unused) {
    (void)unused;
    if (piece_size > 0 && piece_used == piece_size)
        yc_yield();
    return piece_size == 0;
}

static int read_bytes(void *unused, char *out, int wanted) {
    int count = 0;
    for (; count < wanted && !is_at_end(unused); count++)
        out[count] = piece[piece_used++];
    return count;
}

static void skip_bytes(void *unused, int count) {
    for (; count > 0 && !is_at_end(unused); count--)
        piece_used++;
}

YC_COROUTINE static void decode(void) {
    const stbi_io_callbacks stream = {read_bytes, skip_bytes, is_at_end};
    image.pixels = stbi_load_from_callbacks(&stream, NULL, &image.width, &image.height, NULL, 4);
}

char *EXPORTED(piece_address)(void) {
    return piece;
}

/* Decodes the piece, which has this size. True if it needs another. */
int EXPORTED(feed)(int size) {
    static yc_frame(decode) frame;
    piece_size = size;
    piece_used = 0;
    return yc_resume(decode, &frame) > YC_DONE;
}

struct image *EXPORTED(result)(void) {
    return &image;
}
