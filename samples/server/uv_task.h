/* Runs one coroutine for each TCP connection of a libuv loop.
 *
 * The coroutine starts a read or a write, and waits for its result:
 *
 *     task_read(task, buffer, sizeof buffer);
 *     yc_wait_until(task->ready);
 *     if (task->result < 0) ...
 *
 * Buffers may be the coroutine's locals. A cancelled or timed-out coroutine is destroyed only once
 * its socket is closed, and so after libuv has let go of them. */
#ifndef UV_TASK_H
#define UV_TASK_H

#include <stdbool.h>
#include <stdlib.h>
#include <sys/queue.h>
#include <uv.h>
#include <yieldc.h>

enum task_fate { TASK_RUNNING, TASK_FINISHED, TASK_TIMED_OUT, TASK_CANCELLED };

struct task {
    bool ready;
    ssize_t result; /* bytes read, 0 after a write, or a libuv error such as UV_EOF */
    enum task_fate fate;

    struct task_group *group;
    LIST_ENTRY(task) siblings;
    yc_handle coroutine;
    uv_buf_t read_buffer;
    uv_write_t write;
    uv_tcp_t socket;
    uv_timer_t timer;
};

struct task_group {
    yc_handle (*create)(struct task *); /* a connection's coroutine, usually from yc_new */
    uint64_t timeout_ms;                /* for each read and write */
    LIST_HEAD(, task) tasks;

    /* For turning a connection away when there is no memory for its task. */
    uv_tcp_t refused;
    bool is_refusing;
    uv_stream_t *next_to_refuse; /* a listener whose connection waits for that socket */
};

static inline void task_on_timer_closed(uv_handle_t *timer) {
    free(timer->data);
}

static inline void task_on_socket_closed(uv_handle_t *socket) {
    struct task *task = socket->data;
    if (task->coroutine.frame)
        yc_handle_destroy(task->coroutine);
    LIST_REMOVE(task, siblings);
    uv_close((uv_handle_t *)&task->timer, task_on_timer_closed);
}

static inline void task_end(struct task *task, enum task_fate fate) {
    if (task->fate != TASK_RUNNING)
        return;
    task->fate = fate;
    uv_timer_stop(&task->timer);
    uv_close((uv_handle_t *)&task->socket, task_on_socket_closed);
}

/* Safe at any time: from any callback, from the task itself, and while a write is pending. */
static inline void task_cancel(struct task *task) {
    task_end(task, TASK_CANCELLED);
}

static inline void task_on_timeout(uv_timer_t *timer) {
    task_end(timer->data, TASK_TIMED_OUT);
}

static inline void task_resume(struct task *task, ssize_t result) {
    if (task->fate != TASK_RUNNING)
        return; /* closing a socket completes its pending write */
    task->ready = true;
    task->result = result;
    uv_timer_stop(&task->timer);
    const yc_status status = yc_handle_resume(task->coroutine);
    if (status <= YC_DONE)
        task_end(task, status == YC_DONE ? TASK_FINISHED : TASK_CANCELLED);
}

static inline void task_started(struct task *task, int error) {
    task->ready = error != 0;
    task->result = error;
    if (!error)
        uv_timer_start(&task->timer, task_on_timeout, task->group->timeout_ms, 0);
}

static inline void task_on_allocate(uv_handle_t *socket, size_t suggested, uv_buf_t *buffer) {
    (void)suggested;
    *buffer = ((struct task *)socket->data)->read_buffer;
}

static inline void task_on_read(uv_stream_t *socket, ssize_t count, const uv_buf_t *buffer) {
    (void)buffer;
    if (count == 0)
        return; /* nothing after all */
    uv_read_stop(socket);
    task_resume(socket->data, count);
}

static inline void task_read(struct task *task, char *buffer, size_t size) {
    task->read_buffer = uv_buf_init(buffer, (unsigned)size);
    task_started(task, uv_read_start((uv_stream_t *)&task->socket, task_on_allocate, task_on_read));
}

static inline void task_on_written(uv_write_t *write, int status) {
    task_resume(write->handle->data, status);
}

static inline void task_write(struct task *task, const char *data, size_t size) {
    const uv_buf_t buffer = uv_buf_init((char *)data, (unsigned)size);
    uv_stream_t *socket = (uv_stream_t *)&task->socket;
    task_started(task, uv_write(&task->write, socket, &buffer, 1, task_on_written));
}

static inline void task_refuse(struct task_group *group, uv_stream_t *listener);

static inline void task_on_refused(uv_handle_t *socket) {
    struct task_group *group = socket->data;
    uv_stream_t *listener = group->next_to_refuse;
    group->is_refusing = false;
    group->next_to_refuse = NULL;
    if (listener && !uv_is_closing((uv_handle_t *)listener))
        task_refuse(group, listener);
}

/* libuv stops listening until the connection is accepted, so it must be, only to be closed. */
static inline void task_refuse(struct task_group *group, uv_stream_t *listener) {
    if (group->is_refusing) {
        group->next_to_refuse = listener;
        return;
    }
    group->is_refusing = true;
    uv_tcp_init(listener->loop, &group->refused);
    group->refused.data = group;
    uv_accept(listener, (uv_stream_t *)&group->refused);
    uv_close((uv_handle_t *)&group->refused, task_on_refused);
}

/* Accepts a connection from the group's one listener, and starts its coroutine. Returns 0 or a
 * libuv error. */
static inline int task_accept(struct task_group *group, uv_stream_t *listener) {
    struct task *task = calloc(1, sizeof *task);
    if (!task) {
        task_refuse(group, listener);
        return UV_ENOMEM;
    }
    uv_tcp_init(listener->loop, &task->socket);
    uv_timer_init(listener->loop, &task->timer);
    task->socket.data = task->timer.data = task;
    task->group = group;
    LIST_INSERT_HEAD(&group->tasks, task, siblings);

    const int error = uv_accept(listener, (uv_stream_t *)&task->socket);
    if (error) {
        task_cancel(task);
        return error;
    }
    task->coroutine = group->create(task);
    task_resume(task, 0);
    return 0;
}

static inline void task_cancel_all(struct task_group *group) {
    for (struct task *task = LIST_FIRST(&group->tasks); task; task = LIST_NEXT(task, siblings))
        task_cancel(task);
}

#endif
