/* Your own functions, and looking up names, on libuv's thread pool. */
#ifndef YIELDC_UV_WORK_H
#define YIELDC_UV_WORK_H

#include "request.h"

/* It lies before the copy of the job, in the request's bytes. */
typedef union yc_uv_job_head {
    struct {
        void (*run)(void *job);
        void (*discard)(void *job);
        size_t size;
    } of;
    long double alignment;
} yc_uv_job_head;

static inline yc_uv_job_head *yc_uv_job_head_of(yc_uv_request *request) {
    return (yc_uv_job_head *)(request + 1);
}

static inline void yc_uv_on_work(uv_work_t *work) {
    yc_uv_job_head *head = yc_uv_job_head_of((yc_uv_request *)work);
    head->of.run(head + 1);
}

static inline void yc_uv_on_worked(uv_work_t *work, int error) {
    yc_uv_complete(work, error);
}

static inline void yc_uv_settle_work(yc_uv_request *request, yc_bool is_wanted) {
    yc_uv_job_head *head = yc_uv_job_head_of(request);
    if (is_wanted && head->of.size > 0)
        memcpy(request->place, head + 1, head->of.size);
    if (!is_wanted && head->of.discard)
        head->of.discard(head + 1);
}

/* Has `run` work on a copy of the `size` bytes at `job`, and copies them back. If the wait is
 * cancelled, `run` doesn't start or else runs to its end, and then the loop gives the copy to
 * `discard`, unless that is null. So the job must not point into the waiter's frame. */
#define yc_uv_work(loop, run, discard, job, size, result)                                          \
    yc_uv_work_at(loop, run, discard, job, size, result, YC_HERE)
static inline yc_task_status yc_uv_work_at(uv_loop_t *loop, void (*run)(void *job),
                                           void (*discard)(void *job), void *job, size_t size,
                                           ssize_t *result, const char *where) {
    static const yc_waker_type type = YC_UV_WAIT("working");
    yc_task_status status;
    yc_uv_job_head *head;
    yc_uv_request *request = yc_uv_open_request(&type, sizeof *head + size, result, where, &status);
    if (!request)
        return status;
    head = yc_uv_job_head_of(request);
    head->of.run = run;
    head->of.discard = discard;
    head->of.size = size;
    if (size > 0)
        memcpy(head + 1, job, size);
    request->place = job;
    request->settle = yc_uv_settle_work;
    return yc_uv_wait(request,
                      uv_queue_work(loop, &request->as.work, yc_uv_on_work, yc_uv_on_worked));
}

static inline void yc_uv_on_resolved(uv_getaddrinfo_t *resolve, int error, struct addrinfo *found) {
    ((yc_uv_request *)resolve)->owner = found;
    yc_uv_complete(resolve, error);
}

static inline void yc_uv_settle_resolve(yc_uv_request *request, yc_bool is_wanted) {
    if (is_wanted)
        *(struct addrinfo **)request->place = (struct addrinfo *)request->owner;
    else
        uv_freeaddrinfo((struct addrinfo *)request->owner);
}

/* As uv_getaddrinfo. Give what it has found to uv_freeaddrinfo. */
#define yc_uv_resolve(loop, host, service, hints, found, result)                                   \
    yc_uv_resolve_at(loop, host, service, hints, found, result, YC_HERE)
static inline yc_task_status yc_uv_resolve_at(uv_loop_t *loop, const char *host,
                                              const char *service, const struct addrinfo *hints,
                                              struct addrinfo **found, ssize_t *result,
                                              const char *where) {
    static const yc_waker_type type = YC_UV_WAIT("looking up a name");
    yc_task_status status;
    yc_uv_request *request = yc_uv_open_request(&type, 0, result, where, &status);
    if (!request)
        return status;
    request->place = (void *)found;
    request->settle = yc_uv_settle_resolve;
    return yc_uv_wait(request, uv_getaddrinfo(loop, &request->as.resolve, yc_uv_on_resolved, host,
                                              service, hints));
}

#endif
