/* line_server PORT TIMEOUT_MS: numbers the lines that each client on this machine sends, and sends
 * them back. After the line "yes" it writes "y" for ever. Port 0 takes any free port.
 * SIGINT or SIGTERM cancels every connection and prints what became of them all. */
#include "uv_task.h"

#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

enum { LONGEST_LINE = 120, EXIT_USAGE = 2 };

static unsigned long fates[TASK_CANCELLED + 1];

YC_COROUTINE static bool write_all(struct task *task, const char *data, size_t size) {
    task_write(task, data, size);
    yc_wait_until(task->ready);
    return task->result == 0;
}

struct input {
    char bytes[LONGEST_LINE];
    size_t size;
};

/* Gives the length of the first line with its newline; 0 at the end, or if it is too long. */
YC_COROUTINE static size_t read_line(struct task *task, struct input *input) {
    for (;;) {
        const char *newline = memchr(input->bytes, '\n', input->size);
        if (newline)
            return (size_t)(newline - input->bytes) + 1;
        if (input->size == sizeof input->bytes)
            return 0;
        task_read(task, input->bytes + input->size, sizeof input->bytes - input->size);
        yc_wait_until(task->ready);
        if (task->result < 0)
            return 0;
        input->size += (size_t)task->result;
    }
}

YC_COROUTINE static void say_yes(struct task *task) {
    char lines[256];
    for (size_t i = 0; i < sizeof lines; i++)
        lines[i] = i % 2 ? '\n' : 'y';
    while (write_all(task, lines, sizeof lines)) {
    }
}

YC_COROUTINE static void serve(struct task *task) {
    yc_defer(fates[task->fate == TASK_RUNNING ? TASK_FINISHED : task->fate]++;);
    struct input input = {.size = 0};
    for (unsigned number = 1;; number++) {
        const size_t length = read_line(task, &input);
        if (length == 0)
            return;
        if (length == 4 && memcmp(input.bytes, "yes\n", length) == 0)
            break;

        char reply[sizeof "4294967295 " + LONGEST_LINE];
        const size_t prefix = (size_t)snprintf(reply, sizeof reply, "%u ", number);
        memcpy(reply + prefix, input.bytes, length);
        if (!write_all(task, reply, prefix + length))
            return;
        input.size -= length;
        memmove(input.bytes, input.bytes + length, input.size);
    }
    say_yes(task);
}

static yc_handle new_connection(struct task *task) {
    return yc_new(serve, task);
}

static struct task_group connections = {.create = new_connection};
static uv_tcp_t listener;
static uv_signal_t interrupt, termination;

static void on_connection(uv_stream_t *stream, int status) {
    const int error = status ? status : task_accept(&connections, stream);
    if (error)
        fprintf(stderr, "line_server: can't accept a connection: %s\n", uv_strerror(error));
}

static void on_signal(uv_signal_t *handle, int number) {
    (void)handle, (void)number;
    task_cancel_all(&connections);
    uv_close((uv_handle_t *)&listener, NULL);
    uv_close((uv_handle_t *)&interrupt, NULL);
    uv_close((uv_handle_t *)&termination, NULL);
}

static int listen_on(uv_loop_t *loop, int port) {
    struct sockaddr_in address;
    int size = sizeof address;
    int error = uv_tcp_init(loop, &listener);
    if (error || (error = uv_ip4_addr("127.0.0.1", port, &address)) ||
        (error = uv_tcp_bind(&listener, (struct sockaddr *)&address, 0)) ||
        (error = uv_listen((uv_stream_t *)&listener, SOMAXCONN, on_connection)) ||
        (error = uv_tcp_getsockname(&listener, (struct sockaddr *)&address, &size)))
        return error;
    printf("listening on port %d\n", ntohs(address.sin_port));
    fflush(stdout);
    return 0;
}

static void allow_many_sockets(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

/* Negative if `text` is not a number. */
static long parse_number(const char *text) {
    char *end = NULL;
    const long number = strtol(text, &end, 10);
    return end != text && *end == '\0' ? number : -1;
}

int main(int argc, char **argv) {
    const long port = argc == 3 ? parse_number(argv[1]) : -1;
    const long timeout_ms = argc == 3 ? parse_number(argv[2]) : -1;
    if (port < 0 || port > UINT16_MAX || timeout_ms <= 0) {
        fputs("usage: line_server PORT TIMEOUT_MS\n", stderr);
        return EXIT_USAGE;
    }
    connections.timeout_ms = (uint64_t)timeout_ms;
    allow_many_sockets();
    signal(SIGPIPE, SIG_IGN);

    uv_loop_t *loop = uv_default_loop();
    uv_signal_init(loop, &interrupt);
    uv_signal_start(&interrupt, on_signal, SIGINT);
    uv_signal_init(loop, &termination);
    uv_signal_start(&termination, on_signal, SIGTERM);
    const int error = listen_on(loop, (int)port);
    if (error) {
        fprintf(stderr, "line_server: can't listen on port %ld: %s\n", port, uv_strerror(error));
        return EXIT_FAILURE;
    }
    uv_run(loop, UV_RUN_DEFAULT);
    printf("%lu finished, %lu timed out, %lu cancelled\n", fates[TASK_FINISHED],
           fates[TASK_TIMED_OUT], fates[TASK_CANCELLED]);
    return uv_loop_close(loop) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
