/* yc_task_wait_fd. Where a wake must come, the test waits for it without a limit. */
#include "check.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#include <yieldc.h>
#include <yieldc/waker.h>

static _Thread_local long controls; /* calls of epoll_ctl, which the linker sends here */
int __real_epoll_ctl(int queue, int operation, int fd, struct epoll_event *event);
int __wrap_epoll_ctl(int queue, int operation, int fd, struct epoll_event *event) {
    controls++;
    return __real_epoll_ctl(queue, operation, fd, event);
}

struct pair {
    int near, far;
};

static struct pair open_pair(void) {
    int ends[2];
    CHECK(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) == 0);
    return (struct pair){ends[0], ends[1]};
}

static void close_pair(struct pair pair) {
    close(pair.near);
    close(pair.far);
}

static void put(int fd) {
    CHECK(write(fd, "x", 1) == 1);
}

static void take(int fd) {
    char byte;
    CHECK(read(fd, &byte, 1) == 1);
}

static void fill(int fd) {
    static const char bytes[4096];
    while (write(fd, bytes, sizeof bytes) > 0)
        continue;
}

static char order[8];

YC_COROUTINE static yc_task_status wait_for(int fd, int events, char name) {
    const yc_task_status status = yc_await(yc_task_wait_fd(fd, events));
    order[strlen(order) % (sizeof order - 1)] = name;
    return status;
}

/* The task has begun to wait when this returns. */
static yc_task start(yc_handle handle) {
    const yc_task task = yc_task_spawn_handle(handle);
    yc_task_yield();
    return task;
}

static yc_task start_reader(int fd) {
    return start(yc_new(wait_for, fd, YC_READABLE, 0));
}

static yc_task_status outcome_of(yc_task task) {
    yc_task_status status;
    CHECK(yc_task_join(task, &status) == YC_TASK_OK);
    return status;
}

static int still_waits(yc_task task) {
    yc_task_info info;
    yc_task_sleep(3 * MILLISECOND);
    return yc_task_find(task, &info) == YC_TASK_OK && info.state != YC_TASK_STATE_DONE;
}

static void *wait_in_fiber(void *fd) {
    return (void *)(intptr_t)(yc_task_wait_fd(*(int *)fd, YC_READABLE) == YC_TASK_OK);
}

YC_COROUTINE static yc_task_status wait_by_repeating(int fd) {
    yc_task_status status;
    yc_task_await(status, yc_task_wait_fd(fd, YC_READABLE));
    return status;
}

static void serves_every_kind_of_waiter(void) {
    struct pair pair = open_pair();
    const yc_task fiber = yc_task_spawn(wait_in_fiber, &pair.near);
    const yc_task repeater = start(yc_new(wait_by_repeating, pair.near));
    const yc_task reader = start_reader(pair.near);
    CHECK(still_waits(fiber) && still_waits(repeater) && still_waits(reader));
    put(pair.far);
    CHECK(yc_task_wait_fd(pair.near, YC_READABLE) == YC_TASK_OK);
    void *succeeded = NULL;
    CHECK(yc_task_join(fiber, &succeeded) == YC_TASK_OK && succeeded);
    CHECK(outcome_of(repeater) == YC_TASK_OK && outcome_of(reader) == YC_TASK_OK);
    CHECK(yc_task_wait_fd(pair.near, YC_READABLE) == YC_TASK_OK); /* since nobody has read it */
    close_pair(pair);
}

static void wakes_each_direction_apart_and_in_order(void) {
    const struct pair pair = open_pair();
    yc_task tasks[5];
    fill(pair.near);
    for (int i = 0; i < 5; i++)
        tasks[i] = start(yc_new(wait_for, pair.near, i == 1 ? YC_WRITABLE : YC_READABLE, 'a' + i));
    yc_task_cancel(tasks[2]);
    yc_task_cancel(tasks[4]);
    put(pair.far);
    CHECK(outcome_of(tasks[3]) == YC_TASK_OK && still_waits(tasks[1]));
    for (char bytes[4096]; read(pair.far, bytes, sizeof bytes) > 0;)
        continue;
    CHECK(outcome_of(tasks[1]) == YC_TASK_OK && strcmp(order, "adb") == 0);
    yc_scheduler_clear();
    close_pair(pair);
}

static void a_hang_up_wakes_both_directions(void) {
    int ends[2];
    for (int side = 0; side < 2; side++) {
        CHECK(pipe2(ends, O_NONBLOCK) == 0);
        if (side == 1)
            fill(ends[1]);
        const yc_task task =
            start(yc_new(wait_for, ends[side], side ? YC_WRITABLE : YC_READABLE, 0));
        CHECK(still_waits(task));
        close(ends[1 - side]);
        CHECK(outcome_of(task) == YC_TASK_OK);
        close(ends[side]);
    }
}

