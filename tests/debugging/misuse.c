/* `misuse NAME` makes the mistake on the line with that comment. Without a name it makes none. */
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>
#include <yieldc.h>

static void (*interruption)(void);

YC_GENERATOR(int) static void counter(int limit) {
    char *held = malloc(1);
    yc_defer(free(held));
    for (int i = 0; i < limit; i++) {
        if (interruption)
            interruption();
        yc_yield(i);
    }
}

static yc_frame(counter) shared;

static void run_with(void (*action)(void)) {
    yc_init(counter, &shared, 3);
    yc_resume(counter, &shared);
    interruption = action;
    yc_resume(counter, &shared);
}

static void resume_it(void) {
    yc_resume(counter, &shared); /* resume_running */
}
static void resume_its_handle(void) {
    yc_handle_resume(yc_handle_of(counter, &shared)); /* resume_handle */
}
static void destroy_it(void) {
    yc_destroy(counter, &shared); /* destroy_running */
}
static void initialise_it(void) {
    yc_init(counter, &shared, 1); /* init_running */
}

static void move(void) {
    yc_frame(counter) frames[2];
    yc_init(counter, &frames[0], 3);
    yc_resume(counter, &frames[0]);
    frames[1] = frames[0];
    yc_resume(counter, &frames[1]); /* move */
}

static void garbage(void) {
    yc_frame(counter) frame;
    memset(&frame, 0xAB, sizeof frame);
    yc_destroy(counter, &frame); /* garbage */
}

YC_COROUTINE static void repeat(int times) {
    while (times-- > 0)
        yc_yield();
}

static void no_init(void) {
    static yc_frame(repeat) zeroed;
    yc_resume(repeat, &zeroed); /* no_init */
}

static void init_suspended(void) {
    run_with(NULL);
    yc_init(counter, &shared, 2); /* init_suspended */
}

/* The rest is correct. */

static void require(int condition) {
    if (!condition)
        exit(3);
}

YC_GENERATOR(int) static void twice(void) {
    yc_yield(1);
    yc_yield(2);
}

static void zeroed_and_cloned(void) {
    static yc_frame(twice) zeroed;
    yc_frame(twice) copy;
    int value = 0;
    yc_resume(twice, &zeroed);
    yc_clone(twice, &copy, &zeroed);
    require(yc_next(twice, &copy, &value) == YC_VALUE && value == 2);
}

static void restart(void *frame, int lives);

YC_COROUTINE static void phoenix(void *self, int lives) {
    yc_defer(restart(self, lives));
    if (lives == 2)
        yc_yield();
}

/* Runs in the cleanup, and gives the frame's place to the next. */
static void restart(void *frame, int lives) {
    yc_frame(phoenix) *own = frame;
    yc_destroy(phoenix, own);
    if (lives == 0) {
        free(own);
        return;
    }
    yc_init(phoenix, own, own, lives - 1);
    yc_resume(phoenix, own);
}

static void ends_its_own_frame(void) {
    yc_frame(phoenix) *frame = malloc(sizeof *frame);
    yc_init(phoenix, frame, frame, 2);
    yc_resume(phoenix, frame);
    yc_resume(phoenix, frame);
}

static jmp_buf outside;

static void jump_out(void) {
    interruption = NULL;
    longjmp(outside, 1);
}

static void destroy_from_deeper(int depth) {
    volatile char untouched[512];
    depth > 0 ? destroy_from_deeper(depth - 1) : destroy_it();
    (void)untouched;
}

static void leaves_by_longjmp(void) {
    if (!setjmp(outside))
        run_with(jump_out);
    destroy_from_deeper(4);
    if (!setjmp(outside))
        run_with(jump_out);
    run_with(NULL);
    destroy_it();
}

/* Each new frame lies where the last one was left. */
static void abandons(void) {
    for (int i = 0; i < 2; i++) {
        yc_frame(counter) frame;
        yc_init(counter, &frame, 3);
        require(yc_resume(counter, &frame) == YC_VALUE);
    }
}

YC_COROUTINE static void one_line(void) {
    yc_defer(require(1));
    yc_yield(), yc_yield(), yc_yield(), yc_yield();
}

/* What another coroutine leaves in the place is no suspension of this one. */
static void takes_turns_in_a_union(void) {
    static union {
        yc_frame(one_line) first;
        yc_frame(twice) second;
    } place;
    for (int i = 0; i < 2; i++) {
        yc_init(one_line, &place.first);
        while (yc_resume(one_line, &place.first) > 0) {
        }
        yc_init(twice, &place.second);
        while (yc_resume(twice, &place.second) > 0) {
        }
    }
}

static void moves_before_it_starts(void) {
    yc_frame(repeat) frames[2];
    yc_init(repeat, &frames[0], 0);
    frames[1] = frames[0];
    require(yc_resume(repeat, &frames[1]) == YC_DONE);
}

static void many_handles(void) {
    enum { COUNT = 50000 };
    static yc_handle handles[COUNT];
    for (int i = 0; i < COUNT; i++)
        yc_handle_resume(handles[i] = yc_new(counter, 3));
    for (int i = 0; i < COUNT; i++) {
        require(yc_handle_resume(handles[i]) == YC_VALUE);
        yc_handle_destroy(handles[i]);
    }
}

int main(int argc, char **argv) {
    const char *name = argv[argc - 1];
    if (!strcmp(name, "resume_running"))
        run_with(resume_it);
    else if (!strcmp(name, "resume_handle"))
        run_with(resume_its_handle);
    else if (!strcmp(name, "destroy_running"))
        run_with(destroy_it);
    else if (!strcmp(name, "init_running"))
        run_with(initialise_it);
    else if (!strcmp(name, "move"))
        move();
    else if (!strcmp(name, "garbage"))
        garbage();
    else if (!strcmp(name, "init_suspended"))
        init_suspended();
    else if (!strcmp(name, "no_init"))
        no_init();
    zeroed_and_cloned();
    takes_turns_in_a_union();
    moves_before_it_starts();
    ends_its_own_frame();
    leaves_by_longjmp();
    abandons();
    many_handles();
    return 0;
}
