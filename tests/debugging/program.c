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
        char name[] = "rocket"; /* before the call */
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

YC_COROUTINE static int shadows(void) {
    struct {
        int cell;
    } box = {1}, *to_box = &box;
    int cell[] = {2};
    yc_yield();
    {
        int cell[] = {3};
        yc_yield();
        to_box->cell += cell[0]; /* inner array */
    }
    for (int cell = 4; cell < 5; cell++) {
        box.cell += cell; /* inner scalar */
    }
    return cell[0]; /* outer array */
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

    static yc_frame(shadows) shadowing;
    yc_resume(shadows, &shadowing);
    yc_resume(shadows, &shadowing); /* first stop */
    yc_resume(shadows, &shadowing); /* second stop */
    return 0;
}
