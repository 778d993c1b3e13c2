/* A libuv request as a waiting call. Use it for any that has no call of its own:
 *
 *     yc_task_status make_folder(uv_loop_t *loop, const char *path, ssize_t *result) {
 *         static const yc_waker_type type = YC_UV_WAIT("making a folder");
 *         yc_task_status status;
 *         yc_uv_request *request = yc_uv_open_request(&type, 0, result, YC_HERE, &status);
 *         if (!request)
 *             return status;
 *         return yc_uv_wait(request, uv_fs_mkdir(loop, &request->as.fs, path, 0755, yc_uv_on_fs));
 *     }
 *
 * libuv can't take back a request that has begun. So the request and its bytes lie on the heap, and
 * outlive a wait that is cancelled. Results are copied to the waiter only as it goes on. */
#ifndef YIELDC_UV_REQUEST_H
#define YIELDC_UV_REQUEST_H

#include "../waker.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

typedef struct yc_uv_request {
    union {
        uv_req_t any;
        uv_connect_t connect;
        uv_write_t write;
        uv_shutdown_t shutdown;
        uv_fs_t fs;
        uv_work_t work;
        uv_getaddrinfo_t resolve;
        long double alignment; /* of the bytes that follow the struct */
    } as;
    yc_waker *waker; /* null once the wait is cancelled */
    ssize_t result;
    /* Unless null, called once before it is freed: in the waiter, or after a cancelled wait. */
    void (*settle)(struct yc_uv_request *request, yc_bool is_wanted);
    void *place, *owner; /* for `settle` */
} yc_uv_request;

/* The bytes that yc_uv_open_request was asked for. */
static inline char *yc_uv_bytes_of(yc_uv_request *request) {
    return (char *)(request + 1);
}

static inline yc_task_status yc_uv_status_of(ssize_t result) {
    if (result >= 0)
        return YC_TASK_OK;
    if (result == UV_EOF || result == UV_ECANCELED)
        return YC_TASK_CLOSED;
    return result == UV_ENOMEM ? YC_TASK_NO_MEMORY : YC_TASK_FAILED;
}

/* A waker's value is where its result goes. Its object is the request or the stream that has the
 * result. When there is none, the object is an odd number that holds the result, 0 or an error. */

static inline void yc_uv_answer(yc_waker *waker, int result) {
    yc_waker_object(waker) = (void *)(((uintptr_t)-result * 2) + 1);
    yc_wake(waker, YC_TASK_OK);
}

static inline yc_task_status yc_uv_answer_now(yc_waker *waker, int result) {
    yc_uv_answer(waker, result);
    return yc_waker_wait(waker);
}

static inline yc_bool yc_uv_is_answered(const yc_waker *waker) {
    return (uintptr_t)yc_waker_object(waker) % 2 == 1;
}

static inline yc_task_status yc_uv_give(yc_waker *waker, ssize_t result) {
    if (yc_waker_value(waker))
        *(ssize_t *)yc_waker_value(waker) = result;
    return yc_uv_status_of(result);
}

static inline yc_task_status yc_uv_give_answer(yc_waker *waker) {
    return yc_uv_give(waker, -(ssize_t)((uintptr_t)yc_waker_object(waker) / 2));
}

static inline yc_waker *yc_uv_open_waker(const yc_waker_type *type, ssize_t *result,
                                         const char *where, yc_task_status *status) {
    if (result)
        *result = UV_ECANCELED; /* it stays so if the scheduler refuses or ends the wait */
    return yc_waker_open(type, NULL, result, where, status);
}

static inline void yc_uv_release(yc_uv_request *request, yc_bool is_wanted) {
    if (request->settle)
        request->settle(request, is_wanted);
    if (request->as.any.type == UV_FS)
        uv_fs_req_cleanup(&request->as.fs);
    free(request);
}

static inline yc_task_status yc_uv_finish(yc_waker *waker, yc_task_status status) {
    yc_uv_request *request = (yc_uv_request *)yc_waker_object(waker);
    if (yc_uv_is_answered(waker))
        return yc_uv_give_answer(waker);
    status = yc_uv_give(waker, request->result);
    yc_uv_release(request, 1);
    return status;
}

static inline void yc_uv_cancel(yc_waker *waker, yc_bool was_woken) {
    yc_uv_request *request = (yc_uv_request *)yc_waker_object(waker);
    if (yc_uv_is_answered(waker))
        return;
    if (was_woken) {
        yc_uv_release(request, 0);
        return;
    }
    request->waker = NULL;
    uv_cancel(&request->as.any); /* which works only for what the thread pool has yet to begin */
}

#define YC_UV_WAIT(doing) {doing, yc_uv_finish, yc_uv_cancel}

/* The request of an open waker. Without memory, answers that and gives null. */
static inline yc_uv_request *yc_uv_add_request(yc_waker *waker, size_t bytes) {
    yc_uv_request *request = bytes > PTRDIFF_MAX - sizeof *request
                                 ? NULL
                                 : (yc_uv_request *)malloc(sizeof *request + bytes);
    if (!request) {
        yc_uv_answer(waker, UV_ENOMEM);
        return NULL;
    }
    memset(request, 0, sizeof *request);
    request->waker = waker;
    yc_waker_object(waker) = request;
    return request;
}

/* If this gives null, start nothing and return `*status`. */
static inline yc_uv_request *yc_uv_open_request(const yc_waker_type *type, size_t bytes,
                                                ssize_t *result, const char *where,
                                                yc_task_status *status) {
    yc_waker *waker = yc_uv_open_waker(type, result, where, status);
    yc_uv_request *request = waker ? yc_uv_add_request(waker, bytes) : NULL;
    if (waker && !request)
        *status = yc_waker_wait(waker);
    return request;
}

/* For the callback, with the libuv request that it was given. */
static inline void yc_uv_complete(void *uv_request, ssize_t result) {
    yc_uv_request *request = (yc_uv_request *)uv_request;
    request->result = result;
    if (request->waker)
        yc_wake(request->waker, YC_TASK_OK);
    else
        yc_uv_release(request, 0);
}

/* The call's last act. `error` is what the function that starts the request returned. */
static inline yc_task_status yc_uv_wait(yc_uv_request *request, int error) {
    yc_waker *waker = request->waker;
    if (error < 0) {
        request->result = error;
        yc_wake(waker, YC_TASK_OK);
    }
    return yc_waker_wait(waker);
}

static inline void yc_uv_on_fs(uv_fs_t *fs) {
    yc_uv_complete(fs, fs->result);
}

/* uv_buf_init takes only an unsigned, where the struct may hold a size_t. */
static inline uv_buf_t yc_uv_buffer(const void *bytes, size_t size) {
    const size_t most = 1U << 30;
    return uv_buf_init((char *)(uintptr_t)bytes, (unsigned)(size < most ? size : most));
}

#endif
