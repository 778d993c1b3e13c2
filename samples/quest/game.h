/* What the game and its script share. */
#ifndef QUEST_GAME_H
#define QUEST_GAME_H

#include <yieldc/archive.h>

struct person {
    const char *name;
    int price;
};

enum { FERRYMAN, SMITH, PEOPLE };
extern const struct person people[PEOPLE];

/* It receives the player's answers, each 'y' or 'n'. */
YC_RECEIVER(char) void quest(void);

#endif