static void answers_what_cannot_wait(void) {
    const int file = open("file", O_RDWR | O_CREAT, 0600);
    CHECK(yc_task_wait_fd(file, YC_READABLE | YC_WRITABLE) == YC_TASK_OK);
    CHECK(outcome_of(start_reader(file)) == YC_TASK_OK);
    CHECK(yc_task_wait_fd(file, 0) == YC_TASK_FAILED && errno == EINVAL);
    CHECK(yc_task_wait_fd(file, 4) == YC_TASK_FAILED && errno == EINVAL);
    CHECK(yc_task_close_fd(file) == 0 && yc_task_close_fd(file) == -1 && errno == EBADF);
    CHECK(yc_task_wait_fd(file, YC_READABLE) == YC_TASK_CLOSED);
    CHECK(yc_task_wait_fd(-1, YC_READABLE) == YC_TASK_CLOSED);
    CHECK(yc_task_wait_fd(INT_MAX, YC_READABLE) == YC_TASK_CLOSED);
}

static void closing_ends_the_waits(void) {
    struct pair pair = open_pair();
    const yc_task first = start_reader(pair.near), second = start_reader(pair.near);
    CHECK(yc_task_close_fd(pair.near) == 0);
    CHECK(outcome_of(first) == YC_TASK_CLOSED && outcome_of(second) == YC_TASK_CLOSED);
    close(pair.far);

    pair = open_pair();
    yc_task old = start_reader(pair.near);
    close_pair(pair);
    CHECK(outcome_of(old) == YC_TASK_CLOSED); /* by the sweep */

    pair = open_pair();
    old = start_reader(pair.near);
    close_pair(pair);
    CHECK(open_pair().near == pair.near);
    put(pair.far);
    CHECK(outcome_of(start_reader(pair.near)) == YC_TASK_OK && outcome_of(old) == YC_TASK_CLOSED);
    close_pair(pair);
}

YC_COROUTINE static void close_when_readable(int fd) {
    yc_await(yc_task_wait_fd(fd, YC_READABLE));
    yc_task_close_fd(fd);
}

static void a_close_overtakes_a_wake(void) {
    const struct pair pair = open_pair();
    yc_task_detach(start(yc_new(close_when_readable, pair.near)));
    const yc_task late = start_reader(pair.near);
    put(pair.far);
    CHECK(outcome_of(late) == YC_TASK_CLOSED);
    close(pair.far);
}

static void converse(struct pair pair, int rounds) {
    for (int i = 0; i < rounds; i++) {
        put(pair.far);
        CHECK(yc_task_wait_fd(pair.near, YC_READABLE) == YC_TASK_OK);
        take(pair.near);
    }
}

static void a_conversation_needs_few_checks_and_its_number_may_return(void) {
    for (int i = 0; i < 3; i++) {
        const struct pair pair = open_pair();
        controls = 0;
        converse(pair, 1000);
        CHECK(controls > 0 && controls < 100);
        close_pair(pair);
    }
}

static uint64_t processor_time(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return ((uint64_t)time.tv_sec * 1000 * MILLISECOND) + (uint64_t)time.tv_nsec;
}

/* The kernel goes on reporting the old file under its number. */
static void a_copy_of_a_closed_descriptor_neither_wakes_nor_spins(void) {
    const struct pair old = open_pair();
    converse(old, 1);
    const int copy = dup(old.near);
    close(old.near);
    const struct pair pair = open_pair();
    CHECK(pair.near == old.near);
    const yc_task reader = start_reader(pair.near);
    put(old.far);
    const uint64_t before = processor_time();
    yc_task_sleep(200 * MILLISECOND);
    CHECK(processor_time() - before < 50 * MILLISECOND && still_waits(reader));
    put(pair.far);
    CHECK(outcome_of(reader) == YC_TASK_OK);
    close_pair(pair);
    close_pair((struct pair){copy, old.far});
}

YC_COROUTINE static int read_or_time_out(int fd, uint64_t timeout) {
    return yc_race(yc_await(yc_task_wait_fd(fd, YC_READABLE)), yc_await(yc_task_sleep(timeout)));
}

static void races_a_timer_among_many(void) {
    enum { COUNT = 400 }; /* more than the first table, and than one batch of reports */
    struct pair pairs[COUNT];
    yc_task tasks[COUNT];
    for (int i = 0; i < COUNT; i++) {
        pairs[i] = open_pair();
        tasks[i] = start(yc_new(read_or_time_out, pairs[i].near, i % 4 ? HOUR : MILLISECOND / 2));
    }
    for (int i = 0; i < COUNT; i++)
        if (i % 4)
            put(pairs[i].far);
    for (int i = 0; i < COUNT; i++) {
        int winner;
        CHECK(yc_task_join(tasks[i], &winner) == YC_TASK_OK && winner == (i % 4 == 0));
        close_pair(pairs[i]);
    }
}

