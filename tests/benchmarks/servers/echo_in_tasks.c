/* An echo server with a task for each client. With an argument, each request has a timeout. */
#include "echo.h"

#include <yieldc.h>
#include <yieldc/scheduler.h>

static uint64_t timeout;

YC_COROUTINE static void echo(int fd) {
    yc_defer(close(fd));
    char bytes[BUFFER_BYTES];
    for (;;) {
        if (!timeout)
            yc_await(yc_task_wait_fd(fd, YC_READABLE));
        else if (yc_race(yc_await(yc_task_wait_fd(fd, YC_READABLE)),
                         yc_await(yc_task_sleep(timeout))) == 1)
            return;
        const int size = (int)recv(fd, bytes, sizeof bytes, 0);
        if (size == 0 || (size < 0 && errno != EAGAIN))
            return;
        for (int done = 0; done < size;) {
            const ssize_t sent = send(fd, bytes + done, (size_t)(size - done), MSG_NOSIGNAL);
            if (sent >= 0)
                done += (int)sent;
            else if (errno != EAGAIN || yc_await(yc_task_wait_fd(fd, YC_WRITABLE)) != YC_TASK_OK)
                return;
        }
    }
}

int main(int argc, char **argv) {
    timeout = argc > 1 ? strtoull(argv[1], NULL, 10) * 1000000 : 0;
    const int listener = listen_on_loopback();
    while (yc_task_wait_fd(listener, YC_READABLE) == YC_TASK_OK)
        yc_task_detach(
            yc_task_spawn_handle(yc_new(echo, accept4(listener, NULL, NULL, SOCK_NONBLOCK))));
    return 1;
}
