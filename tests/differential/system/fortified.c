/* Calls that _FORTIFY_SOURCE checks against the size of their buffer, which moves to a frame. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct record {
    char name[12];
    int score;
};

static int score_of(const char *name) {
    int score = 0;
    while (*name)
        score += isdigit((unsigned char)*name++) ? 10 : 1;
    return score;
}

static void describe(const struct record *record, char *text, size_t room) {
    char upper[sizeof record->name];
    strcpy(upper, record->name);
    for (char *letter = upper; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    snprintf(text, room, "%s=%d;", upper, score_of(upper));
}

static void through_a_pipe(const char *text) {
    int ends[2];
    size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    if (pipe(ends) != 0 || write(ends[1], text, size) < 0 || read(ends[0], copy, size) < 0)
        exit(1);
    fprintf(stdout, "%s %d\n", copy, score_of(copy));
    free(copy);
}

int main(void) {
    char all[128] = "";
    for (int i = 0; i < 6; i++) {
        struct record record;
        char text[24];
        memset(&record, 0, sizeof record);
        sprintf(record.name, "item%d", score_of(all));
        memmove(record.name + 1, record.name, sizeof record.name - 2);
        describe(&record, text, sizeof text);
        strncat(all, text, sizeof all - strlen(all) - 1);
    }
    through_a_pipe(all);
    return 0;
}
