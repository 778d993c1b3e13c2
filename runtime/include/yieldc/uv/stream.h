/* TCP sockets, pipes and terminals.
 *
 * libuv reads into a block that the stream holds, and the reader takes its bytes only as it goes
 * on. So what arrives for a read that is then cancelled is there for the next. */
#ifndef YIELDC_UV_STREAM_H
#define YIELDC_UV_STREAM_H

#include "request.h"

typedef struct yc_uv_stream {
    /* For libuv's other functions, such as uv_tcp_bind. Its `data` is yours. */
    union {
        uv_handle_t handle;
        uv_stream_t stream;
        uv_tcp_t tcp;
        uv_pipe_t pipe;
        uv_tty_t tty;
    } as;
    yc_waker *reader; /* the read or accept that waits */
    void *place;      /* for its bytes, or its client */
    size_t room;
    char *block;
    size_t taken, filled; /* bytes of the block; a listener counts its connections so */
    int end;              /* UV_EOF or an error, which comes after those */
    unsigned writes;
} yc_uv_stream;

/* Opening and closing. None of these waits. Each gives 0 or a libuv error. */

static inline int yc_uv_open_stream(uv_loop_t *loop, uv_handle_type type, int option,
                                    yc_uv_stream **opened) {
    yc_uv_stream *stream = (yc_uv_stream *)calloc(1, sizeof *stream);
    const int error = !stream          ? UV_ENOMEM
                      : type == UV_TCP ? uv_tcp_init(loop, &stream->as.tcp)
                      : type == UV_TTY ? uv_tty_init(loop, &stream->as.tty, option, 1)
                                       : uv_pipe_init(loop, &stream->as.pipe, option);
    if (error)
        free(stream);
    *opened = error ? NULL : stream;
    return error;
}

#define yc_uv_open_tcp(loop, opened) yc_uv_open_stream(loop, UV_TCP, 0, opened)
#define yc_uv_open_pipe(loop, opened) yc_uv_open_stream(loop, UV_NAMED_PIPE, 0, opened)
#define yc_uv_open_tty(loop, fd, opened) yc_uv_open_stream(loop, UV_TTY, fd, opened)

static inline void yc_uv_on_closed(uv_handle_t *handle) {
    free(((yc_uv_stream *)handle)->block);
    free(handle);
}

/* Its waits end with YC_TASK_CLOSED, and the loop frees it. Harmless on null. */
static inline void yc_uv_close(yc_uv_stream *stream) {
    if (!stream)
        return;
    uv_close(&stream->as.handle, yc_uv_on_closed);
    if (stream->reader)
        yc_uv_answer(stream->reader, UV_ECANCELED);
}

/* What reading and accepting share. */

static inline yc_bool yc_uv_has_input(const yc_uv_stream *stream) {
    return stream->taken < stream->filled || stream->end != 0;
}

static inline void yc_uv_wake_reader(const yc_uv_stream *stream) {
    if (stream->reader && yc_uv_has_input(stream))
        yc_wake(stream->reader, YC_TASK_OK);
}

static inline void yc_uv_leave_stream(yc_waker *waker, yc_bool was_woken) {
    (void)was_woken;
    if (!yc_uv_is_answered(waker))
        ((yc_uv_stream *)yc_waker_object(waker))->reader = NULL;
}

static inline yc_task_status yc_uv_wait_for_input(yc_waker *waker, yc_uv_stream *stream,
                                                  void *place, size_t room) {
    if (stream->reader)
        return yc_uv_answer_now(waker, UV_EBUSY);
    yc_waker_object(waker) = stream;
    stream->reader = waker;
    stream->place = place;
    stream->room = room;
    yc_uv_wake_reader(stream);
    return yc_waker_wait(waker);
}

/* Reading. */

static inline void yc_uv_on_allocate(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer) {
    yc_uv_stream *stream = (yc_uv_stream *)handle;
    const size_t size = stream->room < suggested ? stream->room : suggested;
    *buffer = uv_buf_init(NULL, 0);
    if (!stream->reader || stream->block)
        return;
    stream->block = (char *)malloc(size);
    if (stream->block)
        *buffer = yc_uv_buffer(stream->block, size);
}

static inline void yc_uv_drop_block(yc_uv_stream *stream) {
    free(stream->block);
    stream->block = NULL;
    stream->taken = stream->filled = 0;
}

/* Reading goes on between reads until input comes that nobody wants, since to stop and to start
 * again costs system calls. */
