/* Decodes pictures with the originals of stb_image.h and with their twins, in one program. */
#define STBI_MALLOC(size)                                                                          \
    calloc(1, size) /* the pixels that a short file lacks are compared too                         \
                     */
#define STBI_REALLOC realloc
#define STBI_FREE free
#define main sample_main
#include "../../samples/images/images.c"
#undef main
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

enum { WIDTH = 67, HEIGHT = 45 };

static char encoded[1 << 16];
static int encoded_size;

static void append(void *user, void *bytes, int size) {
    (void)user;
    memcpy(encoded + encoded_size, bytes, (size_t)size);
    encoded_size += size;
}

static struct image blocking(int size) {
    struct image image = {NULL, 0, 0};
    FILE *file = fmemopen(encoded, (size_t)size, "rb");
    image.pixels = stbi_load_from_file(file, &image.width, &image.height, NULL, 4);
    fclose(file);
    return image;
}

static struct image pushed(int size, int piece) {
    yc_frame(decode) decoder;
    struct image image = {NULL, 0, 0};
    yc_init(decode, &decoder, &image);
    for (int sent = 0; yc_resume(decode, &decoder) == YC_NEEDS_INPUT; sent += piece) {
        const struct chunk next = {encoded + sent, size - sent < piece ? size - sent : piece};
        if (next.size > 0)
            yc_send(decode, &decoder, next);
        else
            yc_close(decode, &decoder);
    }
    return image;
}

static int are_alike(struct image one, struct image other) {
    if (one.pixels == NULL || other.pixels == NULL)
        return one.pixels == other.pixels;
    return one.width == other.width && one.height == other.height &&
           memcmp(one.pixels, other.pixels, (size_t)4 * one.width * one.height) == 0;
}

/* The whole file, and its first two thirds. */
static void compare(const char *format) {
    static const int pieces[] = {1, 7, 4096};
    printf("%s:", format);
    for (int thirds = 3; thirds >= 2; thirds--) {
        const int size = encoded_size * thirds / 3;
        const struct image expected = blocking(size);
        if (thirds == 3)
            printf(" %d x %d", expected.width, expected.height);
        for (int i = 0; i < 3; i++) {
            const struct image got = pushed(size, pieces[i]);
            printf(are_alike(got, expected) ? " =" : " differs");
            free(got.pixels);
        }
        free(expected.pixels);
    }
    putchar('\n');
    encoded_size = 0;
}

int main(void) {
    static unsigned char pixels[3 * WIDTH * HEIGHT];
    for (unsigned i = 0; i < sizeof pixels; i++)
        pixels[i] = (unsigned char)(i % 600 < 100 ? 7 : i * i / 97);
    stbi_write_png_to_func(append, NULL, WIDTH, HEIGHT, 3, pixels, 0);
    compare("png");
    stbi_write_jpg_to_func(append, NULL, WIDTH, HEIGHT, 3, pixels, 95);
    compare("jpeg");
    stbi_write_bmp_to_func(append, NULL, WIDTH, HEIGHT, 3, pixels);
    compare("bmp");
    stbi_write_tga_to_func(append, NULL, WIDTH, HEIGHT, 3, pixels);
    compare("tga");
    return 0;
}
