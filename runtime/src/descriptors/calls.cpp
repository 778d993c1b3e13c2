// What <yieldc/descriptors.h> declares.
#include "watcher.h"

#include <errno.h>

using yc::runtime::Watcher;

yc_task_status yc_task_wait_fd_at(int fd, int events, const char *where) {
    if (events < YC_READABLE || events > (YC_READABLE | YC_WRITABLE)) {
        errno = EINVAL;
        return YC_TASK_FAILED;
    }
    yc_task_status status = YC_TASK_OK;
    Watcher *watcher = Watcher::start(status);
    if (!watcher)
        return status;
    yc_waker *waker =
        yc_waker_open(Watcher::type_of_wait(events), nullptr, nullptr, where, &status);
    if (!waker)
        return status;
    watcher->begin_wait(waker, fd, events);
    return yc_waker_wait(waker);
}

int yc_task_close_fd(int fd) {
    if (Watcher *watcher = Watcher::current())
        watcher->forget(fd);
    return yc::runtime::close_descriptor(fd);
}
