/* Built as a library for loader.c: exits while another thread is using its scheduler. */
#include <yieldc/scheduler.h>

#include <pthread.h>
#include <semaphore.h>

static sem_t may_go_on, has_gone_on;

static void *finish(void *result) {
    return result;
}

static void *use_scheduler(void *unused) {
    const yc_task task = yc_task_spawn(finish, "still there");
    void *result = "lost";
    sem_post(&has_gone_on);
    sem_wait(&may_go_on);
    yc_task_join(task, &result);
    puts(result);
    sem_post(&has_gone_on);
    return unused;
}

/* Of two with one priority, the one that was linked first runs last: after the runtime's. */
__attribute__((destructor(101))) static void at_the_very_end(void) {
    sem_post(&may_go_on);
    sem_wait(&has_gone_on);
}

int main(void) {
    pthread_t thread;
    sem_init(&may_go_on, 0, 0);
    sem_init(&has_gone_on, 0, 0);
    return pthread_create(&thread, NULL, use_scheduler, NULL) || sem_wait(&has_gone_on);
}
