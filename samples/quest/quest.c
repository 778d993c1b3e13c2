/* The script, as first released. Each place where it waits has a name. */
#include "game.h"

#include <stdio.h>

YC_RECEIVER(char) static int agrees_with(const struct person *seller) {
    char answer = 'n';
    printf("Pay %s %d gold?\n", seller->name, seller->price);
    yc_checkpoint("asked");
    yc_receive(&answer);
    return answer == 'y';
}

YC_RECEIVER(char) void quest(void) {
    short gold = 12;
    int refusals = 0;
    for (const struct person *seller = people; seller != people + PEOPLE;) {
        yc_checkpoint("trading");
        const int agrees = agrees_with(seller);
        if (agrees)
            gold = (short)(gold - seller++->price);
        else
            refusals++;
    }
    printf("You go home with %d gold, after %d refusals.\n", gold, refusals);
}
