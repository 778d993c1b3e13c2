/* Tasks, timers, a channel and a recursion. What it prints depends on no speed. */
#include <yieldc.h>
#include <yieldc/scheduler.h>

int puts(const char *line); /* the C library's, or the board's */

#define MILLISECOND UINT64_C(1000000)

struct move {
    char disc, from, to;
};

static yc_channel *moves;

/* Each level waits for a timer, and for room in the channel. */
YC_COROUTINE static int move_tower(char discs, char from, char to, char spare) {
    if (discs == 0)
        return 0;
    const int before = move_tower(discs - 1, from, spare, to);
    struct move move;
    move.disc = discs;
    move.from = from;
    move.to = to;
    yc_await(yc_task_sleep(2 * MILLISECOND));
    yc_await(yc_channel_send(moves, &move));
    return before + 1 + move_tower(discs - 1, spare, to, from);
}

YC_COROUTINE static int solve(char discs) {
    yc_defer(yc_channel_close(moves));
    return move_tower(discs, 'A', 'C', 'B');
}

YC_COROUTINE static yc_bool next_move(struct move *move) {
    return yc_await(yc_channel_receive(moves, move)) == YC_TASK_OK;
}

YC_COROUTINE static void announce(void) {
    static char line[] = "disc ? from ? to ?";
    struct move move;
    yc_bool has_move = 0;
    while (yc_race(has_move = next_move(&move), yc_await(yc_task_sleep(60000 * MILLISECOND))) ==
               0 &&
           has_move) {
        line[5] = (char)('0' + move.disc);
        line[12] = move.from;
        line[17] = move.to;
        puts(line);
    }
}

YC_COROUTINE static void keep_watch(void) {
    yc_defer(puts("the watch is over"));
    yc_await(yc_task_sleep(60000 * MILLISECOND));
    puts("too late");
}

int main(void) {
    static YC_CHANNEL_STORAGE(struct move, 2) storage;
    moves = yc_channel_create_in(&storage, sizeof storage, sizeof(struct move), 2);
    const yc_task watch = yc_task_spawn_handle(yc_new(keep_watch));
    const yc_task announcer = yc_task_spawn_handle(yc_new(announce));
    const yc_task solver = yc_task_spawn_handle(yc_new(solve, 3));

    int count = 0;
    puts(yc_task_status_name(yc_task_join(announcer, NULL)));
    yc_task_join(solver, &count);
    puts(count == 7 ? "7 moves" : "a wrong count");
    puts(yc_task_status_name(yc_task_park_for(3 * MILLISECOND)));
    yc_task_cancel(watch);
    puts(yc_task_status_name(yc_task_join(watch, NULL)));
    return 0;
}