static inline void yc_uv_on_read(uv_stream_t *handle, ssize_t count, const uv_buf_t *buffer) {
    yc_uv_stream *stream = (yc_uv_stream *)handle;
    yc_waker *reader = stream->reader;
    if (count > 0)
        stream->filled = (size_t)count;
    else if (buffer->base)
        yc_uv_drop_block(stream);
    if (count < 0)
        uv_read_stop(handle);
    if (count < 0 && count != UV_ENOBUFS)
        stream->end = (int)count;

    if (count == UV_ENOBUFS && reader && !stream->block) {
        stream->reader = NULL;
        yc_uv_answer(reader, UV_ENOMEM);
    } else {
        yc_uv_wake_reader(stream);
    }
}

static inline yc_task_status yc_uv_finish_read(yc_waker *waker, yc_task_status status) {
    yc_uv_stream *stream = (yc_uv_stream *)yc_waker_object(waker);
    size_t size;
    (void)status;
    if (yc_uv_is_answered(waker))
        return yc_uv_give_answer(waker);
    stream->reader = NULL;
    size = stream->filled - stream->taken;
    if (size == 0)
        return yc_uv_give(waker, stream->end);
    if (size > stream->room)
        size = stream->room;
    memcpy(stream->place, stream->block + stream->taken, size);
    if ((stream->taken += size) == stream->filled)
        yc_uv_drop_block(stream);
    return yc_uv_give(waker, (ssize_t)size);
}

/* Waits for some bytes, and gives their count. At the end: YC_TASK_CLOSED and UV_EOF. A stream has
 * one reader at a time; a second gets UV_EBUSY. */
#define yc_uv_read(stream, bytes, size, result) yc_uv_read_at(stream, bytes, size, result, YC_HERE)
static inline yc_task_status yc_uv_read_at(yc_uv_stream *stream, void *bytes, size_t size,
                                           ssize_t *result, const char *where) {
    static const yc_waker_type type = {"reading", yc_uv_finish_read, yc_uv_leave_stream};
    yc_task_status status;
    yc_waker *waker = yc_uv_open_waker(&type, result, where, &status);
    if (!waker)
        return status;
    if (size == 0)
        return yc_uv_answer_now(waker, 0);
    if (!yc_uv_has_input(stream)) {
        const int error = uv_read_start(&stream->as.stream, yc_uv_on_allocate, yc_uv_on_read);
        if (error && error != UV_EALREADY)
            return yc_uv_answer_now(waker, error);
    }
    return yc_uv_wait_for_input(waker, stream, bytes, size);
}

/* Accepting. */

static inline void yc_uv_on_connection(uv_stream_t *handle, int error) {
    yc_uv_stream *listener = (yc_uv_stream *)handle;
    if (error)
        listener->end = error;
    else
        listener->filled++;
    yc_uv_wake_reader(listener);
}

/* In place of uv_listen. */
static inline int yc_uv_listen(yc_uv_stream *listener, int backlog) {
    return uv_listen(&listener->as.stream, backlog, yc_uv_on_connection);
}

static inline int yc_uv_take_client(yc_uv_stream *listener, yc_uv_stream **place) {
    yc_uv_stream *client;
    int error = listener->end;
    if (listener->filled == 0) {
        listener->end = 0;
        return error;
    }
    error = yc_uv_open_stream(listener->as.handle.loop, listener->as.handle.type, 0, &client);
    if (error)
        return error;
    listener->filled--;
    error = uv_accept(&listener->as.stream, &client->as.stream);
    if (error)
        yc_uv_close(client);
    else
        *place = client;
    return error;
}

static inline yc_task_status yc_uv_finish_accept(yc_waker *waker, yc_task_status status) {
    yc_uv_stream *listener = (yc_uv_stream *)yc_waker_object(waker);
    (void)status;
    if (yc_uv_is_answered(waker))
        return yc_uv_give_answer(waker);
    listener->reader = NULL;
    return yc_uv_give(waker, yc_uv_take_client(listener, (yc_uv_stream **)listener->place));
}

/* Waits for a connection, and opens a stream for it. The listener goes on after an error. */
#define yc_uv_accept(listener, client, result) yc_uv_accept_at(listener, client, result, YC_HERE)
static inline yc_task_status yc_uv_accept_at(yc_uv_stream *listener, yc_uv_stream **client,
                                             ssize_t *result, const char *where) {
    static const yc_waker_type type = {"accepting", yc_uv_finish_accept, yc_uv_leave_stream};
    yc_task_status status;
    yc_waker *waker = yc_uv_open_waker(&type, result, where, &status);
    return waker ? yc_uv_wait_for_input(waker, listener, (void *)client, 0) : status;
}

