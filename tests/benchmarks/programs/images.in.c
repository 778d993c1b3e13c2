/* Decodes an image with stb_image. annotate.py pastes the library in, and makes a coroutine of
 * each function of it that leads to one of these two. Or else --infer does; see inferred_images.c.
 */
#include "feeder.h"

#include <string.h>

struct source {
    struct bytes unread;
    int has_ended;
};

/* Skips the bytes if `out` is null. */
READS static int read_input(void *user, char *out, int size) {
    struct source *source = user;
    int done = 0;
    while (done < size) {
        if (source->unread.size == 0 && !yc_receive(&source->unread)) {
            source->has_ended = 1;
            break;
        }
        const struct bytes piece = take_piece(&source->unread, (size_t)(size - done));
        if (out)
            memcpy(out + done, piece.data, piece.size);
        done += (int)piece.size;
    }
    return done;
}

READS static void skip_input(void *user, int size) {
    read_input(user, NULL, size);
}

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_STDIO
/* replace: (s->io.read)( read_input( */
/* replace: (s->io.skip)( skip_input( */
#include <stb/stb_image.h> /* pasted */

static int has_ended(void *user) {
    return ((const struct source *)user)->has_ended;
}

#ifdef INFERRED
#define PROGRAM inferred_image
static const stbi_io_callbacks callbacks = {read_input, skip_input, has_ended};
#else
/* The library still tests this pointer, to tell a stream from memory. */
static int never_called(void *user, char *out, int size) {
    (void)user, (void)out, (void)size;
    abort();
}

#define PROGRAM image
static const stbi_io_callbacks callbacks = {never_called, NULL, has_ended};
#endif

READS static uint64_t PROGRAM(void) {
    struct source source = {{NULL, 0}, 0};
    int width = 0, height = 0, channels = 0;
    uint8_t *decoded = stbi_load_from_callbacks(&callbacks, &source, &width, &height, &channels, 0);
    const uint64_t checksum = decoded ? checksum_of(decoded, (size_t)width * height * channels) : 0;
    stbi_image_free(decoded);
    return checksum;
}

DEFINE_FEEDER(PROGRAM)
