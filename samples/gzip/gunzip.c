/* gunzip [--chunk N] FILE: pushes FILE into the decoder N bytes at a time, and writes what comes
 * out to standard output. */
#include "decoder.h"
#include "decoder.yc.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_CHUNK = 4096, LARGEST_CHUNK = 1 << 20, EXIT_USAGE = 2 };

/* Returns null, or what went wrong. */
static const char *decompress(FILE *file, size_t chunk) {
    static uint8_t buffer[LARGEST_CHUNK];
    static struct gzip memory;
    yc_frame(gzip_decode) decoder;
    struct bytes output;
    const char *error = NULL;

    yc_init(gzip_decode, &decoder, &memory);
    while (!error) {
        const yc_status status = yc_next(gzip_decode, &decoder, &output);
        if (status == YC_VALUE) {
            if (fwrite(output.data, 1, output.size, stdout) != output.size)
                error = "can't write the output";
        } else if (status == YC_NEEDS_INPUT) {
            const struct bytes input = {buffer, fread(buffer, 1, chunk, file)};
            yc_send(gzip_decode, &decoder, input);
            if (ferror(file))
                error = strerror(errno);
            else if (feof(file))
                yc_close(gzip_decode, &decoder);
        } else {
            yc_result(gzip_decode, &decoder, &error);
            break;
        }
    }
    yc_destroy(gzip_decode, &decoder);
    return fflush(stdout) != 0 && !error ? "can't write the output" : error;
}

/* 0 if `text` is not a chunk size. */
static size_t parse_chunk(const char *text) {
    char *end = NULL;
    const long chunk = strtol(text, &end, 10);
    return *end == '\0' && chunk > 0 && chunk <= LARGEST_CHUNK ? (size_t)chunk : 0;
}

int main(int argc, char **argv) {
    size_t chunk = 0;
    if (argc == 2 && argv[1][0] != '-')
        chunk = DEFAULT_CHUNK;
    else if (argc == 4 && strcmp(argv[1], "--chunk") == 0)
        chunk = parse_chunk(argv[2]);
    if (chunk == 0) {
        fprintf(stderr, "usage: gunzip [--chunk N] FILE, with N from 1 to %d\n", LARGEST_CHUNK);
        return EXIT_USAGE;
    }

    const char *path = argv[argc - 1];
    FILE *file = fopen(path, "rb");
    const char *error = file ? decompress(file, chunk) : strerror(errno);
    if (file)
        fclose(file);
    if (error) {
        fprintf(stderr, "gunzip: %s: %s\n", path, error);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
