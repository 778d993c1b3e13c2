/* Calls into other files, with and without their headers, and into one that has no start
 * functions, with a suspension at each place in turn. */
#include "by_header.yc.h"
#include "for_size.yc.h"
#include "shared.h"

int calls, pause_at;

YC_GENERATOR(int) int back_in_main(int depth) {
    struct pair pair;
    if (depth == 0)
        return 0;
    if (is_odd(depth))
        return embedded_once(depth - 1) + depth;
    pair = swapped(pair_by_prototype(depth - 1));
    return pair.first + pair.second + 1;
}

YC_GENERATOR(int) static void all(void) {
    for (int depth = 4; depth < 7; depth++)
        note(back_in_main(depth));
}

int main(void) {
    for (pause_at = -1; pause_at < calls; pause_at++) {
        calls = 0;
        RUN(all);
        expect_text(take_trace(), "14 20 27");
        expect(suspensions(), pause_at >= 0);
    }
    return finish();
}
