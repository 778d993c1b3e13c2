/* stb_image.h, unedited, as a push decoder: it takes an image's bytes as they arrive. */
#define STB_IMAGE_IMPLEMENTATION
#include <stb/stb_image.h>
#include <yieldc.h>

struct chunk { const char *bytes; int size; };
struct image { unsigned char *pixels; int width, height; };

YC_RECEIVER(struct chunk) static int at_end(void *user) {
    struct chunk *rest = user;
    return rest->size == 0 && !yc_receive(rest); /* pauses once the last chunk is used up */
}
static int take(void *user, char *out, int wanted) {
    int taken = 0;
    for (struct chunk *rest = user; taken < wanted && !at_end(rest);) {
        const int size = rest->size < wanted - taken ? rest->size : wanted - taken;
        if (out) memcpy(out + taken, rest->bytes, (size_t)size);
        rest->bytes += size, rest->size -= size, taken += size;
    }
    return taken;
}
static void skip(void *user, int count) { take(user, NULL, count); }
YC_RECEIVER(struct chunk) static void decode(struct image *out) {
    const stbi_io_callbacks io = {take, skip, at_end};
    struct chunk rest = {NULL, 0};
    out->pixels = stbi_load_from_callbacks(&io, &rest, &out->width, &out->height, NULL, 4);
}

int main(void) {
    yc_frame(decode) decoder;
    struct image image = {NULL, 0, 0};
    char buffer[4096];
    for (yc_init(decode, &decoder, &image); yc_resume(decode, &decoder) == YC_NEEDS_INPUT;) {
        const struct chunk next = {buffer, (int)fread(buffer, 1, sizeof buffer, stdin)};
        if (next.size > 0) yc_send(decode, &decoder, next);
        else yc_close(decode, &decoder);
    }
    return !image.pixels || printf("%d x %d pixels\n", image.width, image.height) < 0;
}
