/* The script, edited: `gold` is wider, `refusals` is gone, a refusal now moves on, and there is a
 * new ending. The saves of quest.c go on here. */
#include "game.h"

#include <stdio.h>

YC_RECEIVER(char) static int says_yes(void) {
    char answer = 'n';
    yc_checkpoint("asked");
    yc_receive(&answer);
    return answer == 'y';
}

YC_RECEIVER(char) static int agrees_with(const struct person *seller) {
    char answer = 'n';
    printf("Will you give %s %d gold?\n", seller->name, seller->price);
    yc_checkpoint("asked");
    yc_receive(&answer);
    puts(answer == 'y' ? "The deal is done." : "You walk on.");
    return answer == 'y';
}

YC_RECEIVER(char) void quest(void) {
    long long gold = 20;
    for (const struct person *seller = people; seller != people + PEOPLE; seller++) {
        yc_checkpoint("trading");
        const int agrees = agrees_with(seller);
        gold -= agrees ? seller->price : 0;
    }
    puts("A dragon sleeps on its hoard. Take it?");
    yc_checkpoint("at the hoard");
    gold += says_yes() ? 5000000000 : 0;
    printf("You go home with %lld gold.\n", gold);
}
