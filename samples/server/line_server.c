/* line_server PORT TIMEOUT_MS: numbers the lines that each client on this machine sends, and sends
 * them back. After the line "yes" it writes "y" for ever. Port 0 takes any free port.
 * SIGINT or SIGTERM cancels every connection and prints what became of them all. */
#include <stdbool.h>
#include <stdio.h>
#include <sys/resource.h>
#include <yieldc.h>
#include <yieldc/uv.h>

enum { LONGEST_LINE = 120, EXIT_USAGE = 2 };
enum fate { FINISHED, TIMED_OUT, CANCELLED };

static unsigned long fates[CANCELLED + 1];
static uint64_t timeout; /* for each line and each write, in nanoseconds */

struct connection {
    yc_uv_stream *client;
    enum fate fate;
    char input[LONGEST_LINE];
    size_t size;
};

/* Gives the length of the first line with its newline; 0 at the end, or if it is too long. */
YC_COROUTINE static size_t read_line(struct connection *c) {
    for (ssize_t count;; c->size += (size_t)count) {
        const char *newline = memchr(c->input, '\n', c->size);
        if (newline)
            return (size_t)(newline - c->input) + 1;
        yc_await(yc_uv_read(c->client, c->input + c->size, sizeof c->input - c->size, &count));
        if (count <= 0)
            return 0;
    }
}

YC_COROUTINE static void time_out(struct connection *c) {
    yc_await(yc_task_sleep(timeout));
    c->fate = TIMED_OUT;
}

YC_COROUTINE static bool write_in_time(struct connection *c, const char *bytes, size_t size) {
    yc_task_status status = YC_TASK_TIMED_OUT;
    yc_race(status = yc_await(yc_uv_write(c->client, bytes, size, NULL)), time_out(c));
    return status == YC_TASK_OK;
}

YC_COROUTINE static void converse(struct connection *c) {
    char reply[256];
    for (unsigned number = 1;; number++) {
        size_t length = 0;
        yc_race(length = read_line(c), time_out(c));
        if (length == 0)
            return;
        if (length == 4 && memcmp(c->input, "yes\n", length) == 0)
            break;
        const size_t prefix = (size_t)snprintf(reply, sizeof reply, "%u ", number);
        memcpy(reply + prefix, c->input, length);
        if (!write_in_time(c, reply, prefix + length))
            return;
        c->size -= length;
        memmove(c->input, c->input + length, c->size);
    }
    for (size_t i = 0; i < sizeof reply; i++)
        reply[i] = i % 2 ? '\n' : 'y';
    while (write_in_time(c, reply, sizeof reply))
        continue;
}

YC_COROUTINE static void serve(yc_uv_stream *client) {
    struct connection c = {.client = client, .fate = CANCELLED};
    yc_defer(yc_uv_close(client); fates[c.fate]++;);
    converse(&c);
    if (c.fate != TIMED_OUT)
        c.fate = FINISHED;
}

YC_COROUTINE static void accept_clients(yc_uv_stream *listener) {
    yc_defer(yc_uv_close(listener));
    for (;;) {
        yc_uv_stream *client;
        ssize_t error;
        if (yc_await(yc_uv_accept(listener, &client, &error)) != YC_TASK_OK) {
            fprintf(stderr, "line_server: can't accept a connection: %s\n",
                    uv_strerror((int)error));
            yc_await(yc_task_sleep(10000000));
        } else if (yc_task_detach(yc_task_spawn_handle(yc_new(serve, client))) != YC_TASK_OK) {
            yc_uv_close(client);
        }
    }
}

static yc_uv_scheduler scheduler;
static uv_signal_t interrupt, termination;

static void on_signal(uv_signal_t *handle, int number) {
    (void)handle, (void)number;
    yc_scheduler_step(NULL); /* a task that has yet to start would not close its client */
    yc_scheduler_clear();
    yc_uv_detach(&scheduler);
    uv_close((uv_handle_t *)&interrupt, NULL);
    uv_close((uv_handle_t *)&termination, NULL);
}

static int listen_on(uv_loop_t *loop, int port) {
    struct sockaddr_in address;
    int size = sizeof address;
    yc_uv_stream *listener;
    int error = yc_uv_attach(&scheduler, loop);
    if (error || (error = yc_uv_open_tcp(loop, &listener)) ||
        (error = uv_ip4_addr("127.0.0.1", port, &address)) ||
        (error = uv_tcp_bind(&listener->as.tcp, (struct sockaddr *)&address, 0)) ||
        (error = yc_uv_listen(listener, SOMAXCONN)) ||
        (error = uv_tcp_getsockname(&listener->as.tcp, (struct sockaddr *)&address, &size)))
        return error;
    if (yc_task_spawn_handle(yc_new(accept_clients, listener)) == 0)
        return UV_ENOMEM;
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
    if (port < 0 || port > UINT16_MAX || timeout_ms <= 0 || timeout_ms > INT32_MAX) {
        fputs("usage: line_server PORT TIMEOUT_MS\n", stderr);
        return EXIT_USAGE;
    }
    timeout = (uint64_t)timeout_ms * 1000000;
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
    printf("%lu finished, %lu timed out, %lu cancelled\n", fates[FINISHED], fates[TIMED_OUT],
           fates[CANCELLED]);
    return uv_loop_close(loop) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
