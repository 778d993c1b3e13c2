// flags: -std=c99 -pedantic -Wno-implicit-fallthrough
#include "check.h"

YC_GENERATOR(int) static int echo(int value) {
    yc_yield(value);
    return value;
}

YC_GENERATOR(int) static void fall_through_and_continue(void) {
    for (int i = 0; i < 5; i = echo(i + 1)) {
        switch (echo(10 * i)) {
        case 0:
            yc_yield(-1);
        case 10:
            yc_yield(-2);
            break;
        default:
            yc_yield(-3);
        case 20:
            if (i == 2)
                continue;
            yc_yield(-4);
        }
        mark("after");
    }
}

YC_GENERATOR(int) static void case_equals_a_state(void) {
    for (int i = 0; i < 3; i++) {
        switch (i == 0 ? __LINE__ + 2 : i) {
        case __LINE__ + 1:
            yc_yield(1);
            break;
        case 1:
            switch (echo(2))
            case 2:
                yc_yield(3);
            break;
        case 2:
            yc_yield(4);
        }
    }
}

YC_GENERATOR(int) static void duffs_device(void) {
    int rounds = 2, i = 0;
    switch (opaque(2)) {
    case 0:
        do {
            yc_yield(i++);
        case 2:
            yc_yield(10 + i++);
        case 1:
            yc_yield(20 + i++);
        } while (echo(--rounds) > 0);
    }
}

YC_GENERATOR(int) static void case_inside_a_loop_with_suspending_clauses(void) {
    int i = 5;
    switch (opaque(1)) {
    case 0:
        for (i = echo(0); echo(i) < 7; i += echo(1)) {
            mark("top");
        case 1:
            mark("in");
        }
    }
}

YC_GENERATOR(int) static void declared_before_the_first_case(void) {
    switch (opaque(1)) {
        int kept;
    case 1:
        kept = 7;
        yc_yield(0);
    default:
        kept = opaque(0) ? 0 : 8;
        yc_yield(1);
        note(kept);
    }
}

YC_GENERATOR(int) static void wide_and_narrow_selectors(void) {
    switch ((long long)echo(1) << 40) {
    case 0:
        mark("truncated");
        break;
    case 1LL << 40:
        mark("wide");
    }
    switch ((signed char)echo(-1)) {
    case -1:
        mark("signed");
    }
    switch (echo(3)) {
    case 4:
        yc_yield(4);
    }
}

int main(void) {
    GENERATE(fall_through_and_continue,
             "0 -1 -2 after 1 10 -2 after 2 20 3 30 -3 -4 after 4 40 -3 -4 after 5");
    GENERATE(case_equals_a_state, "1 2 3 4");
    GENERATE(duffs_device, "10 21 1 2 13 24 0");
    GENERATE(case_inside_a_loop_with_suspending_clauses, "in 1 6 top in 1 7");
    GENERATE(declared_before_the_first_case, "0 1 8");
    GENERATE(wide_and_narrow_selectors, "1 wide -1 signed 3");
    return finish();
}
