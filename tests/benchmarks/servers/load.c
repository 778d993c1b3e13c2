/* request_load PORT CONNECTIONS REQUESTS REQUEST REPLY: keeps one request under way on each
 * loopback connection, checks every reply, and prints the seconds that the requests took. */
#include <err.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <time.h>

static double seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + ((double)time.tv_nsec / 1e9);
}

static void ask(int fd, const char *request) {
    if (send(fd, request, strlen(request), 0) != (ssize_t)strlen(request))
        err(1, "send");
}

static void expect(int fd, const char *reply) {
    char bytes[1024];
    const size_t size = strnlen(reply, sizeof bytes);
    if (recv(fd, bytes, size, MSG_WAITALL) != (ssize_t)size || memcmp(bytes, reply, size) != 0)
        errx(1, "a wrong reply");
}

int main(int argc, char **argv) {
    if (argc != 6)
        errx(2, "usage: request_load PORT CONNECTIONS REQUESTS REQUEST REPLY");
    const struct sockaddr_in server = {.sin_family = AF_INET,
                                       .sin_port = htons(strtol(argv[1], NULL, 10)),
                                       .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const long connections = strtol(argv[2], NULL, 10), requests = strtol(argv[3], NULL, 10);
    const int queue = epoll_create1(0);
    long asked = 0;
    for (; asked < connections; asked++) {
        const int fd = socket(AF_INET, SOCK_STREAM, 0);
        if (connect(fd, (const struct sockaddr *)&server, sizeof server) != 0)
            err(1, "connect");
        epoll_ctl(queue, EPOLL_CTL_ADD, fd, &(struct epoll_event){EPOLLIN, {.fd = fd}});
        ask(fd, argv[4]);
    }

    const double start = seconds();
    for (long answered = 0; answered < asked;) {
        struct epoll_event events[256];
        const int count = epoll_wait(queue, events, 256, 60000);
        if (count == 0)
            errx(1, "no reply");
        for (int i = 0; i < count; i++, answered++) {
            expect(events[i].data.fd, argv[5]);
            if (asked < requests) {
                ask(events[i].data.fd, argv[4]);
                asked++;
            }
        }
    }
    printf("%f\n", seconds() - start);
}
