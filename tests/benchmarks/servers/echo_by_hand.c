/* An echo server as a bare epoll loop: a read and a write for each request. It has no timeout, and
 * drops a client whose reply doesn't fit in its socket, so it does the least that a server can. */
#include "echo.h"

#include <sys/epoll.h>

static void watch(int queue, int fd) {
    epoll_ctl(queue, EPOLL_CTL_ADD, fd, &(struct epoll_event){EPOLLIN, {.fd = fd}});
}

static void echo(int fd) {
    char bytes[BUFFER_BYTES];
    const ssize_t size = recv(fd, bytes, sizeof bytes, 0);
    if (size <= 0 || send(fd, bytes, (size_t)size, MSG_NOSIGNAL) != size)
        close(fd);
}

int main(void) {
    const int queue = epoll_create1(0);
    const int listener = listen_on_loopback();
    watch(queue, listener);
    for (struct epoll_event events[256];;) {
        const int count = epoll_wait(queue, events, 256, -1);
        for (int i = 0; i < count; i++) {
            if (events[i].data.fd == listener)
                watch(queue, accept4(listener, NULL, NULL, SOCK_NONBLOCK));
            else
                echo(events[i].data.fd);
        }
    }
}