/* Connecting, writing and shutting down. Each goes on if its wait is cancelled, until the stream is
 * closed. */

static inline void yc_uv_on_connected(uv_connect_t *request, int error) {
    yc_uv_complete(request, error);
}

#define yc_uv_connect(tcp, address, result) yc_uv_connect_at(tcp, address, result, YC_HERE)
static inline yc_task_status yc_uv_connect_at(yc_uv_stream *tcp, const struct sockaddr *address,
                                              ssize_t *result, const char *where) {
    static const yc_waker_type type = YC_UV_WAIT("connecting");
    yc_task_status status;
    yc_uv_request *request = yc_uv_open_request(&type, 0, result, where, &status);
    if (!request)
        return status;
    return yc_uv_wait(
        request, uv_tcp_connect(&request->as.connect, &tcp->as.tcp, address, yc_uv_on_connected));
}

#define yc_uv_connect_pipe(stream, name, result)                                                   \
    yc_uv_connect_pipe_at(stream, name, result, YC_HERE)
static inline yc_task_status yc_uv_connect_pipe_at(yc_uv_stream *stream, const char *name,
                                                   ssize_t *result, const char *where) {
    static const yc_waker_type type = YC_UV_WAIT("connecting");
    yc_task_status status;
    yc_uv_request *request = yc_uv_open_request(&type, 0, result, where, &status);
    if (!request)
        return status;
    uv_pipe_connect(&request->as.connect, &stream->as.pipe, name, yc_uv_on_connected);
    return yc_uv_wait(request, 0);
}

static inline void yc_uv_on_written(uv_write_t *request, int error) {
    yc_uv_complete(request, error);
}

/* Writes all the bytes, after those of earlier writes. Those that must wait are copied. More than
 * 1 GiB gives UV_E2BIG. */
#define yc_uv_write(stream, bytes, size, result)                                                   \
    yc_uv_write_at(stream, bytes, size, result, YC_HERE)
static inline yc_task_status yc_uv_write_at(yc_uv_stream *stream, const void *bytes, size_t size,
                                            ssize_t *result, const char *where) {
    static const yc_waker_type type = YC_UV_WAIT("writing");
    uv_buf_t buffer = yc_uv_buffer(bytes, size);
    yc_uv_request *request;
    yc_task_status status;
    int sent;
    yc_waker *waker = yc_uv_open_waker(&type, result, where, &status);
    if (!waker)
        return status;
    if (buffer.len != size)
        return yc_uv_answer_now(waker, UV_E2BIG);
    /* Now and then one goes through the loop, or a fast peer would let this task starve the rest.
     */
    sent =
        size > 0 && ++stream->writes % 16 != 0 ? uv_try_write(&stream->as.stream, &buffer, 1) : 0;
    if (sent == UV_EAGAIN)
        sent = 0;
    if (sent < 0 || (size_t)sent == size)
        return yc_uv_answer_now(waker, sent < 0 ? sent : 0);

    size -= (size_t)sent;
    request = yc_uv_add_request(waker, size);
    if (!request)
        return yc_waker_wait(waker);
    buffer = yc_uv_buffer(memcpy(yc_uv_bytes_of(request), buffer.base + sent, size), size);
    return yc_uv_wait(
        request, uv_write(&request->as.write, &stream->as.stream, &buffer, 1, yc_uv_on_written));
}

static inline void yc_uv_on_shut_down(uv_shutdown_t *request, int error) {
    yc_uv_complete(request, error);
}

/* Ends the output, once earlier writes are done. */
#define yc_uv_shutdown(stream, result) yc_uv_shutdown_at(stream, result, YC_HERE)
static inline yc_task_status yc_uv_shutdown_at(yc_uv_stream *stream, ssize_t *result,
                                               const char *where) {
    static const yc_waker_type type = YC_UV_WAIT("shutting down");
    yc_task_status status;
    yc_uv_request *request = yc_uv_open_request(&type, 0, result, where, &status);
    if (!request)
        return status;
    return yc_uv_wait(request,
                      uv_shutdown(&request->as.shutdown, &stream->as.stream, yc_uv_on_shut_down));
}

#endif
