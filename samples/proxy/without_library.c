/* A TCP proxy for the loopback interface, made of plain socket calls and one poll loop.
 *
 *     proxy_without_library PORT TARGET_PORT [CLIENTS]
 *
 * It prints the port that it listens on, which the system chooses if PORT is 0, and ends once it
 * has served CLIENTS clients. Where a call would block, a coroutine yields what it waits for.
 * Every frame is static, so nothing is allocated. */
#include <errno.h>
#include <limits.h>
#include <netinet/in.h>
#include <poll.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>
#include <yieldc.h>

enum { MOST_CONNECTIONS = 64, CHUNK_BYTES = 4096, DIRECTIONS = 2 };

#define NOTHING ((struct pollfd){.fd = -1}) /* poll skips such an entry */

static struct pollfd until(int fd, short events) {
    return (struct pollfd){.fd = fd, .events = events};
}

YC_GENERATOR(struct pollfd) static bool send_all(int to, const char *bytes, size_t size) {
    while (size > 0) {
        const ssize_t sent = send(to, bytes, size, MSG_NOSIGNAL);
        if (sent >= 0) {
            bytes += sent;
            size -= (size_t)sent;
        } else if (errno == EAGAIN) {
            yc_yield(until(to, POLLOUT));
        } else {
            return false;
        }
    }
    return true;
}

/* Copies one direction of a connection, and then passes its end on. */
YC_GENERATOR(struct pollfd) static void
pump(int from, int to) {
    for (;;) {
        char chunk[CHUNK_BYTES];
        yc_yield(until(from, POLLIN)); /* before each chunk, so that others get their turn */
        const ssize_t size = recv(from, chunk, sizeof chunk, 0);
        if (size == 0) {
            shutdown(to, SHUT_WR);
            return;
        }
        if (size > 0 ? !send_all(to, chunk, (size_t)size) : errno != EAGAIN)
            break;
    }
    /* One side is gone. This ends the other direction too. */
    shutdown(from, SHUT_RDWR);
    shutdown(to, SHUT_RDWR);
}

/* What a connection waits for: one thing in each direction. */
struct waits {
    struct pollfd on[DIRECTIONS];
};

/* Gives 0, or the error's number. */
YC_GENERATOR(struct waits) static int connect_to(int fd,
                                                                  struct sockaddr_in address) {
    if (connect(fd, (const struct sockaddr *)&address, sizeof address) != 0 && errno != EINPROGRESS)
        return errno;
    yc_yield((struct waits){{until(fd, POLLOUT), NOTHING}});
    int error = 0;
    socklen_t size = sizeof error;
    return getsockopt(fd, SOL_SOCKET, SO_ERROR, &error, &size) == 0 ? error : errno;
}

YC_GENERATOR(struct waits) static void serve(int client, struct sockaddr_in target) {
    yc_defer(close(client));
    const int server = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    if (server < 0) {
        perror("proxy: socket");
        return;
    }
    yc_defer(close(server));
    const int error = connect_to(server, target);
    if (error != 0) {
        errno = error;
        perror("proxy: connect");
        return;
    }

    yc_frame(pump) pumps[DIRECTIONS];
    yc_init(pump, &pumps[0], client, server);
    yc_init(pump, &pumps[1], server, client);
    for (;;) {
        /* Both go on, whichever was ready. The other finds that it would block, and waits again. */
        struct waits waits = {{NOTHING, NOTHING}};
        const yc_status up = yc_next(pump, &pumps[0], &waits.on[0]);
        const yc_status down = yc_next(pump, &pumps[1], &waits.on[1]);
        if (up == YC_DONE && down == YC_DONE)
            return;
        yc_yield(waits);
    }
}

static yc_frame(serve) connections[MOST_CONNECTIONS];
static bool is_open[MOST_CONNECTIONS];
/* For poll: the entries of each connection, and then the listener's. */
enum { LISTENER = MOST_CONNECTIONS * DIRECTIONS };
static struct pollfd watched[LISTENER + 1];

static void advance(size_t slot) {
    struct waits waits = {{NOTHING, NOTHING}};
    is_open[slot] = yc_next(serve, &connections[slot], &waits) == YC_VALUE;
    for (size_t i = 0; i < DIRECTIONS; i++)
        watched[(slot * DIRECTIONS) + i] = waits.on[i];
}

/* The first slot that is open, or that is free; MOST_CONNECTIONS if there is none. */
static size_t find_slot(bool open) {
    size_t slot = 0;
    while (slot < MOST_CONNECTIONS && is_open[slot] != open)
        slot++;
    return slot;
}

/* Gives false if it had to stop early. */
YC_GENERATOR(struct pollfd) static bool
accept_clients(int listener, struct sockaddr_in target, long count) {
    yc_defer(close(listener));
    while (count > 0) {
        const size_t slot = find_slot(false);
        if (slot == MOST_CONNECTIONS) {
            yc_yield(NOTHING);
            continue;
        }
        const int client = accept4(listener, NULL, NULL, SOCK_NONBLOCK);
        if (client >= 0) {
            count--;
            yc_init(serve, &connections[slot], client, target);
            advance(slot);
        } else if (errno == EAGAIN || errno == ECONNABORTED) {
            yc_yield(until(listener, POLLIN));
        } else {
            perror("proxy: accept");
            return false;
        }
    }
    return true;
}

static bool run(int listener, struct sockaddr_in target, long clients) {
    yc_frame(accept_clients) acceptor;
    yc_init(accept_clients, &acceptor, listener, target, clients);
    for (size_t i = 0; i < LISTENER; i++)
        watched[i] = NOTHING;
    for (;;) {
        watched[LISTENER] = NOTHING;
        if (yc_next(accept_clients, &acceptor, &watched[LISTENER]) == YC_DONE &&
            find_slot(true) == MOST_CONNECTIONS)
            break;
        if (TEMP_FAILURE_RETRY(poll(watched, LISTENER + 1, -1)) < 0) {
            perror("proxy: poll");
            return false;
        }
        for (size_t i = 0; i < LISTENER; i++)
            if (watched[i].revents != 0)
                advance(i / DIRECTIONS);
    }
    bool served_all = false;
    yc_result(accept_clients, &acceptor, &served_all);
    return served_all;
}

static struct sockaddr_in loopback(long port) {
    return (struct sockaddr_in){.sin_family = AF_INET,
                                .sin_port = htons((in_port_t)port),
                                .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

/* Gives -1 for anything but a number from 0 to `most`. */
static long number(const char *text, long most) {
    char *end = NULL;
    const long value = strtol(text, &end, 10);
    return end != text && *end == '\0' && value >= 0 && value <= most ? value : -1;
}

int main(int argc, char **argv) {
    const long port = argc == 3 || argc == 4 ? number(argv[1], USHRT_MAX) : -1;
    const long target = port >= 0 ? number(argv[2], USHRT_MAX) : -1;
    const long clients = argc == 4 ? number(argv[3], LONG_MAX) : LONG_MAX;
    if (target <= 0 || clients < 0) {
        fputs("usage: proxy_without_library PORT TARGET_PORT [CLIENTS]\n", stderr);
        return 2;
    }
    struct sockaddr_in address = loopback(port);
    socklen_t size = sizeof address;
    const int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    if (listener < 0 || setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) ||
        bind(listener, (struct sockaddr *)&address, size) || listen(listener, SOMAXCONN) ||
        getsockname(listener, (struct sockaddr *)&address, &size)) {
        perror("proxy: can't listen");
        return 1;
    }
    printf("%d\n", ntohs(address.sin_port));
    fflush(stdout);
    return run(listener, loopback(target), clients) ? 0 : 1;
}
