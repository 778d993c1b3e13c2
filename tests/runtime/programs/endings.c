/* endings HOW: ends a thread or the process inside a fiber, in C, and prints what runs. */
#include <yieldc/scheduler.h>

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static const char *how;

static void say(void *text) {
    printf("%s, ", (const char *)text);
}

static void *wait_for_ever(void *name) {
    yc_fiber_cleanup cleanup;
    yc_fiber_push_cleanup(&cleanup, say, name);
    for (;;)
        yc_fiber_yield(NULL, NULL);
    return NULL;
}

static void *leave(void *name) {
    yc_fiber_cleanup cleanup;
    yc_fiber_push_cleanup(&cleanup, say, name);
    if (strcmp(how, "exit") == 0)
        exit(3);
    if (strcmp(how, "pthread_exit") == 0)
        pthread_exit((void *)4);
    yc_fiber_pop_cleanup(&cleanup);
    return NULL;
}

static void *resume_and_leave(void *name) {
    yc_fiber_cleanup cleanup;
    yc_fiber_push_cleanup(&cleanup, say, name);
    yc_fiber_resume(yc_fiber_create_private(leave, "inner", 0), NULL, NULL);
    yc_fiber_pop_cleanup(&cleanup);
    return NULL;
}

static void *work(void *unused) {
    yc_task_spawn(wait_for_ever, "task");
    yc_fiber_resume(yc_fiber_create(wait_for_ever, "fiber"), NULL, NULL);
    pthread_cleanup_push(say, "handler");
    yc_task_join(yc_task_spawn(resume_and_leave, "outer"), NULL);
    pthread_cleanup_pop(0);
    return unused;
}

static void say_goodbye(void) {
    puts("atexit");
}

int main(int argc, char **argv) {
    if (argc != 2)
        return 2;
    how = argv[1];
    atexit(say_goodbye);
    void *status = NULL;
    pthread_t thread;
    if (strcmp(how, "pthread_exit") != 0)
        work(NULL);
    else if (pthread_create(&thread, NULL, work, NULL) == 0)
        pthread_join(thread, &status);
    return (int)(intptr_t)status;
}
