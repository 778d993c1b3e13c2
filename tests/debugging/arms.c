#include <setjmp.h>
#include <yieldc.h>
#include <yieldc/scheduler.h>

static jmp_buf on_error;

YC_COROUTINE static int descend(int depth) {
    if (depth > 0)
        return 1 + descend(depth - 1); /* recursion */
    yc_yield();                        /* bottom */
    return 0;
}

YC_COROUTINE static void at_once(void) {}

YC_COROUTINE static void race(void) {
    yc_race(descend(1),                                   /* race */
            yc_all(at_once(), yc_await(yc_task_park()))); /* await */
}

YC_COROUTINE static void protect(void) {
    if (setjmp(on_error) == 0)
        descend(1); /* call */
}

int main(void) {
    static yc_frame(race) racing;
    static yc_frame(protect) protecting;
    yc_resume(race, &racing);
    yc_resume(protect, &protecting);
    yc_destroy(race, &racing); /* suspended */
    yc_destroy(protect, &protecting);
    return 0;
}
