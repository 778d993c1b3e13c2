/* quest SAVE: plays with the answers on standard input. When they run out, it saves the game, and
 * the next run goes on from there. */
#include "game.h"

#include <stdio.h>
#include <stdlib.h>

const struct person people[PEOPLE] = {{"the ferryman", 3}, {"the smith", 8}};

static unsigned char bytes[1024];
static yc_archive archive;

/* The game sees only the script's prototype, so it needs no change when the script has one. */
YC_RECEIVER(char) static void play(void) {
    yc_checkpoint("playing");
    quest();
}

static void open_archive(size_t size) {
    yc_archive_init(&archive, bytes, size);
    yc_archive_bind(&archive, "people", people, sizeof people);
}

static yc_bool load(yc_frame(play) *game, const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return 1; /* a new game */
    open_archive(fread(bytes, 1, sizeof bytes, file));
    fclose(file);
    return yc_load(play, game, &archive);
}

static yc_bool save(const yc_frame(play) *game, const char *path) {
    open_archive(sizeof bytes);
    FILE *file = yc_save(play, game, &archive) ? fopen(path, "wb") : NULL;
    if (!file)
        return 0;
    const size_t size = yc_archive_size(&archive);
    const yc_bool is_written = fwrite(bytes, 1, size, file) == size;
    return fclose(file) == 0 && is_written;
}

static int fail(const char *path) {
    if (*yc_archive_error(&archive))
        fprintf(stderr, "%s: %s\n", path, yc_archive_error(&archive));
    else
        perror(path);
    return EXIT_FAILURE;
}

int main(int argc, char **argv) {
    yc_frame(play) game;
    char answer = 0;
    if (argc != 2) {
        fputs("usage: quest SAVE\n", stderr);
        return 2;
    }
    yc_init(play, &game);
    if (!load(&game, argv[1]))
        return fail(argv[1]);
    while (yc_resume(play, &game) == YC_NEEDS_INPUT && scanf(" %c", &answer) == 1)
        yc_send(play, &game, answer);
    const yc_bool is_saved = save(&game, argv[1]);
    yc_destroy(play, &game);
    return is_saved ? EXIT_SUCCESS : fail(argv[1]);
}
