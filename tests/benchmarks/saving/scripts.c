#include "sides.h"

#include <yieldc/archive.h>

struct town towns[TOWNS];

YC_COROUTINE static int haggle(struct hero *buyer, int offer) {
    for (int round = 0; round < 3; round++) {
        yc_checkpoint("haggling");
        yc_yield();
        offer += buyer->health;
    }
    return offer;
}

YC_COROUTINE static long travel(int day) {
    struct hero hero = {87, 125000, "Brunhilde", {1.5F, -20.25F}};
    unsigned visited = 0x15;
    for (const struct town *town = towns + 3; town != towns + TOWNS; town++, day++) {
        yc_checkpoint("at the market");
        hero.gold -= haggle(&hero, 450);
        visited += (unsigned)town->stock;
    }
    return hero.gold + day + visited;
}

YC_COROUTINE static int descend(int left, const int *above) {
    int own = *above + 1;
    if (left == 0)
        yc_yield();
    return left > 0 ? descend(left - 1, &own) + own : 0;
}

static yc_frame(travel) script;
static yc_frame(descend) recursion;

void start_script(void) {
    yc_init(travel, &script, 212);
    yc_resume(travel, &script);
}

size_t save_and_load_script(unsigned char *buffer, size_t size) {
    yc_archive archive;
    yc_frame(travel) copy;
    yc_archive_init(&archive, buffer, size);
    yc_archive_bind(&archive, "towns", towns, sizeof towns);
    if (!yc_save(travel, &script, &archive))
        return 0;
    yc_archive_init(&archive, buffer, yc_archive_size(&archive));
    yc_archive_bind(&archive, "towns", towns, sizeof towns);
    return yc_load(travel, &copy, &archive) ? yc_archive_size(&archive) : 0;
}

void start_recursion(int depth) {
    yc_destroy(descend, &recursion);
    yc_init(descend, &recursion, depth, &towns[0].price);
    yc_resume(descend, &recursion);
}

size_t save_and_load_recursion(unsigned char *buffer, size_t size) {
    yc_archive archive;
    yc_frame(descend) copy;
    yc_archive_init(&archive, buffer, size);
    yc_archive_bind(&archive, "towns", towns, sizeof towns);
    if (!yc_save(descend, &recursion, &archive))
        return 0;
    yc_archive_init(&archive, buffer, yc_archive_size(&archive));
    yc_archive_bind(&archive, "towns", towns, sizeof towns);
    if (!yc_load(descend, &copy, &archive))
        return 0;
    yc_destroy(descend, &copy);
    return yc_archive_size(&archive);
}
