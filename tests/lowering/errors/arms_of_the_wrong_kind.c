#include <yieldc.h>
#include <yieldc/scheduler.h>

YC_COROUTINE int next(void);
YC_COROUTINE void use(int value);
YC_COROUTINE void print(const char *format, ...);
YC_GENERATOR(int) void numbers(void);
int ordinary(void);

YC_COROUTINE void misused(int *places, yc_task_status status) {
    // error: an arm of yc_race is a call to a coroutine or a yc_await
    yc_race(next(), ordinary());
    // error: an arm of yc_all is a call to a coroutine or a yc_await
    yc_all(places[0] = next() + 1);
    // error: would block the other arms; put yc_await around it
    yc_race(next(), yc_task_sleep(1));
    // error: yc_wait_until can't be an arm of yc_race
    yc_race(next(), yc_wait_until(places[0]));
    // error: a variadic coroutine can't be an arm
    yc_race(print("text"));
    // error: this would suspend or jump outside its arm
    yc_race(use(next()), next());
    // error: this would suspend or jump outside its arm
    yc_race(places[next()] = next());
    // error: this would suspend or jump outside its arm
    yc_race(yc_await(yc_task_sleep(next())));
    // error: yc_race takes 1 to 8 arms
    yc_race(next(), next(), next(), next(), next(), next(), next(), next(), next());
    // error: 'numbers' yields 'int' but its caller 'misused' yields nothing
    yc_race(numbers(), next());

    // error: this suspends by itself; write it without yc_await
    yc_await(next());
    // error: yc_await takes a waiting call
    yc_await(ordinary());
    // error: yc_await takes a waiting call
    yc_await(status);
    // error: only the waiting call's own arguments can suspend
    yc_await(next() ? yc_task_sleep(1) : yc_task_yield());
    // error: write yc_await\(call\)
    yc_await();
    // error: a yc_defer can't suspend
    yc_defer(yc_await(yc_task_yield()));
}

void not_a_coroutine(void) {
    // error: yc_await must stand in a coroutine
    yc_await(yc_task_yield());
}
