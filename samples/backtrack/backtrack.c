/* Eight queens by backtracking. The search is written as if it always guessed right; at each guess
 * the driver forks it with yc_clone, once for each possible answer. */
#include <stdbool.h>
#include <stdio.h>
#include <yieldc.h>

#define GUESSES YC_GENERATOR(int) YC_RECEIVER(int)

enum { SIZE = 8 };

struct board {
    bool solved;
    int column_of_row[SIZE];
};

/* Tells the driver how many options there are, and takes its choice. */
GUESSES static int guess(int options) {
    int choice = 0;
    yc_yield(options);
    yc_receive(&choice);
    return choice;
}

GUESSES static struct board place_queens(void) {
    struct board board = {false, {0}};
    for (int row = 0; row < SIZE; row++) {
        const int column = guess(SIZE);
        for (int above = 0; above < row; above++) {
            const int offset = board.column_of_row[above] - column;
            if (offset == 0 || offset == row - above || offset == above - row)
                return board;
        }
        board.column_of_row[row] = column;
    }
    board.solved = true;
    return board;
}

static void print(const struct board *board) {
    for (int row = 0; row < SIZE; row++)
        for (int column = 0; column < SIZE; column++)
            printf("%c%c", board->column_of_row[row] == column ? 'Q' : '.',
                   column + 1 < SIZE ? ' ' : '\n');
}

/* Adds the solutions that `search` can still reach to `found`, and prints the very first. */
static int explore(yc_frame(place_queens) *search, int found) {
    int options = 0;
    if (yc_next(place_queens, search, &options) == YC_DONE) {
        struct board board;
        yc_result(place_queens, search, &board);
        if (board.solved && found == 0)
            print(&board);
        return board.solved ? found + 1 : found;
    }
    for (int choice = 0; choice < options; choice++) {
        yc_frame(place_queens) fork;
        yc_clone(place_queens, &fork, search);
        yc_send(place_queens, &fork, choice);
        found = explore(&fork, found);
    }
    yc_destroy(place_queens, search);
    return found;
}

int main(void) {
    yc_frame(place_queens) search;
    yc_init(place_queens, &search);
    printf("%d solutions\n", explore(&search, 0));
    return 0;
}