static void shows_in_the_dump_and_is_no_deadlock(void) {
    const struct pair pair = open_pair();
    const yc_task reader = start_reader(pair.near);
    char text[512] = "";
    FILE *dump = fmemopen(text, sizeof text - 1, "w");
    yc_scheduler_dump(dump);
    fclose(dump);
    CHECK(strstr(text, "waiting to read at ") && strstr(text, "descriptors.c:"));
    CHECK(yc_scheduler_step(NULL) == YC_TASK_PENDING);
    CHECK(yc_task_stop(reader) == YC_TASK_OK && outcome_of(reader) == YC_TASK_STOPPED);
    CHECK(yc_task_park() == YC_TASK_DEADLOCK); /* now that nobody waits for it */
    close_pair(pair);
}

static void a_child_leaves_its_parents_waits_alone(void) {
    const struct pair closed = open_pair(), inherited = open_pair();
    const yc_task reader = start_reader(closed.near), other = start_reader(inherited.near);
    const pid_t child = fork();
    if (child == 0) {
        yc_task_close_fd(closed.near);
        put(inherited.far);
        _exit(outcome_of(reader) != YC_TASK_CLOSED || outcome_of(other) != YC_TASK_OK);
    }
    int status;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
    put(closed.far);
    CHECK(outcome_of(reader) == YC_TASK_OK && outcome_of(other) == YC_TASK_OK);
    close_pair(closed);
    close_pair(inherited);
}

static yc_bell bell;

static void *ring_and_end_while_waiting(void *fd) {
    CHECK(still_waits(start_reader(*(int *)fd)));
    yc_bell_ring(&bell);
    return NULL;
}

static int lowest_free_descriptor(void) {
    const int fd = dup(0);
    close(fd);
    return fd;
}

static void each_thread_has_its_own_and_a_ring_ends_the_poll(void) {
    struct pair pair = open_pair();
    const yc_task reader = start_reader(pair.near);
    const int free_before = lowest_free_descriptor();
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, ring_and_end_while_waiting, &pair.near) == 0);
    CHECK(yc_bell_wait(&bell) == YC_TASK_OK && pthread_join(thread, NULL) == 0);
    CHECK(lowest_free_descriptor() == free_before);
    put(pair.far);
    CHECK(outcome_of(reader) == YC_TASK_OK);
    close_pair(pair);
}

static void recovers_from_a_lack_of_descriptors(void) {
    struct rlimit usual, tight;
    CHECK(getrlimit(RLIMIT_NOFILE, &usual) == 0);
    tight = (struct rlimit){(rlim_t)lowest_free_descriptor(), usual.rlim_max};
    CHECK(setrlimit(RLIMIT_NOFILE, &tight) == 0);
    const yc_task_status status = yc_task_wait_fd(STDOUT_FILENO, YC_WRITABLE);
    const int error = errno;
    CHECK(setrlimit(RLIMIT_NOFILE, &usual) == 0 && status == YC_TASK_FAILED && error == EMFILE);
    /* The queue itself takes this number. */
    CHECK(yc_task_wait_fd(lowest_free_descriptor(), YC_READABLE) == YC_TASK_CLOSED);
}

static void ask_for_resume(yc_driver *driver) {
    (void)driver;
}

static void is_refused_where_no_scheduler_would_poll(void) {
    yc_driver driver = {.wake = ask_for_resume};
    const yc_handle handle = yc_new(wait_for, STDOUT_FILENO, YC_WRITABLE, 0);
    yc_task_status status;
    yc_driver_enter(&driver);
    while (yc_handle_resume(handle) != YC_DONE)
        continue;
    yc_driver_leave(&driver);
    yc_handle_result(handle, &status);
    yc_handle_destroy(handle);
    CHECK(status == YC_TASK_NESTED);
}

int main(void) {
    recovers_from_a_lack_of_descriptors();
    serves_every_kind_of_waiter();
    wakes_each_direction_apart_and_in_order();
    a_hang_up_wakes_both_directions();
    answers_what_cannot_wait();
    closing_ends_the_waits();
    a_close_overtakes_a_wake();
    a_conversation_needs_few_checks_and_its_number_may_return();
    a_copy_of_a_closed_descriptor_neither_wakes_nor_spins();
    races_a_timer_among_many();
    shows_in_the_dump_and_is_no_deadlock();
    a_child_leaves_its_parents_waits_alone();
    each_thread_has_its_own_and_a_ring_ends_the_poll();
    is_refused_where_no_scheduler_would_poll();
    puts("passed");
}
