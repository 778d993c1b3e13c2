/* specimens print     writes each save as a line: its specimen, its steps and its bytes in hex
 * specimens continue  checks each such line of its input
 * specimens damage    cuts and alters each save, and makes each allocation of its load fail
 * specimens mutate N  loads N seeded mutations of each save, with the checksum off */
#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long mutations, accepted, refused;

static void print(const struct save *save) {
    printf("%s %d ", save->specimen->name, save->steps);
    for (size_t i = 0; i < save->size; i++)
        printf("%02x", save->bytes[i]);
    puts("");
}

static void continue_each(void) {
    static char line[(2 * LARGEST_SAVE) + 100];
    static struct save save;
    long count = 0;
    for (; fgets(line, sizeof line, stdin); count++) {
        const struct specimen *const *each = specimens;
        char *rest = strchr(line, ' ');
        *rest = '\0';
        while (*each && strcmp((*each)->name, line) != 0)
            each++;
        REQUIRE(*each != NULL);
        save.specimen = *each;
        save.steps = (int)strtol(rest + 1, &rest, 10);
        for (save.size = 0, rest++; *rest != '\n'; rest += 2) {
            const char digits[] = {rest[0], rest[1], '\0'};
            save.bytes[save.size++] = (unsigned char)strtol(digits, NULL, 16);
        }
        check_save(&save);
    }
    printf("continued %ld\n", count);
}

static void damage(const struct save *save) {
    static unsigned char bytes[LARGEST_SAVE + 1];
    const struct specimen *specimen = save->specimen;
    const size_t stride = 1 + (save->size / 64);
    memcpy(bytes, save->bytes, save->size);
    REQUIRE(yc_archive_measure(bytes, sizeof bytes) == save->size);
    REQUIRE(try_to_load(specimen, bytes, save->size + 1, 1));
    REQUIRE(try_to_load(specimens[specimen == specimens[0]], bytes, save->size, 1));
    for (size_t i = 0; i < save->size; i += stride, refused += 3) {
        REQUIRE(try_to_load(specimen, bytes, i, 1));
        REQUIRE(try_to_load(specimen, bytes, i, 0));
        bytes[i] ^= (unsigned char)(1U << (i % 8));
        REQUIRE(try_to_load(specimen, bytes, save->size, 1));
        bytes[i] = save->bytes[i];
    }
    for (long allowed = 0; allocations_left = allowed, try_to_load(specimen, bytes, save->size, 1);)
        allowed++;
    accepted++;
}

static size_t below(size_t bound) {
    static unsigned long long state = 1;
    state = (state * 6364136223846793005ULL) + 1442695040888963407ULL;
    return (size_t)(state >> 33U) % bound;
}

static void mutate(const struct save *save) {
    static unsigned char bytes[LARGEST_SAVE];
    for (long round = 0; round < mutations; round++) {
        size_t size = save->size;
        memcpy(bytes, save->bytes, size);
        for (size_t edits = 1 + below(3); edits > 0; edits--) {
            const size_t at = below(size), kind = below(5);
            if (kind == 0)
                memmove(bytes + at, bytes + at + 1, --size - at);
            else if (kind == 1)
                memmove(bytes + at + 1, bytes + at, size++ - at);
            else
                bytes[at] = (unsigned char)(kind == 2   ? below(256)
                                            : kind == 3 ? bytes[below(size)]
                                                        : bytes[at] + below(5) - 2);
        }
        ++*(try_to_load(save->specimen, bytes, size, 0) ? &refused : &accepted);
    }
}

int main(int argc, char **argv) {
    const char *mode = argc > 1 ? argv[1] : "";
    mutations = argc > 2 ? strtol(argv[2], NULL, 10) : 0;
    if (strcmp(mode, "print") == 0) {
        for_each_save(print);
    } else if (strcmp(mode, "continue") == 0) {
        continue_each();
    } else {
        use_counting_allocator();
        for_each_save(mutations > 0 ? mutate : damage);
        printf("accepted %ld, refused %ld\n", accepted, refused);
    }
    return 0;
}
