/* One state of a script, saved and loaded by yieldc and by hand. Each gives the bytes that it
 * wrote, or 0 if something failed. */
#ifndef SAVING_SIDES_H
#define SAVING_SIDES_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

struct hero {
    int health;
    long gold;
    char name[12];
    float position[2];
};

struct town {
    int price, stock;
};

enum { TOWNS = 8 };
extern struct town towns[TOWNS];

/* The script waits in a call, with a hero, a few counters and two pointers. */
void start_script(void);
size_t save_and_load_script(unsigned char *buffer, size_t size);
size_t save_and_load_by_hand(unsigned char *buffer, size_t size);

/* Each level of the recursion points into the one above it. */
void start_recursion(int depth);
size_t save_and_load_recursion(unsigned char *buffer, size_t size);

#ifdef __cplusplus
}
#endif

#endif
