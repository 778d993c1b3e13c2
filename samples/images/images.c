/* stb_image.h, unedited, as a push decoder: it takes an image's bytes as they arrive. */
#define STB_IMAGE_IMPLEMENTATION
#include <stb/stb_image.h>
#include <yieldc.h>

typedef struct { const char *bytes; int size; } chunk;
typedef struct { unsigned char *pixels; int width, height; } image;

YC_RECEIVER(chunk) static int at_end(void *rest) { /* pauses once the last chunk is used up */
    return ((chunk *)rest)->size == 0 && !yc_receive((chunk *)rest);
}
static int take(void *user, char *out, int wanted) {
    int taken = 0;
    for (chunk *rest = user; taken < wanted && !at_end(rest);) {
        const int size = rest->size < wanted - taken ? rest->size : wanted - taken;
        if (out)
            memcpy(out + taken, rest->bytes, (size_t)size);
        *rest = (chunk){rest->bytes + size, rest->size - size};
        taken += size;
    }
    return taken;
}
static void skip(void *user, int count) { take(user, NULL, count); }
YC_RECEIVER(chunk) static void decode(image *out) {
    const stbi_io_callbacks io = {take, skip, at_end};
    out->pixels = stbi_load_from_callbacks(&io, &(chunk){0}, &out->width, &out->height, NULL, 4);
}

int main(void) {
    yc_frame(decode) decoder;
    image result;
    char buffer[4096];
    for (yc_init(decode, &decoder, &result); yc_resume(decode, &decoder) == YC_NEEDS_INPUT;) {
        const chunk next = {buffer, (int)fread(buffer, 1, sizeof buffer, stdin)};
        next.size > 0 ? (void)yc_send(decode, &decoder, next) : yc_close(decode, &decoder);
    }
    return !result.pixels || printf("%d x %d pixels\n", result.width, result.height) < 0;
}
