/* Decodes each file that is named, whole and then cut short, and prints a digest of the pixels. */
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_SIMD
#include <stb/stb_image.h> /* under test */

static int decode(const unsigned char *bytes, int size, int wanted_channels) {
    int width = 0, height = 0, channels = 0;
    unsigned digest = 0;
    unsigned char *pixels =
        stbi_load_from_memory(bytes, size, &width, &height, &channels, wanted_channels);
    if (!pixels) {
        puts(stbi_failure_reason());
        return 0;
    }
    for (int i = 0; i < width * height * wanted_channels; i++)
        digest = (digest * 31) + pixels[i];
    printf("%d x %d x %d: %08x\n", width, height, channels, digest);
    stbi_image_free(pixels);
    return 1;
}

int main(int argc, char **argv) {
    static unsigned char bytes[1 << 20];
    for (int i = 1; i < argc; i++) {
        FILE *file = fopen(argv[i], "rb");
        if (!file)
            return 1;
        const int size = (int)fread(bytes, 1, sizeof bytes, file);
        fclose(file);
        if (!decode(bytes, size, 1 + (i % 4)) || decode(bytes, 100, 3))
            return 1;
    }
    return 0;
}
