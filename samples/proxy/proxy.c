/* A TCP proxy on the loopback interface. It prints its port, which is any free one if PORT is 0. */
#include <err.h>
#include <errno.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <unistd.h>
#include <yieldc.h>
#include <yieldc/scheduler.h>

/* Copies one direction, and passes its end on. After an error it ends the other direction too. */
YC_COROUTINE static void pump(int from, int to) {
    char bytes[4096];
    ssize_t size = -1, sent = 0;
    yc_await(yc_task_wait_fd(to, YC_WRITABLE)); /* until it is connected */
    while (sent >= 0 && yc_await(yc_task_wait_fd(from, YC_READABLE)) == YC_TASK_OK &&
           ((size = recv(from, bytes, sizeof bytes, 0)) > 0 || (size < 0 && errno == EAGAIN))) {
        for (ssize_t done = 0; done < size && sent >= 0; done += sent) {
            yc_task_wake(yc_task_current()); /* tells idle() */
            while ((sent = send(to, bytes + done, size - done, MSG_NOSIGNAL)) < 0 &&
                   errno == EAGAIN)
                yc_await(yc_task_wait_fd(to, YC_WRITABLE));
        }
    }
    shutdown(to, size == 0 ? SHUT_WR : SHUT_RDWR);
    if (size != 0)
        shutdown(from, SHUT_RDWR);
}

YC_COROUTINE static void idle(uint64_t nanoseconds) {
    while (yc_await(yc_task_park_for(nanoseconds)) == YC_TASK_OK)
        continue;
}

YC_COROUTINE static void serve(int client, struct sockaddr_in target, uint64_t patience) {
    const int server = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    yc_defer(close(client); close(server););
    if (connect(server, (struct sockaddr *)&target, sizeof target) == 0 || errno == EINPROGRESS)
        yc_race(yc_all(pump(client, server), pump(server, client)), idle(patience));
}

static long number(const char *text, long most) {
    char *end;
    const long value = strtol(text, &end, 10);
    if (end == text || *end || value < 0 || value > most)
        errx(2, "usage: proxy PORT TARGET_PORT IDLE_MS");
    return value;
}

int main(int argc, char **argv) {
    const uint64_t patience = number(argc == 4 ? argv[3] : "", INT32_MAX) * UINT64_C(1000000);
    struct sockaddr_in own = {AF_INET, htons(number(argv[1], 65535)), {htonl(INADDR_LOOPBACK)}, ""};
    const struct sockaddr_in target = {AF_INET, htons(number(argv[2], 65535)), own.sin_addr, ""};
    const int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (bind(listener, (struct sockaddr *)&own, sizeof own) || listen(listener, SOMAXCONN) ||
        getsockname(listener, (struct sockaddr *)&own, &(socklen_t){sizeof own}))
        err(1, "can't listen");
    dprintf(STDOUT_FILENO, "%d\n", ntohs(own.sin_port));
    while (yc_task_wait_fd(listener, YC_READABLE) == YC_TASK_OK) { /* the tasks run meanwhile */
        const int client = accept4(listener, NULL, NULL, SOCK_NONBLOCK);
        if (client < 0)
            yc_task_sleep(10000000); /* perhaps until a descriptor is free */
        else if (yc_task_detach(yc_task_spawn_handle(yc_new(serve, client, target, patience))))
            close(client);
    }
    errx(1, "can't wait");
}
