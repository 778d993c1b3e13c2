/* gunzip_part STATE [--last]: decodes the next part of a file, from standard input to standard
 * output. Between runs the decoder waits in the file STATE, in the middle of whatever it was doing:
 *
 *     head -c 1000 a.gz | gunzip_part state >a
 *     tail -c +1001 a.gz | gunzip_part state --last >>a */
#include "decoder.h"
#include "decoder.yc.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <yieldc/archive.h>

static uint8_t input[4096];
static unsigned char state[2 * sizeof(struct gzip)];
static yc_archive archive;

/* As a local, the decoder's memory is saved with it. */
YC_RECEIVER(struct bytes) YC_GENERATOR(struct bytes) static const char *
decode(void) {
    struct gzip memory;
    return gzip_decode(&memory);
}

static yc_frame(decode) decoder;

static void open_archive(size_t size) {
    yc_archive_init(&archive, state, size);
    yc_archive_bind(&archive, "input", input, sizeof input);
}

/* These three give null, or what went wrong. */
static const char *load(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return errno == ENOENT ? NULL : strerror(errno);
    open_archive(fread(state, 1, sizeof state, file));
    fclose(file);
    return yc_load(decode, &decoder, &archive) ? NULL : yc_archive_error(&archive);
}

static const char *save(const char *path) {
    open_archive(sizeof state);
    if (!yc_save(decode, &decoder, &archive))
        return yc_archive_error(&archive);
    FILE *file = fopen(path, "wb");
    if (!file)
        return strerror(errno);
    const size_t size = yc_archive_size(&archive);
    const yc_bool is_written = fwrite(state, 1, size, file) == size;
    return fclose(file) == 0 && is_written ? NULL : strerror(errno);
}

static const char *decode_part(const char *path, yc_bool is_last) {
    struct bytes output;
    const char *error = NULL;
    for (yc_status status; (status = yc_next(decode, &decoder, &output)) != YC_DONE;) {
        if (status == YC_VALUE) {
            if (fwrite(output.data, 1, output.size, stdout) != output.size || fflush(stdout) != 0)
                return "can't write the output";
            continue;
        }
        const struct bytes piece = {input, fread(input, 1, sizeof input, stdin)};
        if (ferror(stdin))
            return strerror(errno);
        if (piece.size > 0)
            yc_send(decode, &decoder, piece);
        else if (is_last)
            yc_close(decode, &decoder);
        else
            return save(path);
    }
    yc_result(decode, &decoder, &error);
    if (!error)
        remove(path);
    return error;
}

int main(int argc, char **argv) {
    const yc_bool is_last = argc == 3 && strcmp(argv[2], "--last") == 0;
    if (argc != 2 && !is_last) {
        fputs("usage: gunzip_part STATE [--last]\n", stderr);
        return 2;
    }
    const char *error = load(argv[1]);
    if (!error)
        error = decode_part(argv[1], is_last);
    if (error)
        fprintf(stderr, "gunzip_part: %s: %s\n", argv[1], error);
    return error ? EXIT_FAILURE : EXIT_SUCCESS;
}
