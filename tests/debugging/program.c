/* The tests find lines by their comments. */
#include <yieldc.h>

YC_GENERATOR(int) static void countdown(int from) {
    for (int left = from; left > 0; left--) { /* loop */
        int doubled = 2 * left;               /* body */
        yc_yield(doubled);                    /* inner yield */
        from += doubled;                      /* resumed */
    }
}

static int length(const char *text) {
    return text[0] ? 1 + length(text + 1) : 0;
}

YC_GENERATOR(int) static void launch(int rounds) { /* launch */
    for (int round = 1; round <= rounds; round++) {
        char name[] = "rocket";
        countdown(round + 2);   /* call */
        yc_yield(length(name)); /* outer yield */
    }
    for (long unrelated = 0; unrelated > rounds; unrelated++)
        yc_yield(0); /* never */
}

YC_COROUTINE static int descend(int depth) {
    if (depth == 0) {
        yc_yield(); /* bottom */
        return 0;
    }
    const int below = descend(depth - 1); /* recursion */
    return below + depth;
}

int main(void) {
    yc_frame(launch) frame;
    yc_handle deep = yc_new(descend, 2);
    yc_init(launch, &frame, 2);
    yc_handle_resume(deep); /* fresh */
    yc_resume(launch, &frame);
    while (yc_resume(launch, &frame) != YC_DONE) { /* suspended */
    }
    yc_handle_destroy(deep); /* finished */
    return 0;
}
