/* <yieldc/uv.h>. Each case is a task on a loop of its own, which must close with nothing left. */
#include "check.h"

#include <fcntl.h>
#include <unistd.h>
#include <yieldc.h>
#include <yieldc/uv.h>

#define SUCCEEDS(call) CHECK(yc_await(call) == YC_TASK_OK)

static uv_loop_t loop;

static size_t refused_size; /* the linker sends malloc here, which refuses this size once */
void *__real_malloc(size_t size);
void *__wrap_malloc(size_t size) {
    if (size != refused_size)
        return __real_malloc(size);
    refused_size = 0;
    return NULL;
}

/* A stream, and the plain descriptor of its other end. */
static yc_uv_stream *open_pair(int *far) {
    int ends[2];
    yc_uv_stream *stream;
    CHECK(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
    CHECK(yc_uv_open_pipe(&loop, &stream) == 0 && uv_pipe_open(&stream->as.pipe, ends[0]) == 0);
    *far = ends[1];
    return stream;
}

static void put(int fd, const char *text) {
    CHECK(write(fd, text, strlen(text)) == (ssize_t)strlen(text));
}

YC_COROUTINE static void expect_text(yc_uv_stream *stream, const char *text) {
    char bytes[64];
    ssize_t count;
    SUCCEEDS(yc_uv_read(stream, bytes, strlen(text), &count));
    CHECK(count == (ssize_t)strlen(text) && memcmp(bytes, text, strlen(text)) == 0);
}

enum { LARGE = 3 << 20 }; /* more than a socket holds */

static char byte_at(size_t position) {
    return (char)(position % 251);
}

/* The bytes are freed with the wait, so libuv must have its own. */
YC_COROUTINE static yc_task_status write_large(yc_uv_stream *stream) {
    char *bytes = malloc(LARGE);
    yc_defer(free(bytes));
    for (size_t i = 0; i < LARGE; i++)
        bytes[i] = byte_at(i);
    return yc_await(yc_uv_write(stream, bytes, LARGE, NULL));
}

YC_COROUTINE static void read_large(yc_uv_stream *stream) {
    char bytes[5000];
    size_t total = 0;
    ssize_t count;
    while (yc_await(yc_uv_read(stream, bytes, sizeof bytes, &count)) == YC_TASK_OK)
        for (ssize_t i = 0; i < count; i++)
            CHECK(bytes[i] == byte_at(total++));
    CHECK(count == UV_EOF && total == LARGE);
}

YC_COROUTINE static void send_large(yc_uv_stream *stream) {
    CHECK(write_large(stream) == YC_TASK_OK);
    SUCCEEDS(yc_uv_shutdown(stream, NULL));
}

YC_COROUTINE static void tcp_carries_both_directions_at_once(void) {
    const struct addrinfo numeric = {.ai_flags = AI_NUMERICHOST, .ai_socktype = SOCK_STREAM};
    struct addrinfo *found;
    SUCCEEDS(yc_uv_resolve(&loop, "127.0.0.1", NULL, &numeric, &found, NULL));
    struct sockaddr address = *found->ai_addr;
    uv_freeaddrinfo(found);

    yc_uv_stream *listener, *client, *server;
    CHECK(yc_uv_open_tcp(&loop, &listener) == 0 && yc_uv_open_tcp(&loop, &client) == 0);
    CHECK(uv_tcp_bind(&listener->as.tcp, &address, 0) == 0 && yc_uv_listen(listener, 1) == 0);
    CHECK(uv_tcp_getsockname(&listener->as.tcp, &address, &(int){sizeof address}) == 0);
    CHECK(yc_race(yc_await(yc_uv_accept(listener, &server, NULL)),
                  yc_await(yc_task_sleep(MILLISECOND))) == 1);
    SUCCEEDS(yc_uv_connect(client, &address, NULL));
    SUCCEEDS(yc_uv_accept(listener, &server, NULL));
    yc_all(send_large(client), send_large(server), read_large(client), read_large(server));
    yc_uv_close(server);
    yc_uv_close(client);
    yc_uv_close(listener);
}

YC_COROUTINE static void pipes_connect_by_name(void) {
    yc_uv_stream *listener, *client, *server;
    ssize_t error;
    CHECK(yc_uv_open_pipe(&loop, &client) == 0);
    CHECK(yc_await(yc_uv_connect_pipe(client, "socket", &error)) == YC_TASK_FAILED);
    CHECK(error == UV_ENOENT);
    yc_uv_close(client);

    CHECK(yc_uv_open_pipe(&loop, &listener) == 0 && yc_uv_open_pipe(&loop, &client) == 0);
    CHECK(uv_pipe_bind(&listener->as.pipe, "socket") == 0 && yc_uv_listen(listener, 1) == 0);
    yc_all(yc_await(yc_uv_accept(listener, &server, NULL)),
           yc_await(yc_uv_connect_pipe(client, "socket", &error)));
    CHECK(error == 0);
    SUCCEEDS(yc_uv_write(client, "hello", 5, NULL));
    expect_text(server, "hello");
    yc_uv_close(server);
    yc_uv_close(client);
    yc_uv_close(listener);
}

YC_COROUTINE static void terminals_are_streams(void) {
    const int keyboard = posix_openpt(O_RDWR | O_NOCTTY);
    CHECK(keyboard >= 0 && unlockpt(keyboard) == 0);
    const int screen = open(ptsname(keyboard), O_RDWR | O_NOCTTY);
    yc_uv_stream *terminal;
    CHECK(yc_uv_open_tty(&loop, -1, &terminal) == UV_EINVAL && !terminal);
    CHECK(yc_uv_open_tty(&loop, screen, &terminal) == 0);
    put(keyboard, "typed\n");
    expect_text(terminal, "typed\n");
    yc_uv_close(terminal);
    close(screen); /* libuv has opened its own */
    close(keyboard);
}

YC_COROUTINE static void a_cancelled_read_loses_nothing(void) {
    int far, other_far;
    yc_uv_stream *stream = open_pair(&far), *other = open_pair(&other_far);
    char bytes[16] = "untouched";
    put(far, "abcdef");
    put(other_far, "1");
    /* Both arrive in one poll, so the loser has been woken. */
    CHECK(yc_race(expect_text(other, "1"), yc_await(yc_uv_read(stream, bytes, 16, NULL))) == 0);
    CHECK(strcmp(bytes, "untouched") == 0);
    put(far, "gh");
    close(far);
    yc_await(yc_task_sleep(2 * MILLISECOND));
    expect_text(stream, "abcd");
    expect_text(stream, "ef");
    expect_text(stream, "gh");
    for (int i = 0; i < 2; i++)
        CHECK(yc_await(yc_uv_read(stream, bytes, 1, NULL)) == YC_TASK_CLOSED);
    yc_uv_close(stream);
    yc_uv_close(other);
    close(other_far);
}

YC_COROUTINE static void a_cancelled_write_is_finished(void) {
    int far;
    yc_uv_stream *stream = open_pair(&far), *other;
    CHECK(yc_uv_open_pipe(&loop, &other) == 0 && uv_pipe_open(&other->as.pipe, far) == 0);
    CHECK(yc_race(write_large(stream), yc_await(yc_task_sleep(MILLISECOND))) == 1);
    yc_all(yc_await(yc_uv_shutdown(stream, NULL)), read_large(other));
    yc_uv_close(stream);
    yc_uv_close(other);
}

YC_COROUTINE static void write_for_ever(yc_uv_stream *stream) {
    for (;;)
        SUCCEEDS(yc_uv_write(stream, "y", 1, NULL));
}

YC_COROUTINE static void a_writer_that_never_waits_lets_others_run(void) {
    yc_uv_stream *sink;
    CHECK(yc_uv_open_pipe(&loop, &sink) == 0);
    CHECK(uv_pipe_open(&sink->as.pipe, open("/dev/null", O_WRONLY)) == 0);
    CHECK(yc_race(write_for_ever(sink), yc_await(yc_task_sleep(MILLISECOND))) == 1);
    yc_uv_close(sink);
}

YC_COROUTINE static void meddle(yc_uv_stream *stream) {
    char byte;
    ssize_t error;
    CHECK(yc_await(yc_uv_read(stream, &byte, 1, &error)) == YC_TASK_FAILED && error == UV_EBUSY);
    yc_uv_close(stream);
}

YC_COROUTINE static void closing_ends_a_streams_waits(void) {
    int far;
    yc_uv_stream *stream = open_pair(&far);
    yc_task_status reading, writing;
    char byte;
    yc_all(reading = yc_await(yc_uv_read(stream, &byte, 1, NULL)), writing = write_large(stream),
           meddle(stream));
    CHECK(reading == YC_TASK_CLOSED && writing == YC_TASK_CLOSED);
    close(far);
}

static void *read_in_fiber(void *stream) {
    char byte;
    CHECK(yc_uv_read(stream, &byte, 1, NULL) == YC_TASK_OK && byte == 'a');
    return NULL;
}

YC_COROUTINE static void fibers_and_repeated_calls_can_wait(void) {
    int far;
    yc_uv_stream *stream = open_pair(&far);
    put(far, "ab");
    SUCCEEDS(yc_task_join(yc_task_spawn(read_in_fiber, stream), NULL));
    yc_task_status status;
    ssize_t count;
    char bytes[2];
    yc_task_await(status, yc_uv_read(stream, bytes, 2, &count));
    CHECK(status == YC_TASK_OK && count == 1 && bytes[0] == 'b');
    yc_task_await(status, yc_uv_write(stream, "c", 1, &count));
    CHECK(status == YC_TASK_OK && count == 0 && read(far, bytes, 2) == 1);
    yc_uv_close(stream);
    close(far);
}

YC_COROUTINE static void a_lack_of_memory_loses_nothing(void) {
    int far;
    yc_uv_stream *stream = open_pair(&far);
    char bytes[777];
    put(far, "kept");
    refused_size = sizeof bytes;
    CHECK(yc_await(yc_uv_read(stream, bytes, sizeof bytes, NULL)) == YC_TASK_NO_MEMORY);
    expect_text(stream, "kept");
    refused_size = sizeof(yc_uv_request);
    CHECK(yc_await(yc_uv_shutdown(stream, NULL)) == YC_TASK_NO_MEMORY);
    yc_uv_close(stream);
    close(far);
}

YC_COROUTINE static void files_are_written_and_read(void) {
    yc_uv_file *file;
    ssize_t result, other_result;
    CHECK(yc_await(yc_uv_open_file(&loop, "absent", O_RDONLY, 0, &file, &result)) ==
          YC_TASK_FAILED);
    CHECK(result == UV_ENOENT);
    SUCCEEDS(yc_uv_open_file(&loop, "file", O_RDWR | O_CREAT, 0600, &file, NULL));
    yc_all(yc_await(yc_uv_write_file(file, "left", 4, 0, &result)),
           yc_await(yc_uv_write_file(file, "right", 5, 4, &other_result)));
    CHECK(result == 4 && other_result == 5);
    SUCCEEDS(yc_uv_sync_file(file, NULL));
    uv_stat_t facts;
    SUCCEEDS(yc_uv_stat_file(file, &facts, NULL));
    char bytes[16] = "";
    SUCCEEDS(yc_uv_read_file(file, bytes, sizeof bytes, 2, &result));
    CHECK(facts.st_size == 9 && result == 7 && strcmp(bytes, "ftright") == 0);
    CHECK(yc_await(yc_uv_read_file(file, bytes, 1, -1, &result)) == YC_TASK_FAILED);
    CHECK(result == UV_EINVAL && yc_uv_close_file(file) == 0);
}

YC_COROUTINE static void at_once(void) {}

YC_COROUTINE static void read_into_the_heap(yc_uv_file *file) {
    char *bytes = malloc(9);
    yc_defer(free(bytes));
    yc_await(yc_uv_read_file(file, bytes, 9, 0, NULL));
}

/* Lets the thread pool get a request further each time, and then wins. */
YC_COROUTINE static void after(int turns) {
    for (int i = 0; i < turns; i++) {
        usleep(200);
        yc_await(yc_task_yield());
    }
}

YC_COROUTINE static void cancelled_file_requests_leave_nothing(void) {
    for (int turns = 0; turns < 4; turns++) {
        yc_uv_file *file = NULL;
        yc_race(after(turns), yc_await(yc_uv_open_file(&loop, "file", O_RDONLY, 0, &file, NULL)));
        yc_uv_close_file(file);
        SUCCEEDS(yc_uv_open_file(&loop, "file", O_RDONLY, 0, &file, NULL));
        yc_race(read_into_the_heap(file), at_once());
        yc_race(after(turns), read_into_the_heap(file));
        yc_uv_close_file(file);
    }
}

struct job {
    int number;
    uv_sem_t *go;
};

static yc_bell started;
static int discarded[2], discards;

static void square(void *pointer) {
    struct job *job = pointer;
    if (job->go) {
        yc_bell_ring(&started);
        uv_sem_wait(job->go);
    }
    job->number *= job->number;
}

static void discard(void *job) {
    discarded[discards++] = ((struct job *)job)->number;
}

YC_COROUTINE static int work_on(int number, uv_sem_t *go) {
    struct job job = {number, go};
    SUCCEEDS(yc_uv_work(&loop, square, discard, &job, sizeof job, NULL));
    return job.number;
}

/* The pool has one thread. */
YC_COROUTINE static void work_is_handed_back_or_discarded(void) {
    static uv_sem_t go;
    int first, second;
    yc_all(first = work_on(2, NULL), second = work_on(3, NULL));
    CHECK(first == 4 && second == 9 && discards == 0 && uv_sem_init(&go, 0) == 0);
    CHECK(yc_race(work_on(5, &go), work_on(6, NULL), yc_await(yc_bell_wait(&started))) == 2);
    uv_sem_post(&go);
    CHECK(work_on(7, NULL) == 49);
    CHECK(discards == 2 && discarded[0] == 6 && discarded[1] == 25);
}

static yc_bool has_fired;

static void on_timer(uv_timer_t *timer) {
    has_fired = 1;
    uv_close((uv_handle_t *)timer, NULL);
}

YC_COROUTINE static void shares_the_loop_with_callbacks(void) {
    static uv_timer_t timer;
    const uint64_t before = uv_hrtime();
    SUCCEEDS(yc_task_sleep(5 * MILLISECOND));
    CHECK(uv_hrtime() - before >= 5 * MILLISECOND);
    CHECK(uv_timer_init(&loop, &timer) == 0 && uv_timer_start(&timer, on_timer, 2, 0) == 0);
    yc_wait_until(has_fired);
}

static int open_descriptors(void) {
    int count = 0;
    for (int fd = 0; fd < 100; fd++)
        count += fcntl(fd, F_GETFD) >= 0;
    return count;
}

static void run(yc_handle handle) {
    yc_uv_scheduler scheduler;
    CHECK(uv_loop_init(&loop) == 0 && yc_uv_attach(&scheduler, &loop) == 0);
    const yc_task task = yc_task_spawn_handle(handle);
    CHECK(uv_run(&loop, UV_RUN_DEFAULT) == 0);
    yc_task_info info;
    CHECK(yc_task_find(task, &info) == YC_TASK_OK && info.state == YC_TASK_STATE_DONE);
    yc_task_detach(task);
    yc_uv_detach(&scheduler);
    CHECK(uv_run(&loop, UV_RUN_DEFAULT) == 0 && uv_loop_close(&loop) == 0);
}

int main(void) {
    setenv("UV_THREADPOOL_SIZE", "1", 1);
    run(yc_new(tcp_carries_both_directions_at_once));
    const int descriptors = open_descriptors(); /* libuv keeps a few after its first use */
    run(yc_new(pipes_connect_by_name));
    run(yc_new(terminals_are_streams));
    run(yc_new(a_cancelled_read_loses_nothing));
    run(yc_new(a_cancelled_write_is_finished));
    run(yc_new(a_writer_that_never_waits_lets_others_run));
    run(yc_new(closing_ends_a_streams_waits));
    run(yc_new(fibers_and_repeated_calls_can_wait));
    run(yc_new(a_lack_of_memory_loses_nothing));
    run(yc_new(files_are_written_and_read));
    run(yc_new(cancelled_file_requests_leave_nothing));
    run(yc_new(work_is_handed_back_or_discarded));
    run(yc_new(shares_the_loop_with_callbacks));
    CHECK(open_descriptors() == descriptors);
    puts("passed");
}
