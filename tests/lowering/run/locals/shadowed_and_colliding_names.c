#include "check.h"

int global = 100;

YC_GENERATOR(int) static int echo(int value) {
    yc_yield(value);
    return value;
}

YC_GENERATOR(int) static void shadowing(int x) {
    yc_yield(x);
    {
        int x = 2;
        yc_yield(x);
        {
            double x = 3.5;
            yc_yield((int)(x * 2));
            {
                char x[2] = {4, 5};
                yc_yield(x[1]);
            }
            {
                typedef int x;
                yc_yield((x)6);
            }
            {
                enum { x = 8 };
                yc_yield(x);
            }
            yc_yield((int)(x * 4));
        }
        x++;
        yc_yield(x);
    }
    yc_yield(x);
}

YC_GENERATOR(int) static void locals_and_globals(void) {
    shadowing(1);
    yc_yield(global);
    int global = 1;
    yc_yield(global++);
    {
        extern int global;
        yc_yield(global++);
    }
    {
        static int global = 50;
        yc_yield(global++);
    }
    yc_yield(global);
}

YC_GENERATOR(int) static void outer_is_visible_until_the_declarator(void) {
    int x = 1;
    {
        yc_yield(x++);
        int y = x, x = echo(y + 10);
        yc_yield(x + y);
    }
    yc_yield(x);
}

/* Names that a generator of code would like for itself. */
YC_GENERATOR(int) static int likely_names(int frame, int state, int result) {
    int io = 1, out = 2, status = 3, self = 4, tmp = 5, t0 = 6, t1 = 7, u = 8, s0 = 9, inbox = 10;
    int chain[1] = {11}, input[1] = {12}, callee[1] = {13}, locals[1] = {14};
    // warning: 'yc_io' hides a name
    int yc_io = 15, yc_f = 16, yc_state = 17, yc_t1 = 18, yc_self = 19, yc_out = 20;
    struct {
        int state, frame;
    } echo_frame = {21, 22};
    if (echo(frame) + opaque(state) > 1000)
        goto done;
    goto resume;
resume:
    goto yc_resume_1;
yc_resume_1:
    yc_yield(0);
done:
    return frame + state + result + io + out + status + self + tmp + t0 + t1 + u + s0 + inbox +
           chain[0] + input[0] + callee[0] + locals[0] + yc_io + yc_f + yc_state + yc_t1 + yc_self +
           yc_out + echo_frame.state + echo_frame.frame;
}

struct likely_names_frame {
    int taken;
};
static int likely_names_resume = 1, likely_names_init = 2, likely_names_step = 3;

YC_GENERATOR(int) static void collisions(void) {
    int collisions = likely_names_resume + likely_names_init + likely_names_step;
    note(likely_names(100, 200, 300) + collisions);
}

int main(void) {
    GENERATE(locals_and_globals, "1 2 7 5 6 8 14 3 1 100 1 100 50 2");
    GENERATE(outer_is_visible_until_the_declarator, "1 12 14 2");
    GENERATE(collisions, "100 0 859");
    return finish();
}
